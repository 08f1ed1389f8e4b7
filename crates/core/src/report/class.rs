//! The published results and the lesson plan, and the first release's debrief and key.

use super::{
    Block, Cell, Section, Table,
    chart::{Chart, PERCENT_SCALE, Series, Style},
    funnel::pick,
    points,
};
use crate::{
    classroom::{
        groups::{Class, Seating},
        tally::{Count, Notes, Phase},
    },
    engine::{margin::Scores, trial::Case},
    study::{
        paper,
        statistics::{Mean, share},
    },
    t,
    text::{Choice, list, member, number::signed},
};

/// Stasser and Titus (1985): the groups that chose well under a hidden profile, and with every fact.
const STASSER_AND_TITUS: [f64; 2] = [0.18, 0.83];

pub fn rate([part, whole]: Count) -> Option<f64> {
    share(part as f64, whole as f64)
}

/// Each study's name, and its share of right decisions with the facts split and with every fact.
pub fn published() -> [(String, [Option<f64>; 2]); 2] {
    let models = |measure: &str, policy: &str| {
        let figure = paper::figure("hiddenbench", measure, policy, "given")?;
        Mean::of(&mut figure.into_iter().map(|points| Some(points? / 100.0)))
    };
    [
        (t!("debrief.people"), STASSER_AND_TITUS.map(Some)),
        (t!("debrief.models"), [models("live discussion: group vote", ""), models("live discussion: accuracy", "all")]),
    ]
}

/// The steps of the reveal, in order. The first does not name the answer.
pub fn debrief(class: &Class, seating: &Seating, notes: &Notes) -> Vec<Section> {
    let template = &class.template;
    let [split, control] = [false, true].map(|of_controls| notes.totals(class, seating, of_controls));
    let has_controls = seating.groups.iter().any(|group| group.is_control);
    let moments = vec![t!("debrief.before"), t!("debrief.groups"), t!("debrief.after")];

    let mut choices = Table::new(t!("debrief.choices"), [vec![t!("editor.option")], moments.clone()].concat());
    for (option, name) in template.options.iter().enumerate() {
        let votes = |moment: usize| {
            notes
                .tallies
                .iter()
                .filter_map(|tally| tally.votes[moment].get(option))
                .fold(0_usize, |sum, &count| sum.saturating_add(count))
        };
        let groups = notes.tallies.iter().filter(|tally| tally.decision == Some(option)).count();
        choices.add(vec![name.clone(), votes(0).to_string(), groups.to_string(), votes(1).to_string()]);
    }

    let mut series = vec![Series::of_shares(t!("debrief.split"), &mut split.correct.into_iter().map(rate))];
    series.extend(
        has_controls.then(|| Series::of_shares(t!("debrief.control"), &mut control.correct.into_iter().map(rate))),
    );
    let [right, decided] = split.correct[1];
    let accuracy = vec![
        Block::Text(t!("debrief.right-groups", right = right, groups = decided)),
        Block::Chart(Chart::of_accuracy(t!("debrief.accuracy"), Style::Bars, String::new(), moments, series)),
    ];

    let mentions = Chart {
        title: t!("debrief.mentions"),
        style: Style::Bars,
        axes: [String::new(), t!("debrief.mentioned-axis")],
        categories: vec![t!("debrief.shared"), t!("debrief.private")],
        series: vec![Series::of_shares(t!("debrief.split"), &mut split.mentions.into_iter().map(rate))],
        scale: PERCENT_SCALE,
    };

    let [(people, by_people), (models, by_models)] = published();
    let hidden = [rate(split.correct[1]), by_people[0], by_models[0]];
    let informed = [rate(control.correct[1]), by_people[1], by_models[1]];
    let series = vec![
        Series::of_shares(t!("debrief.split"), &mut hidden.into_iter()),
        Series::of_shares(t!("debrief.control"), &mut informed.into_iter()),
    ];
    let studies = vec![t!("debrief.this-class"), people, models];

    let section = |title: String, blocks: Vec<Block>| Section { title, blocks };
    vec![
        section(t!("debrief.choices"), vec![Block::Table(choices), Block::Note(t!("debrief.entered"))]),
        section(
            t!("debrief.answer", option = template.options[template.correct]),
            facts_blocks(class, seating, Some(notes)),
        ),
        section(t!("debrief.accuracy"), accuracy),
        section(t!("debrief.mentions"), vec![Block::Text(t!("debrief.mentions-note")), Block::Chart(mentions)]),
        section(
            t!("debrief.others"),
            vec![
                Block::Chart(Chart::of_accuracy(t!("debrief.others"), Style::Bars, String::new(), studies, series)),
                Block::Note(t!("debrief.credits")),
            ],
        ),
        section(
            t!("debrief.remedies"),
            vec![
                Block::Text(t!("debrief.remedy-1")),
                Block::Text(t!("debrief.remedy-2")),
                Block::Text(t!("debrief.remedy-3")),
            ],
        ),
    ]
}

