//! Imports templates by file, drop or paste. Anything doubtful is shown before anything is stored.

use app::{
    shared::{files::Content, text::number::grouped},
    t,
    templates::{
        Arrivals, TemplatesEvent,
        import::{self, outcome::Import},
        intake::{Admission, OnClash, admit, edited_since},
    },
};
use engine::Pace;
use leptos::prelude::*;
use web_sys::File;

use super::all_templates::AllTemplates;
use crate::{
    browser::{clock, files, import_worker},
    components::{Button, Drawer, DropZone, FileButton, Progress, TextField},
    shared::{Drafts, Job, Notices},
};

const MAX_LISTED: usize = 500;
/// Built in, so that it downloads offline too.
const SAMPLE: &str = include_str!("../../public/sample-tasks.csv");

/// An import that waits for the user's word.
#[derive(Clone)]
struct Waiting {
    arrivals: Arrivals,
    problems: Vec<String>,
}

#[component]
pub fn Importer(#[prop(optional)] on_import: Option<Callback<()>>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let pasted = RwSignal::from(expect_context::<Drafts>().text("import/pasted"));
    let notes = RwSignal::new(Vec::new());
    let waiting = RwSignal::new(None::<Waiting>);
    let commit = move |arrivals: Arrivals, on_clash: OnClash| {
        waiting.set(None);
        let Admission { event, undo, summary } =
            admit(arrivals, on_clash, &all_templates.saved_templates.read_untracked(), clock::stamp());
        all_templates.send(event);
        if let Some(on_import) = on_import {
            on_import.run(());
        }
        if matches!(&undo, TemplatesEvent::Replace { old, .. } if old.is_empty()) {
            return notices.inform(summary);
        }
        notices.offer(summary, t!("common.undo"), move || {
            let edited = edited_since(&undo, &all_templates.saved_templates.read_untracked());
            all_templates.send(undo.clone());
            if edited > 0 {
                notices.inform(t!("import.edited-since", count = edited));
            }
        });
    };
    let receive = async move |mut import: Import| {
        all_templates.reload().await;
        notices.clear();
        let arrivals = Arrivals::sort(&mut import, all_templates.saved_templates.read_untracked().entries());
        notes.set(import.notes);
        if import.problems.is_empty() && arrivals.clashes.is_empty() {
            commit(arrivals, OnClash::KeepBoth)
        } else {
            waiting.set(Some(Waiting { arrivals, problems: import.problems }))
        }
    };
    let open = move |files: Vec<File>| job.start(async move |pace| receive(read_all(files, pace).await).await);
    let paste = move || {
        job.start(async move |pace| receive(import::read(&Content::pasted(&pasted.get_untracked()), pace).await).await)
    };
    let type_in = move |typed: String| {
        pasted.set(typed);
        Ok(())
    };
    let answer = move |on_clash: Option<OnClash>| match (waiting.get(), on_clash) {
        (Some(Waiting { arrivals, .. }), Some(on_clash)) => commit(arrivals, on_clash),
        _ => waiting.set(None),
    };
    view! {
        <DropZone kind="panel drop-zone" on_drop=open>
            <div class="row">
                <FileButton label=t!("import.import") accept=".json,.csv,.tsv,.txt,.xlsx" on_open=open />
                <Button kind="quiet" on_press=|| files::download("sample-tasks.csv", SAMPLE)>{t!("import.sample")}</Button>
            </div>
            <p class="note">{t!("import.hint")}</p>
            <Drawer summary=t!("import.paste")>
                <TextField multiline=true label=t!("import.pasted") value=pasted commit=type_in />
                <div class="row"><Button on_press=paste>{t!("import.add-pasted")}</Button></div>
            </Drawer>
            <Progress job label=t!("import.reading") />
            {move || waiting.get().map(|waiting| view! { <Review waiting on_answer=answer /> })}
            {move || view! { <Messages kind="note" messages=notes.get() /> }}
        </DropZone>
    }
}

/// The answer is none to give up.
#[component]
fn Review(waiting: Waiting, #[prop(into)] on_answer: Callback<Option<OnClash>>) -> impl IntoView {
    let Waiting { arrivals, problems } = waiting;
    let titles: Vec<String> = arrivals.clashes.iter().map(|clash| clash.saved.template.title.clone()).collect();
    let count = grouped(arrivals.new.len());
    let only_new =
        if titles.is_empty() { t!("import.sound-ones", count = count) } else { t!("import.only-new", count = count) };
    let choices = [
        (!arrivals.new.is_empty()).then_some((only_new, OnClash::KeepMine)),
        (!titles.is_empty()).then(|| (t!("import.keep-both"), OnClash::KeepBoth)),
        (!titles.is_empty() && !arrivals.is_ambiguous).then(|| (t!("import.replace"), OnClash::Replace)),
    ];
    let choice = |(label, on_clash): (String, OnClash)| view! { <Button on_press=move || on_answer.run(Some(on_clash))>{label}</Button> };
    let alert = |heading: String, messages: Vec<String>| {
        (!messages.is_empty()).then(|| view! { <div class="alert" role="alert"><span class="strong">{heading}</span><Messages kind="" messages /></div> })
    };
    view! {
        {alert(t!("import.problems", count = grouped(problems.len())), problems)}
        {alert(t!("import.clashes", count = grouped(titles.len())), titles)}
        <div class="row">
            {choices.into_iter().flatten().map(choice).collect_view()}
            <Button kind="quiet" on_press=move || on_answer.run(None)>{t!("common.cancel")}</Button>
        </div>
    }
}

#[component]
fn Messages(kind: &'static str, mut messages: Vec<String>) -> impl IntoView {
    let more = messages.len().saturating_sub(MAX_LISTED);
    messages.truncate(MAX_LISTED);
    if more > 0 {
        messages.push(t!("import.and-more", count = grouped(more)));
    }
    (!messages.is_empty()).then(|| {
        view! { <div class="long-list" tabindex="0"><ul class=kind>{messages.into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}</ul></div> }
    })
}

async fn read_all(files: Vec<File>, pace: &dyn Pace) -> Import {
    let mut whole = Import::default();
    for file in &files {
        let mut import = read(file, pace).await;
        if files.len() > 1 {
            for message in import.problems.iter_mut().chain(&mut import.notes) {
                *message = [&file.name(), ": ", message].concat();
            }
        }
        whole.extend(import);
    }
    whole
}

async fn read(file: &File, pace: &dyn Pace) -> Import {
    match import_worker::read(file).await {
        Ok(content) => import::read(&content, pace).await,
        Err(problem) => Import::refused(problem),
    }
}
