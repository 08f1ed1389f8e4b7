//! A study's results, whoever decided: the answer first, and the rest a press away.

use app::{shared::report::Block, t};
use leptos::prelude::*;

use super::{
    focus::{FocusPicker, Focusing},
    trials::{Shown, Trials, opener},
};
use crate::{
    browser::{
        address,
        files::{self, Download},
    },
    components::{Button, Drawer, Progress, ReportBlocks},
    shared::Job,
};

/// The report's first section, which is always open.
#[derive(Clone, PartialEq)]
struct Lead {
    findings: Vec<Block>,
    rest: Vec<Block>,
}

/// The children are drawers, which come before the report's own.
#[component]
pub fn Results(shown: Shown, #[prop(optional)] children: Option<ChildrenFn>) -> impl IntoView {
    let focusing = Focusing::new(shown.study);
    let job = Job::new();
    let selection = RwSignal::new(None);
    let sections =
        Memo::new(move |_| shown.study.get().map(|study| study.sections(&[focusing.focus.get()])).unwrap_or_default());
    let lead = Memo::new(move |_| {
        let blocks = sections.read().first().map(|first| first.blocks.clone()).unwrap_or_default();
        let (findings, rest) = blocks.into_iter().partition(|block| matches!(block, Block::Text(_)));
        Lead { findings, rest }
    });
    let csv = move |for_excel: bool| {
        let Some(study) = shown.study.get_untracked() else { return };
        job.start(async move |pace| {
            let file = Download::default();
            study.csv(for_excel, &mut |piece| file.add(piece), pace).await;
            file.save_as(if for_excel { "study-for-excel.csv" } else { "study.csv" });
        });
    };
    let report = move || {
        if let Some(study) = shown.study.get() {
            files::download("study.md", &study.markdown(focusing.focus.get(), &address::base()));
        }
    };
    let drawer = move |title: String| {
        let own = title.clone();
        let blocks = Memo::new(move |_| {
            sections.read().iter().find(|section| section.title == own).map(|section| section.blocks.clone())
        });
        view! {
            <Drawer summary=title>
                <div class="panel report">{move || blocks.get().map(|blocks| view! { <ReportBlocks blocks /> })}</div>
            </Drawer>
        }
    };
    view! {
        <Show when=move || !sections.read().is_empty()>
            <ul class="findings" aria-label=t!("study.findings") hidden=move || lead.read().findings.is_empty()>
                {move || lead.get().findings.into_iter().map(|finding| view! { <Finding finding /> }).collect_view()}
            </ul>
            <section class="panel layouts" aria-label=t!("report.accuracy-table")>
                <div class="row spread">
                    <FocusPicker focusing />
                    <div class="row downloads">
                        <Button kind="quiet" disabled=shown.is_stale on_press=report>{t!("study.download-report")}</Button>
                        <Button kind="quiet" disabled=shown.is_stale on_press=move || csv(false)>{t!("common.download-csv")}</Button>
                        <Button kind="quiet" disabled=shown.is_stale on_press=move || csv(true)>{t!("study.download-excel")}</Button>
                    </div>
                </div>
                <Progress job label=t!("study.writing") />
                {move || view! { <ReportBlocks blocks=lead.get().rest opener=Some(opener(selection)) /> }}
                <p class="note">{t!("study.press-a-cell")}</p>
            </section>
            <div class="drawers">
                {children.as_ref().map(|children| children())}
                <For each=move || sections.get().into_iter().skip(1).map(|section| section.title) key=String::clone children=drawer />
            </div>
            <Trials shown selection />
        </Show>
    }
}

/// Its first sentence is its headline.
#[component]
pub fn Finding(finding: Block) -> impl IntoView {
    let Block::Text(text) = finding else { return None };
    let (headline, rest) = text.split_at(text.find(". ").map_or(0, |stop| stop + 1));
    Some(view! { <li><strong>{headline.to_owned()}</strong>{rest.to_owned()}</li> })
}
