//! Who is picked and whether that is right, then the margin, then why.

mod balance;
mod chances;

use balance::Balance;
use chances::Chances;
use hidden_profile_core::{
    app::{
        outlook::Outlook,
        verdict::{Outcome, Verdict},
    },
    engine::template::Role,
    formats::fragment::Part,
    llm::{recall::Recall, script::Blocked},
    t,
    text::{list, number::signed},
};
use leptos::prelude::*;

use super::{model::Ask, reader::SmallModel, wording::tone_of};
use crate::ui::{components::Term, state::stage::Stage};

#[component]
pub fn Decision() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let verdict = Memo::new(move |_| Verdict::of(&stage.shown.get()));
    let reasons = move || {
        let (shown, remarks) = (stage.shown.get(), verdict.get().map(|verdict| verdict.remarks).unwrap_or_default());
        match stage.playback.read().is_some() {
            true => t!("decision.so-far"),
            false => remarks.iter().map(|remark| remark.sentence(&shown)).collect::<Vec<_>>().join(" "),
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
                <Show when=move || stage.shows(Part::Model)><Ask /></Show>
                // The lesson asks no model of the reader's, but shows what the recorded one said.
                <Show when=move || stage.lesson_parts.read().is_some()><SmallModel is_open=RwSignal::new(false) /></Show>
            </div>
        </div>
    }
}

#[component]
fn Pick(verdict: Memo<Option<Verdict>>) -> impl IntoView {
    let stage = expect_context::<Stage>();
    let pick = Memo::new(move |_| {
        let (Verdict { picks, outcome, .. }, shown) = (verdict.get()?, stage.shown.get());
        let names: Vec<String> = picks.iter().map(|&option| shown.names[option].clone()).collect();
        let (who, tone) = match picks.as_slice() {
            [only] => (names.concat(), tone_of(*only, &shown.case)),
            all if all.len() == shown.names.len() => (t!("decision.all-tie"), "tied"),
            _ => (t!("decision.tie", options = list(&names)), "tied"),
        };
        let (mark, class) = match outcome {
            Outcome::Right => (t!("decision.right"), "mark good"),
            Outcome::Wrong => (t!("decision.wrong"), "mark bad"),
            Outcome::Tie => (t!("decision.toss-up"), "note"),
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
    let stage = expect_context::<Stage>();
    let detail = move || {
        let shown = stage.shown.get();
        let Some(Verdict { support, decoys, .. }) = verdict.get() else { return why_no_margin(&shown) };
        let (correct, decoy) = (&shown.names[shown.case.template.correct], &shown.names[shown.case.rival]);
        t!("decision.sum", support = support, correct = correct, decoys = decoys, decoy = decoy)
    };
    let whole = move || {
        let case = stage.case.get();
        let is_known = verdict.read().is_some() && case.unlabelled == 0;
        let (support, decoys) = (case.count(Role::Support), case.count(Role::Decoy));
        let (count, margin) = (case.labels.len(), signed(case.full_margin()));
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

fn why_no_margin(shown: &Outlook) -> String {
    match &shown.recall {
        Ok(Recall::Summary { .. }) => t!("decision.summary"),
        Err(Blocked::Calls(_)) => t!("decision.no-memory"),
        _ => t!("decision.needs-labels"),
    }
}
