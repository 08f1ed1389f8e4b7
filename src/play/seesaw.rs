//! Draws a seesaw. It only repeats the verdict beside it.

use std::sync::Arc;

use app::play::{
    BoardResult, role_of,
    seesaw::{BEAM, FULCRUM, Seesaw, VIEW_BOX},
};
use engine::Choice;
use leptos::prelude::*;

/// `board_result` gives the options their names and colours.
#[component]
pub fn SeesawFigure(
    #[prop(into)] seesaw: Signal<Option<Seesaw>>,
    #[prop(into)] board_result: Signal<Arc<BoardResult>>,
) -> impl IntoView {
    let drawn = move |draw: fn(&Seesaw) -> String| move || seesaw.read().as_ref().map(draw);
    let [left, right] = [0, 1].map(|side| {
        Memo::new(move |_| {
            let board_result = board_result.get();
            let option = seesaw.read().as_ref().map_or(0, |seesaw| seesaw.options[side]);
            let name = board_result.names.get(option).cloned().unwrap_or_default();
            Pan { name, tone: role_of(option, &board_result.case).id() }
        })
    });
    let label = |pan: Memo<Pan>| {
        view! { <span class=move || ["signed ", pan.read().tone].concat()>{move || pan.get().name}</span> }
    };
    view! {
        <span class="seesaw" aria-hidden="true" hidden=move || seesaw.read().is_none()>
            <svg viewBox=VIEW_BOX>
                <path class="fulcrum" d=FULCRUM />
                <g transform=drawn(Seesaw::rotation)>
                    <path class=move || left.read().tone d=drawn(|seesaw| seesaw.bricks(0)) />
                    <path class=move || right.read().tone d=drawn(|seesaw| seesaw.bricks(1)) />
                    <path class="witnesses" d=drawn(Seesaw::dots) />
                    <path class="beam" d=BEAM />
                </g>
            </svg>
            {label(left)}
            {label(right)}
        </span>
    }
}

#[derive(Clone, PartialEq)]
struct Pan {
    name: String,
    tone: &'static str,
}
