//! The Play view. The lesson shows the same stage with fewer parts.

mod arrange;
mod board;
mod decision;
mod editor;
mod explore;
mod flip;
mod intro;
mod memory;
mod model;
mod reader;
mod talk;
mod wording;

use board::Board;
use decision::Decision;
use explore::Explore;
use hidden_profile_core::{formats::fragment::Part, t};
use intro::Intro;
use leptos::prelude::*;
use memory::{MemoryPanel, MoreSettings};

use super::state::stage::Stage;

pub use memory::Control;

#[component]
pub fn Play(stage: Stage) -> impl IntoView {
    view! {
        <StageView stage>
            <Show when=move || stage.shows(Part::Intro) fallback=|| view! { <h1 class="unseen" tabindex="-1">{t!("app.name")}</h1> }>
                <Intro />
            </Show>
        </StageView>
    }
}

/// `children` stand above the board. Every component under this one finds the stage in its context.
#[component]
pub fn StageView(stage: Stage, children: Children) -> impl IntoView {
    provide_context(stage);
    on_cleanup(move || stage.playback.set(None));
    view! {
        <div class="stage" class:board-only=move || !stage.shows(Part::Memory) && !stage.shows(Part::Decision)>
            {children()}
            <Board />
            <div class="side">
                <Show when=move || stage.shows(Part::Memory)><MemoryPanel /></Show>
                <Show when=move || stage.shows(Part::Decision)><Decision /></Show>
                <MoreSettings />
            </div>
        </div>
        <Explore />
    }
}