/// Every fact with its label and its holders, and how many groups mentioned it if there are notes.
fn facts_blocks(class: &Class, seating: &Seating, notes: Option<&Notes>) -> Vec<Block> {
    let template = &class.template;
    let mut table = Table::new(t!("debrief.facts"), vec![t!("funnel.fact"), t!("editor.label")]);
    table.header.extend(seating.deals.iter().map(|deal| Cell::new(t!("class.seats", roles = deal.roles))));
    table.header.extend(notes.map(|_| Cell::new(t!("debrief.mentioned-by"))));
    for (position, fact) in template.facts.iter().enumerate() {
        let label = match fact.label.evidence() {
            Some((option, stance)) => [stance.name(), template.options[option].clone()].join(": "),
            None if fact.label.is_known() => t!("board.irrelevant"),
            None => points(None),
        };
        let mut row = vec![format!("{}. {}", position + 1, fact.text), label];
        for deal in &seating.deals {
            let seats: Vec<String> = deal.holders[position].agents().map(|seat| (seat + 1).to_string()).collect();
            row.push(if deal.is_shared(position) { t!("board.everyone") } else { seats.join(", ") });
        }
        row.extend(
            notes.map(|notes| {
                notes.tallies.iter().filter(|tally| tally.mentioned.contains(&position)).count().to_string()
            }),
        );
        table.add(row);
    }
    let scores = Case::new(template.clone()).scores(&mut (0..template.facts.len()));
    let totals = |scores: Scores| {
        let each: Vec<String> = template
            .options
            .iter()
            .zip(scores.each())
            .map(|(name, &score)| [name, " ", &signed(score)].concat())
            .collect();
        Block::Text(t!("debrief.totals", scores = list(&each), best = pick(&scores.best(), &template.options)))
    };
    scores.map(totals).into_iter().chain([Block::Table(table)]).collect()
}

/// The key and the plan, a printed page each.
pub fn teacher_pages(class: &Class, seating: &Seating) -> [Section; 2] {
    let mut key = vec![Block::Text(t!("debrief.answer", option = class.template.options[class.template.correct]))];
    key.extend(facts_blocks(class, seating, None));
    let controls: Vec<String> = (0..seating.groups.len())
        .filter(|&group| seating.groups[group].is_control)
        .map(|group| (group + 1).to_string())
        .collect();
    key.extend((!controls.is_empty()).then(|| Block::Text(t!("class.control-groups", groups = list(&controls)))));
    key.push(Block::Note(t!("class.doubling")));
    [Section { title: t!("class.key", title = class.template.title), blocks: key }, plan()]
}

pub fn plan() -> Section {
    let mut plan = Table::new(t!("plan.title"), vec![t!("plan.what"), t!("plan.minutes")]);
    let phases = Phase::ALL.iter().map(|phase| (phase.id(), phase.minutes()));
    for (step, minutes) in
        [("seat", 4)].into_iter().chain(phases).chain([("tally", 5), ("reveal", 10), ("remedies", 7)])
    {
        let heading = Cell::detailed(member("plan", step), member("plan", &[step, ".hint"].concat()));
        plan.rows.push(vec![heading, Cell::new(minutes.to_string())]);
    }
    Section { title: t!("plan.title"), blocks: vec![Block::Table(plan)] }
}
