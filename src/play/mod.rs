//! The Play view. The lesson shows the same board with fewer parts.

mod arrange;
mod board;
mod decision;
mod editor;
mod explore;
mod flip;
mod heading;
mod local_model;
mod memory;
mod model;
mod open_board;
mod own_decision;
mod seesaw;
mod share;
mod story;
mod talk;

pub use memory::Control;
pub use open_board::{LessonBoard, OpenBoard};
pub use seesaw::SeesawFigure;
pub use share::ShareButton;

use app::shared::links::fragment::PagePart;
use leptos::prelude::*;

use board::Board;
use decision::Decision;
use explore::Explore;
use heading::Heading;
use memory::{MemoryPanel, MoreSettings};
use story::Telling;

#[component]
pub fn Play(open_board: OpenBoard) -> impl IntoView {
    view! {
        <BoardView open_board>
            <div class="intro">
                <Heading />
                <Show when=move || open_board.shows(PagePart::Intro)><Telling /></Show>
            </div>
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
