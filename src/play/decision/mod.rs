//! Who is picked and whether that is right, then the margin, then why.

mod chances;

use app::{
    play::{BoardResult, Rightness, Verdict, role_of, seesaw::Seesaw, sides},
    shared::links::fragment::PagePart,
    t,
};
use engine::{Choice, signed};
use leptos::prelude::*;
use llm::{Blocked, decider_input::DeciderInput};

use super::{local_model::SmallModelLine, model::Ask, open_board::OpenBoard, seesaw::SeesawFigure};
use crate::{
    components::{Drawer, OnDemand, Render, Term},
    local_model::TabModel,
};
use chances::Chances;

split_point!(tools: fn load_chances() -> Render = || view! { <Chances /> }.into_any());

#[component]
pub fn Decision() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let tab_model = expect_context::<TabModel>();
    let verdict = Memo::new(move |_| Verdict::of(&open_board.shown.get()));
    let seesaw = Memo::new(move |_| Seesaw::of(&open_board.shown.get()));
    let unchecked = Memo::new(move |_| open_board.template().unchecked());
    let reasons = Memo::new(move |_| {
        let shown = open_board.shown.get();
        let remarks = verdict.get().map(|verdict| verdict.remarks).unwrap_or_default();
        if open_board.playback.read().is_some() {
            t!("decision.so-far")
        } else {
            remarks.iter().map(|remark| remark.sentence(&shown)).collect::<Vec<_>>().join(" ")
        }
    });
    let shows_how = RwSignal::new(false);
    let shows_small = RwSignal::new(false);
    // The lesson asks no model of the learner's, but shows what the recorded one said.
    let may_show_small = move || open_board.shows(PagePart::Model) || open_board.lesson_parts.read().is_some();
    view! {
        <div class="panel decision">
            <div class="result" class:unsure=move || { unchecked.get() > 0 }>
                <h2 class="unseen">{t!("decision.title")}</h2>
                <Pick verdict />
                <Margin verdict />
                <SeesawFigure seesaw board_result=open_board.shown />
                <p class="doubt" role="status" aria-label=t!("decision.doubt")>
                    {move || (unchecked.get() > 0).then(|| t!("decision.unchecked", count = unchecked.get()))}
                </p>
                <p class="explanation" hidden=move || reasons.read().is_empty()>{reasons}</p>
            </div>
            <div class="deciders">
                <Drawer kind="chances" summary=t!("decision.how") is_open=shows_how><OnDemand load=load_chances /></Drawer>
                <Show when=move || may_show_small() && (shows_how.get() || tab_model.is_ready.get())>
                    <SmallModelLine is_open=shows_small />
                </Show>
                <Show when=move || open_board.shows(PagePart::Model)><Ask shows_small /></Show>
            </div>
        </div>
    }
}

#[component]
fn Pick(verdict: Memo<Option<Verdict>>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let who = Memo::new(move |_| verdict.get().map(|verdict| verdict.who(&open_board.shown.read().names)));
    let tone = Memo::new(move |_| match verdict.get()?.picks[..] {
        [only] => Some(role_of(only, &open_board.case.get()).id()),
        _ => Some("tied"),
    });
    let outcome = Memo::new(move |_| verdict.get().filter(|verdict| verdict.has_answer).map(|verdict| verdict.outcome));
    let mark = Memo::new(move |_| verdict.get().map(|verdict| verdict.mark()));
    let mark_class = move || match outcome.get() {
        Some(Rightness::Right) => "mark good",
        Some(Rightness::Wrong) => "mark bad",
        _ => "note",
    };
    view! {
        <div class="pick" hidden=move || who.read().is_none()>
            <p class="note">{t!("decision.lead-in")}</p>
            <p role="status" aria-label=t!("decision.pick")>
                <b class=tone>{who}</b>" "<span class=mark_class>{mark}</span>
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
        if shown.case.template.has_weights() {
            t!("decision.weighed-sum", support = support, correct = correct, decoys = decoys, decoy = decoy)
        } else {
            t!("decision.sum", support = support, correct = correct, decoys = decoys, decoy = decoy)
        }
    };
    let has_verdict = Memo::new(move |_| verdict.read().is_some());
    let whole = move || {
        let case = open_board.case.get();
        let count = case.labels.len();
        let [support, decoys] = sides(&case, 0..count);
        let margin = signed(case.full_margin());
        let whole = t!("decision.whole", count = count, margin = margin, support = support, decoys = decoys);
        (has_verdict.get() && case.unlabelled == 0).then(|| [" ", &whole].concat())
    };
    view! {
        <p class="margin">
            <Term word=t!("decision.margin") meaning=t!("decision.margin-is") />
            " "
            <span role="status" aria-label=t!("decision.margin")>
                <b>{move || verdict.get().map(|verdict| signed(verdict.margin)).unwrap_or_default()}</b>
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
