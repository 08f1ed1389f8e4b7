//! The trials behind a cell, each with its link to Play and, for a real model, its prompts and replies.

use std::sync::Arc;

use app::{
    memories::matched::{Matched, Texts},
    shared::{
        report::{
            TrialSet,
            figures::{judged, layout_name, points},
        },
        text::{Named, number::percent},
    },
    studies::{Study, condition_name, grade_in_words},
    t,
};
use engine::{Stage, signed};
use leptos::prelude::*;
use llm::live::Talk;
use study::Trial;

use crate::{
    browser::page,
    components::{Button, CellOpener, Dialog, Drawer, Pager, Paging},
    memories::OpenedMemory,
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
        Some(view! { <List study selection shown /> })
    };
    view! {
        <Dialog title=t!("trials.title") is_open=Signal::derive(move || selection.read().is_some()) on_close=move || selection.set(None)>
            {list()}
        </Dialog>
    }
}

#[component]
fn List(study: Arc<Study>, selection: TrialSet, shown: Shown) -> impl IntoView {
    let run_state = shown.run_state;
    let is_real = study.report().model.is_some() || study.plan.conditions[selection.condition].policy.is_pipeline();
    let opened = RwSignal::new(None::<Trial>);
    let count = selection.trials(&study.plan).count();
    let paging = Paging::new(PAGE_ROWS, move || count);
    let name = condition_name(study.plan.conditions[selection.condition]);
    let is_live = study.talk() != Talk::Scripted;
    let rows = move || {
        let numbers = selection.trials(&study.plan).skip(paging.range().start).take(PAGE_ROWS);
        numbers
            .map(|number| view! { <Row study=study.clone() shown number opened=run_state.map(|_| opened) /> })
            .collect_view()
    };
    let exchanges = move || {
        let exchanges = run_state?.get_untracked()?.borrow().exchanges(opened.get()?);
        page::focus_soon(".exchanges pre".to_owned());
        let each = exchanges.into_iter().map(|exchange| view! { <PromptAndReply exchange /> }).collect_view();
        Some(view! { <div class="stack exchanges">{each}</div> })
    };
    let answer = if is_real { t!("ask.answer") } else { t!("pin.chance") };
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
fn Row(study: Arc<Study>, shown: Shown, number: usize, opened: Option<RwSignal<Option<Trial>>>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let trial = study.plan.trial(number);
    let scenario = study.plan.scenario(trial);
    let template = scenario.template.clone();
    let seed = scenario.settings.seed;
    // A correction changes these while the list is open.
    let first = study.clone();
    let latest = Signal::derive(move || {
        shown.study.get().filter(|latest| Arc::ptr_eq(&latest.plan, &first.plan)).unwrap_or_else(|| first.clone())
    });
    let outcome = Memo::new(move |_| latest.read().report().results.outcomes[number].clone());
    let is_simulated = study.report().model.is_none() && !study.has_own_answer(number);
    let answer = move || {
        let outcome = outcome.read();
        match (outcome.answer.map(usize::from), outcome.accuracy()) {
            (Some(option), _) => judged(&latest.read().plan.cases[trial.template].template, option),
            (None, Some(chance)) if is_simulated => percent(chance),
            _ => outcome.status.name(),
        }
    };
    let play = if study.talk() == Talk::Scripted { t!("common.open-in-play") } else { t!("trials.open-scripted") };
    let is_own = scenario.settings.policy.is_own();
    let open = move || notices.report(all_templates.play_link(&scenario).map(|link| navigation.go(link)));
    // Play cannot run the user's code, so its texts open here.
    let text_row = |stage: Stage, matched: Matched| {
        let template = template.clone();
        let summary = move || {
            let count = latest.read().trace(number).at(stage).map_or(0, |evidence| evidence.facts.len());
            if stage == Stage::Said { t!("own.show-talk", count = count) } else { t!("own.show", count = count) }
        };
        view! {
            <tr><td colspan="5" class="prose">
                <Drawer summary=Signal::derive(summary)><OpenedMemory stage matched=matched.clone() template=template.clone() /></Drawer>
            </td></tr>
        }
    };
    let Texts { talk, memory, .. } = study.texts(number).cloned().unwrap_or_default();
    let talk = talk.map(|matched| text_row(Stage::Said, matched));
    let memory = memory.map(|matched| text_row(Stage::Kept, matched));
    let prompts = |opened: RwSignal<_>| view! { <Button kind="quiet" on_press=move || opened.set(Some(trial))>{t!("ask.exchanges")}</Button> };
    view! {
        <tr>
            <th scope="row">{template.title.clone()}<span class="detail">{layout_name(study.plan.design.layouts[trial.layout])}</span></th>
            <td>{seed}</td>
            <td>
                {move || outcome.read().margin().map_or_else(|| points(None), signed)}
                {move || grade_in_words(&outcome.read()).map(|grade| view! { <span class="detail">{grade}</span> })}
            </td>
            <td>{answer}</td>
            <td>
                {(!is_own).then(|| view! { <Button kind="quiet" on_press=open>{play}</Button> })}
                {opened.map(prompts)}
            </td>
        </tr>
        {talk}
        {memory}
    }
}
