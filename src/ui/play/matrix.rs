//! Every policy in each of the eight layouts, with a row for a real model on request.

use super::{follow, following_panel};
use crate::{
    engine::{
        layout::{Layout, Pattern},
        policy::Policy,
        scenario::{Action, Scenario},
        sweep::{self, MATRIX_SEEDS, Row},
        trial::{Meeting, Settings},
    },
    formats::fragment::Part,
    llm::{
        call::{Script, Step, together},
        decision,
    },
    report::{Cell, Selection, Table, points},
    study::{paper, statistics::Mean},
    text::number::decimal,
    ui::{
        prelude::*,
        state::{
            models::Errand,
            stage::{Now, Stage},
        },
        widgets::document::{self, Opener},
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let (rows, shows_paper, errand) = (RwSignal::new(Some(Vec::<Row>::new())), RwSignal::new(false), Errand::new());
    // Neither the layout, the seed nor the policy changes the matrix, so a drag costs nothing here.
    let inputs = || (stage.case.get(), Settings { policy: Policy::RAREST, seed: 0, ..stage.settings() });
    let job = follow(inputs, async move |(case, settings), pace| {
        let policies: Vec<Policy> = sweep::compressing_policies().chain([Policy::EVERYTHING]).collect();
        rows.set(sweep::matrix(&case, settings, &policies, pace).await);
    });
    let table = live(move || {
        let Some(rows) = rows.get() else { return note(t!("decision.needs-labels")) };
        let now = stage.settled.get();
        let (table, policies) = (
            table(&now, &rows, shows_paper.get()),
            rows.iter().map(|row| row.policy).chain([now.scenario.settings.policy]).collect::<Vec<_>>(),
        );
        let layout = Pattern::standard().iter().position(|&pattern| Layout::Pattern(pattern) == now.scenario.layout);
        let current = policies
            .iter()
            .position(|&policy| policy == now.scenario.settings.policy)
            .map(|condition| Selection { condition, layout, template: None });
        let open = move |cell: Selection| {
            let scenario = stage.scenario.get_untracked();
            let layout = Layout::Pattern(Pattern::standard()[cell.layout.unwrap_or(0)]);
            stage.act(Action::Replace(Scenario {
                layout,
                settings: Settings { policy: policies[cell.condition], ..scenario.settings },
                ..scenario
            }));
        };
        document::table(&table, Some(&Opener { open: Arc::new(open), current }))
    });
    let ask = move || {
        let now = stage.now.get_untracked();
        errand.start(Box::new(move |script| together(answers(&now, script)).map(drop)));
    };
    let has_paper = || paper::applies(&Settings { policy: Policy::RAREST, ..stage.settings() });
    following_panel(
        "panel matrix",
        t!("matrix.title"),
        job,
        vec![
            note(t!("matrix.note", seeds = MATRIX_SEEDS)),
            table,
            note(t!("matrix.key")),
            group(
                "row spread",
                vec![
                    when(has_paper, move || checkbox(words(t!("matrix.paper")), bound(shows_paper))),
                    when(|| stage.shows(Part::Model), move || button(t!("matrix.ask"), ask)),
                ],
            ),
            when(move || shows_paper.get() && has_paper(), || note(t!("matrix.paper-note"))),
            errand.view(),
        ],
    )
}

/// The model's pick in each layout, under the present policy and seed.
fn answers(now: &Now, script: &mut Script) -> Vec<Step<Option<usize>>> {
    let settings = &now.scenario.settings;
    let answer = |layout: &Pattern| {
        let holders = layout.deal(&now.case.template, &now.draws);
        let meeting = Meeting::hold(&now.case, &now.draws, &holders, settings.disclosure);
        decision::recall_and_decide(script, &meeting, settings)
    };
    Pattern::standard().iter().map(answer).collect()
}

fn table(now: &Now, rows: &[Row], shows_paper: bool) -> Table {
    let mut table = Table::new(t!("matrix.title"), vec![t!("memory.policy")]);
    table.header.extend(Pattern::standard().iter().map(|&layout| Cell::of_layout(layout)));
    table.header.extend([t!("report.mean"), t!("report.worst")].map(Cell::new));
    let opens = |condition: usize, layout: usize| Some(Selection { condition, layout: Some(layout), template: None });
    let whole = |share: f64| decimal(share * 100.0, 0);
    for (position, row) in rows.iter().enumerate() {
        let applies = shows_paper && paper::applies(&Settings { policy: row.policy, ..now.scenario.settings });
        let cell = |(layout, &mean): (usize, &f64)| {
            let figure = paper::accuracy(row.policy, Pattern::standard()[layout].id()).filter(|_| applies);
            let published: Vec<String> =
                figure.into_iter().flatten().flatten().map(|value| decimal(value, 1)).collect();
            Cell {
                heat: Some(mean),
                opens: opens(position, layout),
                ..Cell::detailed(whole(mean), published.join(" "))
            }
        };
        let ends = [
            Mean::of(&mut row.means.iter().copied().map(Some)).unwrap_or(0.0),
            row.means.iter().copied().fold(1.0, f64::min),
        ];
        let cells = row.means.iter().enumerate().map(cell).chain(ends.map(whole).map(Cell::new));
        table.rows.push([Cell::new(row.policy.name())].into_iter().chain(cells).collect());
    }

    let replies = app().models.replies.read();
    let answers = if replies.is_empty() { Vec::new() } else { answers(now, &mut Script::new(&replies)) };
    if answers.iter().any(Result::is_ok) {
        let cell = |(layout, answer): (usize, &Step<Option<usize>>)| {
            let (text, heat) = match answer {
                Ok(Some(option)) if *option == now.case.template.correct => (t!("matrix.right"), Some(1.0)),
                Ok(Some(_)) => (t!("matrix.wrong"), Some(0.0)),
                Ok(None) => (t!("matrix.invalid"), Some(0.0)),
                Err(_) => (points(None), None),
            };
            Cell { heat, opens: opens(rows.len(), layout), ..Cell::new(text) }
        };
        let heading =
            Cell::detailed(app().models.name(), t!("matrix.real", policy = now.scenario.settings.policy.name()));
        table.rows.push(
            [heading]
                .into_iter()
                .chain(answers.iter().enumerate().map(cell))
                .chain([Cell::default(), Cell::default()])
                .collect(),
        );
    }
    table
}
