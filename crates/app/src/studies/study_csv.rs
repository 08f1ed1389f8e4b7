//! A study's outcomes as CSV, one row for each decision. A column is one entry in one of the lists.

use std::ops::Range;

use engine::{Case, Choice, Role, fixed};
use llm::live::Talk;
use study::{Condition, Grade, Kept, Outcome, Plan, Results, Status, Trial};

use crate::{
    memories::{
        matched::{Matched, Matches, has_own_answer},
        trace::{Evidence, Trace},
    },
    runs::Probabilities,
    shared::files::{Writer, fact_numbers},
};

pub const SIMULATED: &str = "simulated";

const COLUMNS: &[Column] = &[
    column("template", |row| Value::Text(&row.plan.names[row.trial.template])),
    column("layout", |row| Value::Text(row.plan.design.layouts[row.trial.layout].id())),
    column("policy", |row| Value::Text(row.condition.policy.id())),
    column("budget", |row| count(row.condition.budget)),
    column("basis", |row| text(row.condition.budget.map(|_| row.plan.design.shared.basis.id()))),
    column("tags", |row| Value::Text(row.condition.tags.id())),
    column("seed", |row| count(Some(row.plan.design.seeds[row.trial.seed]))),
    column("decider", |row| Value::Text(row.decider)),
    column("budget_tokens", |row| count(row.outcome.spending.and_then(|size| size.budget))),
    column("used_tokens", |row| count(row.outcome.spending.map(|size| size.used))),
    column("kept", |row| Value::Figures(row.kept.map(|kept| fact_numbers(kept.facts.iter().map(|&fact| fact.into()))))),
    column("kept_support", |row| row.kept_of(Role::Support)),
    column("kept_decoy", |row| row.kept_of(Role::Decoy)),
    column("kept_irrelevant", |row| row.kept_of(Role::Irrelevant)),
    column("kept_private", |row| count(row.kept.map(|kept| kept.spread.private))),
    column("kept_shared", |row| count(row.kept.map(|kept| kept.spread.shared))),
    column("total_private", |row| count(Some(row.outcome.held.private))),
    column("total_shared", |row| count(Some(row.outcome.held.shared))),
    column("margin", |row| Value::Signed(row.outcome.margin())),
    column("p_correct", |row| row.chance(row.outcome.chances.map(|chances| chances.correct))),
    column("p_decoy", |row| row.chance(row.outcome.chances.map(|chances| chances.decoy))),
    column("answer", |row| row.option(row.outcome.answer)),
    column("status", |row| Value::Text(row.status().id())),
    column("disclosure", |row| count(row.is_scripted().then_some(row.plan.design.shared.disclosure))),
    column("discussion", |row| Value::Text(if row.trace.is_some() { "pipeline" } else { row.talk.id() })),
    column("group_vote", |row| row.option(row.outcome.live.and_then(|live| live.group_vote))),
    column("private_quoted", |row| count(row.outcome.live.map(|live| live.disclosed.quoted))),
    column("private_stated", |row| count(row.private_stated())),
    column("unmatched_lines", |row| count(row.outcome.live.and_then(|live| live.uncounted))),
];

const PROBABILITY_COLUMNS: &[Column] = &[
    column("model_p_correct", |row| row.probability(row.case.template.correct)),
    column("model_p_decoy", |row| row.probability(row.case.rival)),
    column("model_p_options", |row| Value::Figures(row.probabilities.as_ref().map(|each| each.join(" ")))),
];

const MATCH_COLUMNS: &[Column] = &[
    column("kept_from", |row| text(row.kept.map(|_| if row.matched.is_some() { "text" } else { "exact" }))),
    column("kept_possible", |row| Value::Figures(row.matched.map(|matched| fact_numbers(matched.unsure())))),
    column("margin_low", |row| row.margin_at(0)),
    column("margin_high", |row| row.margin_at(1)),
    column("grade", |row| text(row.kept.map(|_| row.outcome.grade().unwrap_or(Grade::Exact).id()))),
    column("p_correct_low", |row| row.accuracy_at(0)),
    column("p_correct_high", |row| row.accuracy_at(1)),
    column("unsupported_claims", |row| {
        count(
            row.matched
                .filter(|matched| matched.grade == Grade::Judged)
                .map(|matched| matched.unsupported.len() as u32),
        )
    }),
];

const PIPELINE_COLUMNS: &[Column] = &[
    column("said", |row| Value::Figures(row.said().map(|said| fact_numbers(said.facts.iter().copied())))),
    column("said_grade", |row| text(row.said().map(|said| said.grade.id()))),
    column("said_margin", |row| Value::Signed(row.said().and_then(|said| Some(said.margin?.likeliest)))),
    column("lost_in", |row| {
        text(row.trace.as_ref().filter(|_| row.outcome.accuracy() == Some(0.0)).map(|trace| trace.loss().id()))
    }),
];

/// What only some studies have. Each brings its own columns.
#[derive(Clone, Copy, Default)]
pub struct Additions<'a> {
    /// For a model that gives each option a probability.
    pub probabilities: Option<&'a Probabilities>,
    /// For a study with a memory that is free text.
    pub matches: Option<&'a Matches>,
    pub has_pipelines: bool,
}

