//! What is checked: the template, the discussion and the memory.

use app::shared::files;
use engine::Template;
use std::sync::Arc;

use app::{
    shared::report::figures::layout_name,
    t,
    transcripts::check::{self, CheckEvent, check_records},
};
use engine::{Choice, Pattern};
use leptos::prelude::*;
use web_sys::File;

use super::{asking::Asking, long_text::LongText, open::OpenCheck, speech::Speech};
use crate::{
    browser::import_worker,
    components::{DropZone, FileButton, Select},
    shared::{Job, Notices, StoredRecords},
    templates::TemplatePicker,
};

#[component]
pub fn Texts() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let stored_records = expect_context::<StoredRecords>();
    let template = Memo::new(move |_| open.check.read().template.clone());
    let layouts = move || {
        let offered = if template.read().has_holders() { Pattern::standard_and_given() } else { Pattern::standard() };
        offered.iter().map(|&layout| (layout.id().to_owned(), layout_name(layout))).collect::<Vec<_>>()
    };
    let choose_layout = move |id: String| {
        if let Some(layout) = Pattern::from_id(&id) {
            open.send(CheckEvent::Layout(layout));
        }
    };
    let keeping = move || {
        let check = open.check.read();
        let is_unsaved = stored_records.is_unsaved(&check_records::headers(&check.id));
        check.is_stored().then(|| if is_unsaved { t!("storage.not-saved") } else { t!("check.is-saved") })
    };
    let is_changing = RwSignal::new(false);
    view! {
        <section class="panel" aria-label=t!("check.texts")>
            <div class="row check-task">
                <TemplatePicker kind="inline" current=template on_choose=move |new| open.send(CheckEvent::Template(new)) />
                <Select
                    kind="inline"
                    label=t!("check.layout")
                    options=Signal::derive(layouts)
                    value=Signal::derive(move || open.check.read().layout.id().to_owned())
                    on_choose=choose_layout
                />
                <span class="note">{keeping}</span>
            </div>
            <div class="pair">
                <Text
                    label=t!("transcript.discussion")
                    placeholder=t!("transcript.placeholder")
                    file_label=t!("check.open-log")
                    text=Memo::new(move |_| open.check.read().discussion.clone())
                    event=CheckEvent::Discussion
                />
                <Text
                    label=t!("transcript.memory")
                    placeholder=t!("check.memory-placeholder")
                    file_label=t!("check.open-memory")
                    text=Memo::new(move |_| open.check.read().memory.clone())
                    event=CheckEvent::Memory
                />
            </div>
            <Asking is_changing />
            <Show when=move || open.findings.read().is_some()><Speech is_changing /></Show>
        </section>
    }
}

#[component]
fn Text(
    label: String,
    placeholder: String,
    file_label: String,
    text: Memo<Arc<str>>,
    event: fn(String) -> CheckEvent,
) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let is_editing = RwSignal::new(false);
    let take = move |file: files::Text| {
        is_editing.set(false);
        // A file never takes the place of the user's text.
        if !text.read_untracked().trim().is_empty() {
            open.branch(&event(String::new()));
        }
        notices.refuse_all(file.note().into_iter().collect());
        open.send(event(file.text));
    };
    let open_files = move |mut chosen: Vec<File>| {
        notices.clear();
        let Some(file) = chosen.pop() else { return };
        if !chosen.is_empty() {
            return notices.refuse(t!("check.one-file"));
        }
        let template = open.check.read_untracked().template.clone();
        job.start(async move |_| notices.report(text_of(&file, &template).await.map(take)));
    };
    view! {
        <DropZone kind="stack check-text" on_drop=open_files>
            <LongText label placeholder text is_editing on_change=move |typed| open.send(event(typed)) />
            <FileButton label=file_label accept="" on_open=open_files />
        </DropZone>
    }
}

async fn text_of(file: &File, template: &Template) -> Result<files::Text, String> {
    let content = import_worker::read(file).await?;
    check::text_of(content, template).map_err(|problem| [file.name(), problem].join(": "))
}
