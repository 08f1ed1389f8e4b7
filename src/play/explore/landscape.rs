//! A histogram of the margin over every layout.

use app::{
    shared::text::{
        Named,
        number::{grouped, percent},
    },
    t,
};
use engine::{Action, Holders, Landscape, Layout, MarginBar, Settings, Weights, memory::TagMode, signed};
use leptos::{either::Either, prelude::*};

use super::following::{FitNote, Following, follow};
use crate::{
    components::{Button, css_share},
    play::open_board::OpenBoard,
};

/// The tallest bar leaves the rest of the height to its labels.
const TALLEST_SHARE: f64 = 0.72;

#[component]
pub fn Histogram() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let surveyed = RwSignal::new(None::<Option<Landscape>>);
    // Tags and weights change no margin.
    let inputs = move || {
        (open_board.case.get(), Settings { tags: TagMode::Shown, weights: Weights::FITTED, ..open_board.settings() })
    };
    let job = follow(inputs, async move |(case, settings), pace| {
        surveyed.set(Some(Landscape::survey(&case, settings, pace).await))
    });
    let content = move || {
        let why_not = if open_board.settings().policy.needs_model() {
            t!("landscape.needs-rule")
        } else {
            t!("decision.needs-labels")
        };
        let current = open_board.board_result.read().judgement.as_ref().map(|judgement| judgement.margin);
        Some(match surveyed.get()? {
            Some(landscape) => Either::Left(view! { <Bars landscape current /> }),
            None => Either::Right(view! { <p class="note">{why_not}</p> }),
        })
    };
    view! { <Following kind="landscape" title=t!("landscape.title") job>{content}<FitNote /></Following> }
}

/// `current` is the margin on the board.
#[component]
fn Bars(landscape: Landscape, current: Option<i32>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let Landscape { mut bars, layouts, is_sample, without_lead } = landscape;
    let board_result = open_board.board_result.get();
    let worst = bars[0].example.clone();
    // A fact with two holders, or none, can give a margin that no layout here does.
    if let Some(margin) = current.filter(|margin| bars.iter().all(|bar| bar.margin != *margin)) {
        bars.insert(
            bars.partition_point(|bar| bar.margin < margin),
            MarginBar::unseen(margin, board_result.holders.clone()),
        );
    }
    let tallest = bars.iter().map(|bar| bar.layouts).max().unwrap_or(1);
    let bar = |MarginBar { margin, layouts, example, .. }: MarginBar| {
        let marker = if current == Some(margin) { t!("landscape.you") } else { String::new() };
        view! {
            <button
                type="button"
                class="bar"
                aria-label=[t!("landscape.bar", margin = signed(margin), count = grouped(layouts)), marker.clone()].join(" ")
                aria-pressed=(current == Some(margin)).to_string()
                on:click=move |_| load(open_board, &example)
            >
                <span>{signed(margin)}" "</span>
                <span
                    class=["fill decoy", "fill irrelevant", "fill support"][(margin.signum() + 1) as usize]
                    style:height=css_share(layouts as f64 / tallest as f64 * TALLEST_SHARE)
                ></span>
                <span class="count">{grouped(layouts)}" "</span>
                <span class="you">{marker.clone()}</span>
            </button>
        }
    };
    let count = grouped(layouts);
    let policy = board_result.scenario.settings.policy.name();
    let share = percent(without_lead as f64 / layouts as f64);
    view! {
        <p class="note">
            {if is_sample { t!("landscape.sample", count = count, policy = policy) } else { t!("landscape.all", count = count, policy = policy) }}
        </p>
        <div class="histogram">{bars.into_iter().map(bar).collect_view()}</div>
        <p class="note axis">{t!("landscape.axis")}</p>
        <div class="row spread">
            <p>{t!("landscape.share", correct = board_result.names[board_result.case.template.correct], share = share)}</p>
            <Button on_press=move || load(open_board, &worst)>{t!("landscape.worst")}</Button>
        </div>
    }
}

fn load(open_board: OpenBoard, holders: &[Holders]) {
    let board_result = open_board.board_result.get();
    // The histogram may be a moment behind an edit.
    let is_at_table = |held: &Holders| held.agents().all(|agent| agent < board_result.case.template.agents);
    if holders.len() == board_result.holders.len() && holders.iter().all(is_at_table) {
        open_board.act(Action::SetLayout(Layout::recognised(
            holders.to_vec(),
            &board_result.case.template,
            &board_result.draws,
        )));
    }
}
