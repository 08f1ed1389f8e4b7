//! The lines of the memory, and under a line those that were left out.

use app::{
    play::{BoardResult, FactId},
    t,
};
use engine::{Choice, Holders, Role, memory::Fate};
use leptos::prelude::*;
use llm::decider_input::DeciderInput;

use crate::{components::Faces, play::open_board::OpenBoard};

#[derive(Clone, PartialEq)]
struct Row {
    /// A fact's id, and in a transcript how often it has come before.
    key: String,
    text: String,
    role: Role,
    speakers: Holders,
    has_faces: bool,
    /// Why it is left out, where the reason is not a lack of room.
    reason: String,
}

impl Row {
    fn of(shown: &BoardResult, ids: &[FactId], fact: usize, repeats: usize, speakers: Holders) -> Self {
        Self {
            key: format!("line-{}-{repeats}", ids[fact]),
            text: shown.case.template.facts[fact].text.clone(),
            role: shown.case.roles[fact],
            speakers,
            has_faces: true,
            reason: String::new(),
        }
    }
}

#[component]
pub fn KeptLines() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let rows = Memo::new(move |_| {
        let shown = open_board.shown.get();
        let ids = open_board.fact_ids.get();
        if let Ok(DeciderInput::Summary { text, .. }) = &shown.decider_input {
            let key = "summary".to_owned();
            let reason = String::new();
            return vec![Row {
                key,
                text: text.clone(),
                role: Role::Unlabelled,
                speakers: Holders::NOBODY,
                has_faces: false,
                reason,
            }];
        }
        let mut repeats = vec![0; ids.len()];
        let mut rows = Vec::new();
        for line in shown.lines() {
            rows.push(Row::of(&shown, &ids, line.fact, repeats[line.fact], line.tags));
            repeats[line.fact] += 1;
        }
        rows
    });
    view! { <Rows rows kind="lines" name=t!("memory.list") /> }
}

#[component]
pub fn LeftOutLines(is_unfolded: RwSignal<bool>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let rows = Memo::new(move |_| {
        let shown = open_board.shown.get();
        let ids = open_board.fact_ids.get();
        let is_playing = open_board.playback.read().is_some();
        let mut rows = Vec::new();
        for left in shown.left_out() {
            let reason = match left.fate {
                // It may yet be said.
                Fate::NotSaid if is_playing => continue,
                Fate::NotSaid => t!("fate.not-said"),
                Fate::NotHeld => t!("fate.not-held"),
                Fate::Excluded => t!("fate.excluded"),
                Fate::NoRoom { .. } | Fate::Kept => String::new(),
            };
            rows.push(Row {
                reason,
                has_faces: is_unfolded.get(),
                ..Row::of(&shown, &ids, left.fact, 0, left.said_by)
            });
        }
        rows
    });
    let heading = Memo::new(move |_| {
        let rows = rows.read();
        match rows.len() {
            0 => String::new(),
            count if rows.iter().all(|row| row.reason.is_empty()) => t!("memory.no-room", count = count),
            count => t!("memory.left-out", count = count),
        }
    });
    view! {
        <div class="cut">
            <p class="strong">{heading}</p>
            <button
                type="button"
                class="button quiet"
                aria-expanded=move || is_unfolded.get().to_string()
                on:click=move |_| is_unfolded.set(!is_unfolded.get())
            >
                {move || if is_unfolded.get() { t!("memory.fold") } else { t!("memory.unfold") }}
            </button>
            <Rows rows kind="dropped" name=t!("memory.left-out-list") />
        </div>
    }
}

#[component]
fn Rows(rows: Memo<Vec<Row>>, kind: &'static str, name: String) -> impl IntoView {
    let keys = move || rows.read().iter().map(|row| row.key.clone()).collect::<Vec<_>>();
    view! {
        <ol class=kind aria-label=name>
            <For each=keys key=String::clone let:key><Line key rows /></For>
        </ol>
    }
}

/// Its text is the line as the decider reads it. The faces stand for the tag.
#[component]
fn Line(key: String, rows: Memo<Vec<Row>>) -> impl IntoView {
    let identity = key.clone();
    let row = Memo::new(move |_| rows.read().iter().find(|row| row.key == key).cloned());
    let part = move |read: fn(&Row) -> String| move || row.read().as_ref().map(read).unwrap_or_default();
    let speakers = Signal::derive(move || {
        row.read().as_ref().filter(|row| row.has_faces).map(|row| row.speakers).unwrap_or_default()
    });
    view! {
        <li class=part(|row| row.role.id().to_owned()) data-glide=identity>
            <span class="unseen">{part(|row| row.speakers.tag_text().replace(']', "] "))}</span>
            <span class="text signed">{part(|row| row.text.clone())}</span>
            <span class="reason">{part(|row| row.reason.clone())}</span>
            <Faces agents=speakers />
        </li>
    }
}
