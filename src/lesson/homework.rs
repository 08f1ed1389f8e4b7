//! For a teacher: a link with chosen chapters, and the receipts that come back.

use app::{
    classes::is_local,
    lesson::{Chapter, Course, PastedReceipts},
    shared::{
        choosing::{Answer, names::NAMES},
        text::Named,
    },
    t,
};
use engine::Choice;
use leptos::{ev, prelude::*};

use super::open_lesson::OpenLesson;
use crate::{
    browser::{
        files,
        storage::{self, Storage},
    },
    components::{Button, Checkbox, Chooser, Deck, Dialog, NotCounted, TextField},
    shared::{Drafts, Navigation, Notices, public_address},
};

const RECEIPTS_SETTING: &str = "learn/receipts";
const COLUMN_SETTING: &str = "learn/receipt-names";

#[component]
pub fn Homework() -> impl IntoView {
    let lesson = expect_context::<Navigation>().in_language(Course::default().link(None)).to_string();
    view! {
        <div class="lesson prose">
            <div class="row spread"><h1 tabindex="-1">{t!("homework.title")}</h1><a href=lesson>{t!("homework.to-lesson")}</a></div>
            <Setting />
            <Marking />
        </div>
    }
}

#[component]
fn Setting() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let ticked = RwSignal::from(expect_context::<Drafts>().text("learn/chapters"));
    let chapters = Memo::new(move |_| match ticked.read().as_str() {
        "" => vec![Chapter::Meeting, Chapter::Agents, Chapter::Ending],
        ids => ids.split(',').filter_map(Chapter::from_id).collect(),
    });
    let tick = move |chapter: Chapter| {
        let toggle = move |is_on: bool| {
            let is_set = |other: &Chapter| if *other == chapter { is_on } else { chapters.get().contains(other) };
            ticked.set(Chapter::ALL.iter().copied().filter(is_set).map(Chapter::id).collect::<Vec<_>>().join(","));
        };
        view! {
            <Checkbox value=Signal::derive(move || chapters.read().contains(&chapter)) on_toggle=toggle>
                {chapter.name()}" "<span class="note">{chapter.hint()}</span>
            </Checkbox>
        }
    };
    let address = move || {
        public_address() + &navigation.in_language(Course { homework: Some(chapters.get()) }.link(None)).to_string()
    };
    view! {
        <section class="panel" aria-label=t!("homework.set")>
            <h2>{t!("homework.set")}</h2>
            {Course::OPTIONAL.map(tick)}
            <p class="note">{t!("homework.always")}</p>
            <div class="row">
                <Button kind="primary" on_press=move || notices.copy(address())>{t!("handout.copy-link")}</Button>
                <a href=address target="_blank">{t!("handout.try")}</a>
            </div>
            {is_local(&public_address()).then(|| view! { <p class="warning">{t!("homework.localhost")}</p> })}
        </section>
    }
}

#[component]
fn Marking() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let pasted = lasting_text(RECEIPTS_SETTING);
    let kept_column = lasting_text(COLUMN_SETTING);
    let column = RwSignal::new(Answer::default());
    column.write().choose(NAMES, &kept_column.read_untracked());
    Effect::new(move || kept_column.set(column.read().menus.get(NAMES).cloned().unwrap_or_default()));
    let handed_in = Memo::new(move |_| PastedReceipts::of(&pasted.read(), &column.read()));
    let slide = RwSignal::new(None::<usize>);
    let slides = Memo::new(move |_| handed_in.read().slides(&lesson.material.read_value().questions));
    let type_in = move |text: String| {
        // The next paste may have other columns.
        if !text.contains(pasted.read_untracked().lines().next().unwrap_or_default()) {
            column.set(Answer::default());
        }
        pasted.set(text);
        Ok(())
    };
    let summary = move || {
        let receipts = &handed_in.read().receipts;
        t!(
            "homework.count",
            count = receipts.len(),
            complete = receipts.iter().filter(|entry| entry.receipt.owed().is_empty()).count()
        )
    };
    let refusals = Signal::derive(move || handed_in.read().refusals.clone());
    let download =
        move || files::download("homework.csv", &handed_in.read().csv(&lesson.material.read_value().questions));
    view! {
        <section class="panel" aria-label=t!("homework.mark")>
            <h2>{t!("homework.mark")}</h2>
            <TextField kind="tall" multiline=true label=t!("homework.paste") placeholder=t!("homework.paste-hint") value=pasted commit=type_in />
            <Show when=move || !handed_in.read().receipts.is_empty()>
                <Chooser kind="names" question=Signal::derive(move || handed_in.read().question.clone()) draft=column />
            </Show>
            <NotCounted refusals />
            {move || handed_in.get().warnings.into_iter().map(|text| view! { <p class="warning">{text}</p> }).collect_view()}
            <div class="row spread">
                <p class="strong" role="status" aria-label=t!("homework.mark")>{summary}</p>
                <div class="row">
                    <Button disabled=Signal::derive(move || handed_in.read().receipts.is_empty()) on_press=download>{t!("common.download-csv")}</Button>
                    <Button kind="primary" disabled=Signal::derive(move || slides.read().is_empty()) on_press=move || slide.set(Some(0))>{t!("homework.project")}</Button>
                </div>
            </div>
            <p class="note">{t!("homework.forged")}</p>
        </section>
        <Dialog title=t!("homework.slide") is_open=Signal::derive(move || slide.get().is_some()) on_close=move || slide.set(None)>
            <Deck slides position=Signal::derive(move || slide.get().unwrap_or(0)) on_turn=move |position| slide.set(Some(position)) />
        </Dialog>
    }
}

/// A text that outlasts the tab, and follows other tabs. The tab's own copy serves where the browser will not store it.
fn lasting_text(setting: &'static str) -> RwSignal<String> {
    let notices = expect_context::<Notices>();
    let text = RwSignal::from(expect_context::<Drafts>().text(setting));
    let take_stored = move || _ = Storage::Lasting.get(setting).map(|stored| text.set(stored));
    take_stored();
    let listener = window_event_listener(ev::storage, move |event| {
        if storage::is_change_of(&event, &[setting]) {
            take_stored();
        }
    });
    on_cleanup(move || listener.remove());
    Effect::new(move || {
        if Storage::Lasting.get(setting).unwrap_or_default() != *text.read() {
            notices.save_setting(setting, Some(&text.read()));
        }
    });
    text
}
