//! The Play view. The lesson shows the same board with fewer parts.

mod arrange;
mod board;
mod decision;
mod editor;
mod explore;
mod flip;
mod intro;
mod local_model;
mod memory;
mod model;
mod open_board;
mod talk;
mod wording;

pub use memory::Control;
pub use open_board::{LessonBoard, OpenBoard};

use app::{shared::links::fragment::PagePart, t};
use leptos::prelude::*;

use board::Board;
use decision::Decision;
use explore::Explore;
use intro::Intro;
use memory::{MemoryPanel, MoreSettings};

#[component]
pub fn Play(open_board: OpenBoard) -> impl IntoView {
    view! {
        <BoardView open_board>
            <Show when=move || open_board.shows(PagePart::Intro) fallback=|| view! { <h1 class="unseen" tabindex="-1">{t!("app.name")}</h1> }>
                <Intro />
            </Show>
        </BoardView>
    }
}

/// `children` stand above the board. Every component under this one finds `open_board` in its context.
#[component]
pub fn BoardView(open_board: OpenBoard, children: Children) -> impl IntoView {
    provide_context(open_board);
    on_cleanup(move || open_board.playback.set(None));
    view! {
        <div class="stage" class:board-only=move || !open_board.shows(PagePart::Memory) && !open_board.shows(PagePart::Decision)>
            {children()}
            <Board />
            <div class="side">
                <Show when=move || open_board.shows(PagePart::Memory)><MemoryPanel /></Show>
                <Show when=move || open_board.shows(PagePart::Decision)><Decision /></Show>
                <MoreSettings />
            </div>
        </div>
        <Explore />
    }
}
