//! Everything that follows from a scenario, worked out once.

use std::sync::Arc;

use engine::{
    Case, Claim, Discussion, FactPool, Holders, Judgement, Lacks, Meeting, Profile, Scenario, Settings,
    draws::Draws,
    memory::{Fate, Line, Memory},
};
use llm::{Blocked, Step, decider_input::DeciderInput};

use super::names::option_names;

#[derive(Clone, Debug)]
pub struct BoardResult {
    pub scenario: Scenario,
    pub case: Arc<Case>,
    pub draws: Draws,
    pub holders: Vec<Holders>,
    pub discussion: Discussion,
    pub decider_input: Step<DeciderInput>,
    /// Empty without a memory of lines.
    pub fates: Vec<Fate>,
    pub judgement: Option<Judgement>,
    pub profile: Option<Profile>,
    /// Each option's name, shortened for cards.
    pub names: Vec<String>,
}

/// A fact that is not in the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeftOut {
    pub fact: usize,
    pub said_by: Holders,
    pub fate: Fate,
}

/// The memory under a policy that needs no model. It leaves prompts and replies out of the page's first load.
pub fn decider_input_by_rule(meeting: &Meeting, settings: &Settings) -> Step<DeciderInput> {
    match meeting.remember(settings) {
        Ok(memory) => Ok(DeciderInput::Lines { lines: meeting.lines(&memory, settings), memory, model_labels: None }),
        Err(Lacks::Labels) => Err(Blocked::Labels),
        Err(Lacks::Model) => Err(Blocked::Calls(Vec::new())),
    }
}

impl BoardResult {
    pub fn by_rule(scenario: &Scenario) -> Self {
        Self::of(scenario.clone(), Arc::new(Case::new(scenario.template.clone())), &decider_input_by_rule)
    }

    pub fn of(
        scenario: Scenario,
        case: Arc<Case>,
        decider_input: &dyn Fn(&Meeting, &Settings) -> Step<DeciderInput>,
    ) -> Self {
        let draws = scenario.draws();
        let holders = scenario.layout.holders(&case.template, &draws);
        let unremembered = Self {
            discussion: Discussion::scripted(&holders, &draws, scenario.settings.disclosure),
            profile: Profile::of(&case.template, &holders),
            names: option_names(&case.template),
            decider_input: Err(Blocked::Labels),
            fates: Vec::new(),
            judgement: None,
            scenario,
            case,
            draws,
            holders,
        };
        unremembered.remembering(decider_input)
    }

    /// As things stand after the first few statements of the discussion.
    pub fn after(&self, statements: usize) -> Self {
        let mut partial = self.clone();
        let mut claims = Vec::new();
        partial.discussion.statements.truncate(statements);
        for said in &partial.discussion.statements {
            if said.claim == claims.len() {
                claims.push(Claim { contributors: Holders::NOBODY, ..self.discussion.claims[said.claim] });
            }
            claims[said.claim].contributors = claims[said.claim].contributors.with(said.agent);
        }
        partial.discussion.claims = claims;
        partial.remembering(&decider_input_by_rule)
    }

    pub fn meeting(&self) -> Meeting<'_> {
        let case = &*self.case;
        let holders = self.holders.as_slice();
        let discussion = self.discussion.clone();
        Meeting { case, draws: &self.draws, holders, discussion, messages: None, pool: FactPool { case, holders } }
    }

    pub fn memory(&self) -> Option<&Memory> {
        self.decider_input.as_ref().ok()?.memory()
    }

    pub fn lines(&self) -> &[Line] {
        if let Ok(DeciderInput::Lines { lines, .. }) = &self.decider_input { lines } else { &[] }
    }

    /// Those that bear on the decision come first.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let mut left_out = Vec::new();
        for is_relevant in [true, false] {
            for (fact, &fate) in self.fates.iter().enumerate() {
                if fate != Fate::Kept && self.case.labels[fact].is_relevant() == is_relevant {
                    let claim = self.discussion.claims.iter().find(|claim| claim.fact == fact);
                    left_out.push(LeftOut {
                        fact,
                        fate,
                        said_by: claim.map_or(Holders::NOBODY, |claim| claim.contributors),
                    });
                }
            }
        }
        left_out
    }

    fn remembering(self, decider_input: &dyn Fn(&Meeting, &Settings) -> Step<DeciderInput>) -> Self {
        let meeting = self.meeting();
        let settings = &self.scenario.settings;
        let decider_input = decider_input(&meeting, settings);
        let memory = decider_input.as_ref().ok().and_then(DeciderInput::memory);
        let fates = memory.map(|memory| meeting.fates(memory)).unwrap_or_default();
        let judgement = memory.and_then(|memory| meeting.judge(memory, settings));
        Self { decider_input, fates, judgement, ..self }
    }
}
