//! The trials behind a cell, each with its link to Play and, for a real model, its prompts and replies.

use std::sync::Arc;

use app::{
    shared::{
        report::{
            TrialSet,
            figures::{judged, layout_name, points},
        },
        text::{Named, number::percent},
    },
    studies::{Study, condition_name},
    t,
};
use engine::signed;
use leptos::prelude::*;
use llm::live::Talk;
use study::Trial;

use crate::{
    browser::page,
    components::{Button, CellOpener, Dialog, Drawer, Pager, Paging},
    models::PromptAndReply,
    runs::tab_runs::OpenRun,
    shared::{Navigation, Notices},
    templates::AllTemplates,
};

const PAGE_ROWS: usize = 30;

/// The study on the screen.
#[derive(Clone, Copy)]
pub struct Shown {
    pub study: Signal<Option<Arc<Study>>>,
    /// A real model's replies.
    pub run_state: Option<OpenRun>,
    /// The run has stopped, and the tables have yet to catch up with it.
    pub is_stale: Signal<bool>,
}

pub fn opener(selection: RwSignal<Option<TrialSet>>) -> CellOpener {
    CellOpener { open: Arc::new(move |cell| selection.set(Some(cell))), current: None }
}

#[component]
pub fn Trials(shown: Shown, selection: RwSignal<Option<TrialSet>>) -> impl IntoView {
    let list = move || {
        let study = shown.study.get_untracked()?;
        let selection = selection.get_untracked()?;
        Some(view! { <List study selection run_state=shown.run_state /> })
    };
    view! {
        <Dialog title=t!("trials.title") is_open=Signal::derive(move || selection.read().is_some()) on_close=move || selection.set(None)>
            {list()}
        </Dialog>
    }
}

#[component]
fn List(study: Arc<Study>, selection: TrialSet, run_state: Option<OpenRun>) -> impl IntoView {
    let opened = RwSignal::new(None::<Trial>);
    let count = selection.trials(&study.plan).count();
    let paging = Paging::new(PAGE_ROWS, move || count);
    let name = condition_name(study.plan.conditions[selection.condition]);
    let is_live = study.talk() != Talk::Scripted;
    let rows = move || {
        let numbers = selection.trials(&study.plan).skip(paging.range().start).take(PAGE_ROWS);
        numbers
            .map(|number| view! { <Row study=study.clone() number opened=run_state.map(|_| opened) /> })
            .collect_view()
    };
    let exchanges = move || {
        let exchanges = run_state?.get_untracked()?.borrow().exchanges(opened.get()?);
        page::focus_soon(".exchanges pre".to_owned());
        let each = exchanges.into_iter().map(|exchange| view! { <PromptAndReply exchange /> }).collect_view();
        Some(view! { <div class="stack exchanges">{each}</div> })
    };
    let answer = if run_state.is_some() { t!("ask.answer") } else { t!("pin.chance") };
    let header = [t!("picker.label"), t!("memory.seed"), t!("decision.margin"), answer, t!("trials.open")];
    view! {
        <div class="stack wide trials">
            <div class="row">
                <span class="strong">{name}</span>
                <Pager paging />
            </div>
            {is_live.then(|| view! { <p class="warning">{t!("trials.live")}</p> })}
            {exchanges}
            <div class="scroller" tabindex="0">
                <table class="folding" style=("--columns", "4") aria-label=t!("trials.title")>
                    <thead><tr>{header.map(|name| view! { <th scope="col">{name}</th> })}</tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        </div>
    }
}

#[component]
fn Row(study: Arc<Study>, number: usize, opened: Option<RwSignal<Option<Trial>>>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let trial = study.plan.trial(number);
    let outcome = &study.report().results.outcomes[number];
    let scenario = study.plan.scenario(trial);
    let template = scenario.template.clone();
    let seed = scenario.settings.seed;
    let answer = match (outcome.answer.map(usize::from), outcome.accuracy()) {
        (Some(option), _) => judged(&template, option),
        (None, Some(chance)) if opened.is_none() => percent(chance),
        _ => outcome.status.name(),
    };
    let play = if study.talk() == Talk::Scripted { t!("common.open-in-play") } else { t!("trials.open-scripted") };
    let is_own = scenario.settings.policy.is_own();
    let open = move || notices.report(all_templates.play_link(&scenario).map(|link| navigation.go(link)));
    let memory = study.given(number).map(|given| {
        let kept = outcome.kept.iter().flat_map(|kept| &kept.facts).map(|&fact| template.facts[usize::from(fact)].text.clone());
        view! { <tr><td colspan="5" class="prose"><GivenMemory text=given.memory.clone() kept=kept.collect() /></td></tr> }
    });
    let prompts = |opened: RwSignal<_>| view! { <Button kind="quiet" on_press=move || opened.set(Some(trial))>{t!("ask.exchanges")}</Button> };
    view! {
        <tr>
            <th scope="row">{template.title.clone()}<span class="detail">{layout_name(study.plan.design.layouts[trial.layout])}</span></th>
            <td>{seed}</td>
            <td>{outcome.margin().map_or_else(|| points(None), signed)}</td>
            <td>{answer}</td>
            <td>
                {(!is_own).then(|| view! { <Button kind="quiet" on_press=open>{play}</Button> })}
                {opened.map(prompts)}
            </td>
        </tr>
        {memory}
    }
}

/// Play cannot run the user's code, so its memory is shown here, with the facts that were matched in it.
#[component]
fn GivenMemory(text: String, kept: Vec<String>) -> impl IntoView {
    view! {
        <Drawer summary=t!("own.show", count = kept.len())>
            <pre tabindex="0">{text.clone()}</pre>
            <ul>{kept.iter().map(|fact| view! { <li>{fact.clone()}</li> }).collect_view()}</ul>
        </Drawer>
    }
}
