//! The trials behind a cell, each with its link to Play and, for a real model, its prompts and replies.

use super::results::{OpenLedger, Shown, Study};
use crate::{
    browser::page,
    report::{Selection, judged, points},
    study::plan::Trial,
    text::number::{grouped, percent, signed},
    ui::{
        prelude::*,
        widgets::{
            document::{column_headings, custom_row, custom_table},
            exchange::exchange,
        },
    },
};

const PAGE_ROWS: usize = 30;

pub fn view(study: Shown, ledger: Option<OpenLedger>, selection: RwSignal<Option<Selection>>) -> AnyView {
    dialog(t!("trials.title"), bind(move || selection.read().is_some(), move |_| selection.set(None)), move || {
        let (Some(study), Some(selection)) = (study.get(), selection.get()) else { return nothing() };
        let (page, opened) = (RwSignal::new(0), RwSignal::new(None::<Trial>));
        let count = selection.trials(&study.plan).count();
        let condition = study.plan.conditions[selection.condition];
        let table = live(move || {
            let trials = selection.trials(&study.plan).skip(page.get() * PAGE_ROWS).take(PAGE_ROWS);
            let answer = if ledger.is_some() { t!("ask.answer") } else { t!("pin.chance") };
            let header = vec![
                t!("picker.label"),
                t!("pin.layout"),
                t!("memory.seed"),
                t!("decision.margin"),
                answer,
                t!("trials.open"),
            ];
            custom_table(
                t!("trials.title"),
                column_headings(header),
                trials.map(|number| trial_row(&study, number, ledger.map(|_| opened))).collect(),
            )
        });
        let exchanges = maybe(move || {
            let exchanges = ledger?.get_untracked()?.borrow().exchanges(opened.get()?);
            page::focus_soon(".exchanges pre".to_owned());
            Some(group(
                "stack exchanges",
                exchanges.iter().map(|(call, result)| exchange(call, result.as_ref())).collect(),
            ))
        });
        let turn = move |label: String, by: isize| {
            let target = move || page.get().checked_add_signed(by).filter(|page| page * PAGE_ROWS < count);
            Button::new("button", words(label), move || page.set(target().unwrap_or(0)))
                .disabled(move || target().is_none())
                .view()
        };
        let place = move || {
            t!(
                "trials.range",
                first = grouped(page.get() * PAGE_ROWS + 1),
                last = grouped(count.min((page.get() + 1) * PAGE_ROWS)),
                count = grouped(count)
            )
        };
        group(
            "stack wide",
            vec![
                row(vec![
                    span("strong", condition.policy.name()),
                    live_note(place),
                    turn(t!("common.previous"), -1),
                    turn(t!("common.next"), 1),
                ]),
                exchanges,
                table,
            ],
        )
    })
}

fn trial_row(study: &Study, number: usize, opened: Option<RwSignal<Option<Trial>>>) -> AnyView {
    let (trial, outcome) = (study.plan.trial(number), &study.report().results.outcomes[number]);
    let scenario = study.plan.scenario(trial);
    let (template, seed) = (scenario.template.clone(), scenario.settings.seed);
    let answer = match (outcome.answer.map(usize::from), outcome.accuracy()) {
        (Some(option), _) => judged(&template, option),
        (None, Some(chance)) if opened.is_none() => percent(chance),
        _ => outcome.status.name(),
    };
    let open = move || open_in_play(&scenario);
    let prompts = opened.map_or_else(nothing, |opened| quiet(t!("ask.exchanges"), move || opened.set(Some(trial))));
    let margin = outcome.margin().map_or_else(|| points(None), signed);
    let cells = [study.plan.design.layouts[trial.layout].id().to_owned(), seed.to_string(), margin, answer].map(words);
    custom_row(
        words(template.title.clone()),
        cells.into_iter().chain([all(vec![quiet(t!("common.open-in-play"), open), prompts])]).collect(),
    )
}
