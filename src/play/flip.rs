//! The fewest moves that flip the result.

use app::{play::arrange::flip_goal, shared::text::Named, t};
use engine::{Action, Drag, Flip, Goal, Scenario, Search};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open_board::OpenBoard;
use crate::{
    browser::page,
    components::{Button, Progress},
    shared::Job,
};

#[derive(Clone, PartialEq)]
struct Finding {
    of: Scenario,
    goal: Goal,
    flip: Flip,
}

impl Finding {
    fn drags(&self) -> Vec<Drag> {
        if let Flip::Found { drags, .. } = &self.flip { drags.clone() } else { Vec::new() }
    }

    fn summary(&self) -> String {
        let goal = self.goal.name();
        match &self.flip {
            Flip::Found { drags, at_least } if drags.len() == *at_least => {
                t!("flip.shortest", count = drags.len(), goal = goal)
            }
            Flip::Found { drags, at_least } => t!("flip.unproved", count = drags.len(), goal = goal, least = at_least),
            Flip::Impossible => t!("flip.impossible", goal = goal),
            Flip::NotFound { at_least } => t!("flip.not-found", goal = goal, least = at_least),
        }
    }
}

#[component]
pub fn FlipSearch() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let job = Job::new();
    let latest = RwSignal::new(None::<Finding>);
    let finding = Memo::new(move |_| latest.get().filter(|finding| finding.of == *open_board.scenario.read()));
    let close = move || {
        job.cancel();
        latest.set(None);
        open_board.suggested.set(Vec::new());
    };
    Effect::watch(move || open_board.scenario.track(), move |_, _, _| close(), false);
    on_cleanup(move || open_board.suggested.set(Vec::new()));

    let search = move |goal: Goal| {
        let board_result = open_board.board_result.get();
        job.start(async move |pace| {
            let search = Search {
                case: &board_result.case,
                draws: &board_result.draws,
                settings: board_result.scenario.settings,
                goal,
                pace,
            };
            let found = search.run(&board_result.holders).await.map(|flip| Finding {
                of: board_result.scenario.clone(),
                goal,
                flip,
            });
            open_board.suggested.set(found.as_ref().map(Finding::drags).unwrap_or_default());
            latest.set(found);
            page::focus_soon(".flip-result button".to_owned());
        });
    };
    let goal = Memo::new(move |_| flip_goal(&open_board.board_result.get()));
    let flip = move || _ = goal.get().map(search);
    let is_impossible = Signal::derive(move || goal.read().is_none());
    let result = move || {
        let finding = finding.get()?;
        let template = open_board.template();
        let drags = finding.drags();
        let step = |drag: &Drag| {
            let fact = excerpt(&template.facts[drag.fact].text, 90);
            view! { <li>{t!("flip.move", fact = fact, from = open_board.name_of(drag.from), to = open_board.name_of(drag.to))}</li> }
        };
        let steps = drags.iter().map(step).collect_view();
        let apply = (!drags.is_empty()).then(move || {
            view! { <Button kind="primary" on_press=move || open_board.act(Action::Drag(drags.clone()))>{t!("flip.apply")}</Button> }
        });
        Some(view! {
            <div class="stack flip-result">
                <p class="strong" role="status" aria-label=t!("flip.button")>{finding.summary()}</p>
                <ul>{steps}</ul>
                <div class="row">
                    {apply}
                    <Button kind="quiet" on_press=close>{t!("common.close")}</Button>
                </div>
            </div>
        })
    };
    view! {
        <div class="stack" data-focus="flip">
            <div class="row"><Button disabled=is_impossible on_press=flip>{t!("flip.button")}</Button></div>
            <Progress job label=t!("flip.searching") />
            {result}
        </div>
    }
}
