//! One trial that failed a check, in words, with the facts that it lost.

use app::{
    memories::trace::Trace,
    shared::{report::figures::points, text::Named},
    studies::{Study, gate::Measure, grade_in_words},
};
use engine::{Choice, Stage, signed};
use llm::one_line;
use study::{MemorySize, Plan, Status};

pub struct FailedTrial {
    pub trial: String,
    pub result: String,
    pub lost: Vec<String>,
}

impl FailedTrial {
    pub fn of(study: &Study, measure: &Measure, trial: usize) -> Self {
        let case = &study.plan.cases[study.plan.trial(trial).template];
        let trace = study.trace(trial);
        let result = result(study, measure, trial, &trace);
        let text = |fact: usize| one_line(&case.template.facts[fact].text);
        let lost = match measure {
            Measure::Overrun { .. } => Vec::new(),
            Measure::Disclosure { .. } => {
                let unsaid = trace.disclosure.into_iter().flat_map(|disclosure| disclosure.unsaid);
                unsaid.map(|fact| format!("Never said: {}", text(fact))).collect()
            }
            _ => {
                let fate = |stage: Stage| if stage == Stage::Said { "Never said" } else { "Not kept" };
                trace.lost(case).iter().map(|lost| format!("{}: {}", fate(lost.stage), text(lost.fact))).collect()
            }
        };
        Self { trial: trial_name(&study.plan, trial), result, lost }
    }

    pub fn text(&self) -> String {
        let lost: String = self.lost.iter().map(|fact| ["\n  ", fact].concat()).collect();
        format!("{}: {}{lost}", self.trial, self.result)
    }
}

fn result(study: &Study, measure: &Measure, trial: usize, trace: &Trace) -> String {
    let outcome = &study.report().results.outcomes[trial];
    let template = &study.plan.cases[study.plan.trial(trial).template].template;
    match (measure, outcome.spending, outcome.answer) {
        (Measure::Overrun { .. }, Some(MemorySize { used, budget: Some(budget) }), _) => {
            format!("{used} tokens, for a budget of {budget}")
        }
        (Measure::Margin { .. }, ..) => {
            let margin = trace.last().and_then(|evidence| evidence.margin).unwrap_or_default();
            let grade = grade_in_words(outcome).map(|grade| format!(" ({grade})")).unwrap_or_default();
            format!("margin {}{grade}", signed(margin.likeliest))
        }
        (.., Some(option)) if usize::from(option) == template.correct => "answered rightly".to_owned(),
        (.., Some(option)) => {
            let [given, right] =
                [option.into(), template.correct].map(|option: usize| one_line(&template.options[option]));
            format!("answered {given}, and not {right}. It went wrong in {}", trace.loss().name())
        }
        _ if outcome.status == Status::Invalid => match study.own_answer(trial).filter(|_| study.has_own_answer(trial))
        {
            Some(answer) => format!("“{answer}” names no single option"),
            None => "the reply names no single option".to_owned(),
        },
        _ => format!("the simulated decider is right {}% of the time", points(outcome.accuracy())),
    }
}

pub fn trial_name(plan: &Plan, number: usize) -> String {
    let trial = plan.trial(number);
    let condition = plan.conditions[trial.condition];
    let layout = plan.design.layouts[trial.layout].id();
    let budget = condition.budget.map(|budget| format!(", budget {budget}%")).unwrap_or_default();
    let seed = plan.design.seeds[trial.seed];
    format!("{} on {}, layout {layout}{budget}, seed {seed}", condition.policy.id(), plan.names[trial.template])
}