pub fn header(additions: Additions) -> String {
    let names: Vec<&str> = columns(additions).iter().map(|column| column.name).collect();
    names.join(",") + "\r\n"
}

/// The rows of some trials, so that a large study can be written a piece at a time.
pub fn rows(results: Results, additions: Additions, trials: Range<usize>, decider: &str, talk: Talk) -> String {
    let Results { plan, outcomes } = results;
    let columns = columns(additions);
    let mut csv = Writer::default();
    for number in trials {
        let trial = plan.trial(number);
        let condition = plan.conditions[trial.condition];
        let is_own_decider = additions.matches.is_some_and(|all| has_own_answer(plan, all, number));
        let probabilities = additions.probabilities.and_then(|all| all.get(&number));
        let row = Row {
            plan,
            trial,
            case: &plan.cases[trial.template],
            condition,
            outcome: &outcomes[number],
            kept: outcomes[number].kept.as_ref(),
            matched: additions.matches.and_then(|all| all.get(&number)?.memory.as_ref()),
            trace: additions
                .matches
                .filter(|_| condition.policy.is_pipeline())
                .map(|all| Trace::of(results, all, number)),
            probabilities: probabilities.map(|each| each.iter().map(|&share| fixed(share, 4)).collect()),
            decider: if is_own_decider { condition.policy.id() } else { decider },
            talk,
        };
        for column in &columns {
            match (column.value)(&row) {
                Value::Text(text) => csv.text(text),
                Value::Count(count) => csv.number(count),
                Value::Signed(number) => csv.number(number),
                Value::Figures(figures) => csv.number(figures),
            };
        }
        csv.end_row();
    }
    csv.finish()
}

fn columns(additions: Additions) -> Vec<&'static Column> {
    let mut columns = Vec::from_iter(COLUMNS);
    if additions.probabilities.is_some() {
        columns.extend(PROBABILITY_COLUMNS);
    }
    if additions.matches.is_some() {
        columns.extend(MATCH_COLUMNS);
    }
    if additions.has_pipelines {
        columns.extend(PIPELINE_COLUMNS);
    }
    columns
}

struct Column {
    name: &'static str,
    value: ReadValue,
}

type ReadValue = for<'a> fn(&'a Row<'a>) -> Value<'a>;

const fn column(name: &'static str, value: ReadValue) -> Column {
    Column { name, value }
}

/// None is an empty cell.
enum Value<'a> {
    /// It is quoted where needed, and guarded against being run as a formula.
    Text(&'a str),
    Count(Option<u32>),
    Signed(Option<i32>),
    /// Numbers that are written out already.
    Figures(Option<String>),
}

fn text(text: Option<&str>) -> Value<'_> {
    Value::Text(text.unwrap_or_default())
}

fn count(count: Option<impl Into<u32>>) -> Value<'static> {
    Value::Count(count.map(Into::into))
}

/// All that the columns can say of one trial.
struct Row<'a> {
    plan: &'a Plan,
    trial: Trial,
    case: &'a Case,
    condition: Condition,
    outcome: &'a Outcome,
    kept: Option<&'a Kept>,
    matched: Option<&'a Matched>,
    /// One for each option.
    probabilities: Option<Vec<String>>,
    /// For a pipeline.
    trace: Option<Trace>,
    decider: &'a str,
    talk: Talk,
}

impl Row<'_> {
    fn is_scripted(&self) -> bool {
        self.talk == Talk::Scripted && self.trace.is_none()
    }

    fn said(&self) -> Option<&Evidence> {
        self.trace.as_ref()?.said.as_ref()
    }

    fn private_stated(&self) -> Option<u8> {
        match &self.trace {
            Some(trace) => trace.private_stated,
            None => self.outcome.live.map(|live| live.disclosed.stated),
        }
    }

    /// One end of the margin's range, for a memory that is free text.
    fn margin_at(&self, end: usize) -> Value<'_> {
        Value::Signed(self.outcome.matching.as_ref().and_then(|matching| Some(matching.margins?[end])))
    }

    fn accuracy_at(&self, end: usize) -> Value<'_> {
        self.chance(self.outcome.matching.as_ref().and_then(|matching| Some(matching.accuracies?[end])))
    }

    fn status(&self) -> Status {
        match self.outcome.status {
            Status::Ok | Status::Invalid => self.outcome.status,
            Status::Pending | Status::Missing | Status::Skipped => Status::Missing,
        }
    }

    fn kept_of(&self, role: Role) -> Value<'_> {
        let kept = self.kept.and_then(|kept| kept.count(self.case, role));
        Value::Count(kept.map(|count| count as u32))
    }

    fn chance(&self, chance: Option<f64>) -> Value<'_> {
        let is_real_answer = self.outcome.answer.is_some() || self.outcome.status == Status::Invalid;
        let places = if is_real_answer { 0 } else { 6 };
        Value::Figures(chance.map(|chance| fixed(chance, places)))
    }

    fn option(&self, option: Option<u8>) -> Value<'_> {
        text(option.map(|option| self.case.template.options[usize::from(option)].as_str()))
    }

    fn probability(&self, option: usize) -> Value<'_> {
        Value::Figures(self.probabilities.as_ref().map(|each| each[option].clone()))
    }
}
