//! Who is picked and whether that is right, then the margin, then why.

mod balance;
mod chances;

use app::{
    play::{BoardResult, Rightness, Verdict},
    shared::{links::fragment::PagePart, text::list},
    t,
};
use engine::{Role, signed};
use leptos::prelude::*;
use llm::{Blocked, decider_input::DeciderInput};

use super::{local_model::SmallModel, model::Ask, open_board::OpenBoard, wording::tone_of};
use crate::components::Term;
use balance::Balance;
use chances::Chances;

#[component]
pub fn Decision() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let verdict = Memo::new(move |_| Verdict::of(&open_board.shown.get()));
    let reasons = move || {
        let shown = open_board.shown.get();
        let remarks = verdict.get().map(|verdict| verdict.remarks).unwrap_or_default();
        if open_board.playback.read().is_some() {
            t!("decision.so-far")
        } else {
            remarks.iter().map(|remark| remark.sentence(&shown)).collect::<Vec<_>>().join(" ")
        }
    };
    view! {
        <div class="panel decision">
            <div class="result">
                <h2 class="unseen">{t!("decision.title")}</h2>
                <Pick verdict />
                <Margin verdict />
                <Balance verdict />
            </div>
            <div class="reasons-why">
                <p class="explanation">{reasons}</p>
                <Chances />
                <Show when=move || open_board.shows(PagePart::Model)><Ask /></Show>
                // The lesson asks no model of the learner's, but shows what the recorded one said.
                <Show when=move || open_board.lesson_parts.read().is_some()><SmallModel is_open=RwSignal::new(false) /></Show>
            </div>
        </div>
    }
}

#[component]
fn Pick(verdict: Memo<Option<Verdict>>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let pick = Memo::new(move |_| {
        let Verdict { picks, outcome, .. } = verdict.get()?;
        let shown = open_board.shown.get();
        let names: Vec<String> = picks.iter().map(|&option| shown.names[option].clone()).collect();
        let (who, tone) = match picks.as_slice() {
            [only] => (names.concat(), tone_of(*only, &shown.case)),
            all if all.len() == shown.names.len() => (t!("decision.all-tie"), "tied"),
            _ => (t!("decision.tie", options = list(&names)), "tied"),
        };
        let (mark, class) = match outcome {
            Rightness::Right => (t!("decision.right"), "mark good"),
            Rightness::Wrong => (t!("decision.wrong"), "mark bad"),
            Rightness::Tie => (t!("decision.toss-up"), "note"),
        };
        Some((who, tone, mark, class))
    });
    view! {
        <div class="pick" hidden=move || pick.read().is_none()>
            <p class="note">
                {t!("decision.lead-in")}" "<Term word=t!("decision.decider") meaning=t!("decision.decider-is") />" "{t!("decision.picks")}
            </p>
            <p role="status" aria-label=t!("decision.pick")>
                {move || pick.get().map(|(who, tone, mark, class)| view! { <b class=tone>{who}</b>" "<span class=class>{mark}</span> })}
            </p>
        </div>
    }
}

#[component]
fn Margin(verdict: Memo<Option<Verdict>>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let detail = move || {
        let shown = open_board.shown.get();
        let Some(Verdict { support, decoys, .. }) = verdict.get() else { return why_no_margin(&shown) };
        let correct = &shown.names[shown.case.template.correct];
        let decoy = &shown.names[shown.case.rival];
        t!("decision.sum", support = support, correct = correct, decoys = decoys, decoy = decoy)
    };
    let whole = move || {
        let case = open_board.case.get();
        let is_known = verdict.read().is_some() && case.unlabelled == 0;
        let support = case.count(Role::Support);
        let decoys = case.count(Role::Decoy);
        let count = case.labels.len();
        let margin = signed(case.full_margin());
        is_known.then(|| {
            [" ", &t!("decision.whole", count = count, margin = margin, support = support, decoys = decoys)].concat()
        })
    };
    view! {
        <p class="margin">
            <Term word=t!("decision.margin") meaning=t!("decision.margin-is") />
            " "
            <span role="status" aria-label=t!("decision.margin")>
                <b class="number">{move || verdict.get().map(|verdict| signed(verdict.margin)).unwrap_or_default()}</b>
                <span>{detail}</span>
                <span class="whole">{whole}</span>
            </span>
        </p>
    }
}

fn why_no_margin(shown: &BoardResult) -> String {
    match &shown.decider_input {
        Ok(DeciderInput::Summary { .. }) => t!("decision.summary"),
        Err(Blocked::Calls(_)) => t!("decision.no-memory"),
        _ => t!("decision.needs-labels"),
    }
}
