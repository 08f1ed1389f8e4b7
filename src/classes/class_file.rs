//! Saves the open class as a file, and opens such a file.

use app::{
    classes::{ClassEvent, ClassFile, header_record::results_prefix, link_to},
    t,
    templates::template_file::slug,
};
use leptos::prelude::*;
use web_sys::File;

use super::open_class::OpenClass;
use crate::{
    browser::{clock, files},
    components::{Button, FileButton, Refusal},
    shared::{Job, Navigation, Notices, StoredRecords},
};

const MAX_FILE_BYTES: f64 = 20e6;

async fn results_of(id: u32, stored_records: StoredRecords) -> Result<Vec<(String, String)>, String> {
    let reading = stored_records.read(&results_prefix(id)).await;
    reading.failure.map_or(Ok(reading.records), |failure| Err(failure.to_string()))
}

#[component]
pub fn SaveClass() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let stored_records = expect_context::<StoredRecords>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let save = move || {
        open_class.send(ClassEvent::Keep);
        job.start(async move |_| {
            let header = open_class.header.get_untracked();
            let name = slug(&header.name) + ".class.json";
            let results = results_of(header.id, stored_records).await;
            notices.report(results.map(|results| files::download(&name, &ClassFile::write(&header, results))));
        });
    };
    view! { <Button on_press=save>{t!("class-file.save")}</Button> }
}

#[component]
pub fn OpenClassFile(#[prop(into)] on_open: Callback<()>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let stored_records = expect_context::<StoredRecords>();
    let notices = expect_context::<Notices>();
    let navigation = expect_context::<Navigation>();
    let failure = RwSignal::new(None);
    let job = Job::new();
    let take = async move |file: &File| {
        let bytes = if file.size() <= MAX_FILE_BYTES { files::bytes(file).await } else { None };
        let class_file = ClassFile::read(&String::from_utf8_lossy(&bytes.unwrap_or_default()))?;
        let id = class_file.header.id;
        let here = results_of(id, stored_records).await?;
        let arrival = class_file.arrive(&open_class.class_list.read_untracked(), &here, clock::stamp());
        stored_records.save(arrival.changes);
        stored_records.changed_elsewhere.notify();
        notices.inform(arrival.remark.unwrap_or_else(|| t!("class-file.opened")));
        navigation.go(link_to(id).with("show", "run"));
        on_open.run(());
        Ok(())
    };
    let open = move |files: Vec<File>| {
        job.start(async move |_| match &files[..] {
            [] => {}
            [file] => drop(failure.try_set(take(file).await.err())),
            _ => failure.set(Some(t!("class-file.one-file"))),
        })
    };
    view! {
        <div class="row"><FileButton label=t!("class-file.open") accept=".json" on_open=open /></div>
        <Refusal text=failure />
    }
}
