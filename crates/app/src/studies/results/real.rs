//! What only a real model's run has to report.

use engine::{Choice, Needs};
use llm::{Method, Reply, live::Talk, scoring::prompt, shorten::excerpt, thinking, wording::Slot};

use crate::{
    models::Advice,
    runs::{CauseCount, Probabilities, RunState, UnreadPieces},
    shared::{
        report::{Block, Section, Table},
        text::{Named, number::grouped},
    },
    studies::report::contrasts,
    t,
};

const CAUSES_NAMED: usize = 3;

pub(crate) struct Real {
    pub method: Method,
    pub talk: Talk,
    pub probabilities: Option<Probabilities>,
    pub warnings: Vec<String>,
    pub sections: Vec<Section>,
}

impl Real {
    pub(crate) fn of(run_state: &RunState) -> Self {
        let run = &run_state.run;
        let mut sections = Vec::new();
        if run.talk != Talk::Scripted {
            sections.push(contrasts::live(run_state.results(), 0));
        }
        let is_used = |needs: &Needs| {
            run.plan.design.policies.iter().any(|policy| policy.needs == *needs) && run.talk == Talk::Scripted
        };
        let agreement = |needs: Needs| Block::Text(contrasts::agreement(needs, run_state.agreement(needs)));
        let blocks: Vec<Block> =
            [Needs::ModelFilter, Needs::ModelLabels].into_iter().filter(is_used).map(agreement).collect();
        if !blocks.is_empty() {
            sections.push(Section { title: t!("agreement.title"), blocks });
        }

        let mut warnings = gaps(run_state);
        if run.method.is_local() {
            let UnreadPieces { pieces, prompts } = run_state.unread();
            let pieces = excerpt(&Vec::from_iter(pieces).join(" "), 80);
            if prompts > 0 {
                warnings.push(t!("local.unread-in-run", count = grouped(prompts), pieces = pieces));
            }
        } else {
            warnings.extend(unheeded_settings(run_state));
        }
        let probabilities = run.method.is_local().then(|| run_state.probabilities().clone());
        Self { method: run.method.clone(), talk: run.talk, probabilities, warnings, sections }
    }

    pub(crate) fn method_section(&self) -> Section {
        let mut table = Table::new(t!("method.title"), vec![t!("method.setting"), t!("method.value")]);
        let decider = self.method.decider().map_or_else(|| t!("decision.simulated"), str::to_owned);
        table.add(vec![t!("method.decider"), decider]);
        if let Some(judge) = &self.method.judge {
            table.add(vec![t!("method.judge"), judge.clone()]);
        }
        match &self.method.weights {
            Some(weights) => {
                table.add(vec![t!("method.weights"), weights.clone()]);
                table.add(vec![Slot::Decision.name(), prompt::wording("{memory}", "{task}", "{options}\n")]);
            }
            None if self.method.only_judges => {}
            None => self.describe_chat(&mut table),
        }
        Section { title: t!("method.title"), blocks: vec![Block::Table(table)] }
    }

    fn describe_chat(&self, table: &mut Table) {
        let method = &self.method;
        table.add(vec![t!("method.memory-model"), method.memory_model.clone().unwrap_or_else(|| method.model.clone())]);
        table.add(vec![t!("launch.talk"), self.talk.name()]);
        for &slot in Slot::ALL {
            let name = slot.name();
            let text = method.wording.get(slot);
            let name = if method.wording.own(slot).is_some() { t!("method.own", prompt = name) } else { name };
            table.add(vec![name, if text.is_empty() { t!("method.none") } else { text.to_owned() }]);
        }
    }
}

/// Why trials have no result, and what to do about each cause.
fn gaps(run_state: &RunState) -> Vec<String> {
    let mut gaps = Vec::new();
    for (fault, count) in run_state.reopened() {
        gaps.push(t!("run.reopened", count = grouped(count), fault = fault.name()));
    }
    for CauseCount { failure, calls: count } in run_state.causes().into_iter().take(CAUSES_NAMED) {
        gaps.push(t!("run.cause", count = grouped(count), cause = failure.advice(run_state.run.endpoint.provider)));
    }
    gaps
}

/// Where the model did not answer as it was asked to.
fn unheeded_settings(run_state: &RunState) -> Vec<String> {
    let run = &run_state.run;
    // A batch result does not say what was sent for it.
    let was_dropped = |name: &str, json: &str| {
        let mut sent_live = run_state.replies().all().filter(|reply| reply.sent.contains("\"model\""));
        sent_live.any(|reply| !reply.sent.contains(json)) || (run.by_batch && run.refused.contains(&name))
    };
    let mut warnings = Vec::new();
    if was_dropped("temperature", "\"temperature\"") {
        warnings.push(t!("run.no-temperature"));
    } else if run.endpoint.may_ignore_temperature() {
        warnings.push(t!("run.ignored-temperature"));
    }
    let has_thought = |reply: &Reply| !reply.thinking.is_empty() || thinking::has_thought(&reply.text);
    let least = run.endpoint.dialect().least_thinking.first();
    let was_refused = least.is_some_and(|setting| was_dropped(setting.name, setting.json));
    if run.endpoint.thinking_off && (was_refused || run_state.replies().all().any(has_thought)) {
        warnings.push(t!("run.still-thinks"));
    }
    warnings
}
