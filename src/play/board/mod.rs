//! Who knows what: the task, and a region for Everyone, for each agent and for Nobody.

mod card;
mod carry;
mod holders;
mod keys;
mod moves;
mod region;

pub use card::WithName;

use app::{shared::links::fragment::PagePart, t, templates::builtin};
use engine::{Place, Role};
use leptos::prelude::*;
use web_sys::FocusEvent;

use super::{
    arrange::Arrange,
    editor::Editor,
    open_board::OpenBoard,
    talk::{TalkBar, WatchButton},
};
use crate::{browser::page, components::Button, templates::AllTemplates};
use carry::{Carry, Ghost};
use moves::Moves;
use region::Region;

/// Facts with no more text than this between them fit a phone whole.
const BRIEF_FACTS_CHARACTERS: usize = 450;
/// A longer task scrolls in its own box.
const SHORT_TASK_CHARACTERS: usize = 200;

#[component]
pub fn Board() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let moves = Moves::new();
    let carry = Carry::new(moves);
    provide_context(moves);
    provide_context(carry);
    let agents = Memo::new(move |_| open_board.template().agents);
    let seats = move || (0..agents.get()).map(|agent| view! { <Region place=Place::Agent(agent) /> }).collect_view();
    let is_brief = Memo::new(move |_| {
        open_board.template().facts.iter().map(|fact| fact.text.chars().count()).sum::<usize>()
            <= BRIEF_FACTS_CHARACTERS
    });
    let is_by_keyboard = RwSignal::new(false);
    let note_focus = move |event: FocusEvent| {
        is_by_keyboard.set(page::closest(&event, ":is(.fact, .place):focus-visible").is_some());
    };
    view! {
        <div
            class="board"
            class:editing=move || open_board.is_being_edited()
            class:carrying=move || carry.lifted.read().is_some()
            class:brief=is_brief
            class:by-keyboard=is_by_keyboard
            on:focusin=note_focus
            on:keydown=move |event| keys::on_key(moves, &event)
            on:touchmove=move |event| carry.hold_page_still(&event)
            on:contextmenu=move |event| carry.hold_page_still(&event)
        >
            <div class="table">
                <h2 class="unseen">{t!("board.title")}</h2>
                <Show when=move || open_board.shows(PagePart::Editor)><Editor /></Show>
                <div class="table-head"><Task /><Legend /></div>
                <Region place=Place::Everyone />
                <div class="agent-row">{seats}</div>
            </div>
            <div class="board-foot">
                <WatchButton />
                <Show when=move || open_board.shows(PagePart::Switches) && open_board.case.read().unlabelled == 0>
                    <Button on_press=move || open_board.swap()>{t!("intro.swap")}</Button>
                </Show>
                <Show when=move || open_board.shows(PagePart::Holders)><Region place=Place::Nobody /></Show>
                <Arrange />
            </div>
            <p id="board-keys" class="keys">{t!("board.keys")}</p>
            <TalkBar />
            <Ghost />
        </div>
    }
}

/// What the task adds to the question in the heading. The lesson has no such heading.
#[component]
fn Task() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let text = Memo::new(move |_| {
        let template = open_board.template();
        let is_headed = template.title.ends_with('?') && open_board.lesson_parts.read().is_none();
        match template.task.strip_prefix(&template.title).filter(|_| is_headed) {
            // An everyday decision spells its criteria out only for models.
            Some(_) if builtin::is_everyday(&template.id) && all_templates.is_original(&template) => String::new(),
            Some(rest) => rest.trim().to_owned(),
            None => template.task.clone(),
        }
    });
    let may_scroll = move || (text.read().chars().count() > SHORT_TASK_CHARACTERS).then_some("0");
    view! { <p class="task" hidden=move || text.read().is_empty() class:long=move || may_scroll().is_some() tabindex=may_scroll>{text}</p> }
}

#[component]
fn Legend() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let helps =
        move |option: usize| t!("legend.helps", option = open_board.board_result.read_untracked().names[option]);
    view! {
        <p class="legend" hidden=move || !open_board.case.read().has_any_label()>
            <span class="signed support">{move || helps(open_board.template().correct)}</span>
            <span class="signed decoy">{move || helps(open_board.case.get().rival)}</span>
            <Show when=move || open_board.case.read().roles.contains(&Role::Other)><span class="signed other">{t!("legend.other")}</span></Show>
            <span class="left-out" hidden=move || !open_board.shows(PagePart::Memory)>{t!("legend.left-out")}</span>
        </p>
    }
}
