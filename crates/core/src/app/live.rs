//! A live discussion on Play's board, as far as the replies go.

use super::{outlook::Outlook, reply_cache::ReplyCache};
use crate::{
    engine::{layout::Holders, policy::Policy, trial::Settings},
    llm::{
        heard::Heard,
        live::{Conversation, Talk, Vote},
        recall::Recall,
        script::{Blocked, Script, Step, together},
    },
    report::{self, Table, funnel, points},
    runner::sitting::{LiveSitting, Sitting},
    study::outcome::{Outcome, Status},
    t,
    text::{Choice, list, number::signed},
};

#[derive(Clone, Default, PartialEq)]
pub struct Proceedings {
    pub model: String,
    pub first_votes: Option<String>,
    pub messages: Vec<(usize, String)>,
    pub final_votes: Option<String>,
    pub aftermath: Option<Aftermath>,
}

/// What was made of a discussion that is over.
#[derive(Clone, PartialEq)]
pub struct Aftermath {
    pub remarks: Vec<String>,
    pub stages: Table,
    pub claims: Table,
    pub facts: Table,
    /// As the decider reads it.
    pub memory: String,
    pub decisions: Table,
}

/// Each agent votes twice and speaks twice, each message is read for claims, and there are four decisions.
pub fn usual_calls(agents: usize) -> usize {
    agents * 6 + 4
}

/// Holds the discussion, and has the decider pick from each memory.
pub fn question(script: &mut Script, outlook: &Outlook, talk: Talk) -> Step<()> {
    let table = outlook.meeting();
    let sitting = Sitting::hold(script, &table, talk, outlook.scenario.settings.seed)?;
    let steps = decisions(outlook, &sitting, script).into_iter().map(|(_, _, step)| step);
    together(steps.filter(|step| *step != Err(Blocked::Labels)).collect()).map(drop)
}

/// The decider on the board's policy first, and then on the three controls.
fn decisions(outlook: &Outlook, sitting: &Sitting, script: &mut Script) -> Vec<(Policy, Outcome, Step<()>)> {
    let (own, controls) = (outlook.scenario.settings.policy, [Policy::TRANSCRIPT, Policy::EMPTY, Policy::EVERYTHING]);
    let decide = |policy: Policy| {
        let settings = Settings { policy, ..outlook.scenario.settings };
        let attempt = sitting.attempt(script, &settings, None);
        let measured = attempt.sent.and_then(|sent| sitting.measure(&sent, script, &settings));
        let outcome = measured.map_or_else(|| sitting.unmade(Status::Pending), |measured| measured.outcome);
        (policy, outcome, attempt.blocked.map_or(Ok(()), Err))
    };
    [own].into_iter().chain(controls.into_iter().filter(|&control| control != own)).map(decide).collect()
}

impl Proceedings {
    /// Those of the last model to have begun this discussion.
    pub fn of(cache: &ReplyCache, outlook: &Outlook, talk: Talk) -> Self {
        let mut each = cache.scripts().map(|mut script| Self::by(&mut script, outlook, talk));
        each.find(|proceedings| proceedings.first_votes.is_some()).unwrap_or_default()
    }

    fn by(script: &mut Script, outlook: &Outlook, talk: Talk) -> Self {
        let (table, seed, mut conversation) =
            (outlook.meeting(), outlook.scenario.settings.seed, Conversation::default());
        _ = conversation.hold(script, &table, talk, seed);
        let name =
            |vote: &Vote| vote.option.map_or_else(|| t!("matrix.invalid"), |option| outlook.names[option].clone());
        let votes = |votes: &[Vote]| (!votes.is_empty()).then(|| list(&votes.iter().map(name).collect::<Vec<_>>()));
        let sitting = Sitting::hold(script, &table, talk, seed).ok();
        Self {
            model: script.method.model.clone(),
            first_votes: votes(&conversation.first_votes).map(|votes| t!("live.first-votes", votes = votes)),
            final_votes: votes(&conversation.final_votes).map(|votes| t!("live.final-votes", votes = votes)),
            aftermath: sitting.and_then(|sitting| Aftermath::of(script, outlook, &sitting)),
            messages: conversation.messages,
        }
    }
}

impl Aftermath {
    /// The funnel and the margin come from the very outcome that the decider was given.
    fn of(script: &mut Script, outlook: &Outlook, sitting: &Sitting) -> Option<Self> {
        let LiveSitting { heard, group_vote, .. } = sitting.live.as_ref()?;
        let settings = &outlook.scenario.settings;
        let decisions = decisions(outlook, sitting, script);
        let (_, outcome, _) = &decisions[0];
        let trails = heard.funnel(&outlook.holders, outcome.kept.as_ref().map(|kept| &*kept.facts));
        let is_of_claims = ![Policy::TRANSCRIPT, Policy::EVERYTHING, Policy::SUMMARY].contains(&settings.policy);
        let unclaimed = if is_of_claims { heard.unclaimed() } else { Vec::new() };

        let private: Vec<usize> =
            (0..outlook.holders.len()).filter(|&fact| outlook.holders[fact].count() == 1).collect();
        let quoted = private.iter().filter(|&&fact| heard.quoted[fact]).count();
        let stated = private.iter().filter(|&&fact| trails.0[fact].said_by != Holders::NOBODY).count();
        let mut remarks = vec![t!("live.disclosure", stated = stated, quoted = quoted, private = private.len())];
        remarks.extend(outcome.margin().zip(outcome.live.and_then(|live| live.uncounted)).map(
            |(margin, uncounted)| {
                t!("live.margin", margin = signed(margin), policy = settings.policy.name(), count = uncounted)
            },
        ));
        remarks.extend((!unclaimed.is_empty()).then(|| t!("live.unclaimed", count = unclaimed.len())));
        remarks.extend(sitting.source(settings.policy).is_none().then(|| t!("live.everything")));
        remarks.extend((heard.left_out > 0).then(|| t!("live.left-out", count = heard.left_out)));

        let meeting = sitting.meeting(settings.policy);
        let recall = Recall::of(script, &meeting, settings).ok();
        Some(Self {
            remarks,
            stages: funnel::stages_with_claims(&trails, &outlook.case, &unclaimed),
            claims: claims(heard, outlook, recall.as_ref().filter(|_| sitting.source(settings.policy).is_some())),
            facts: funnel::facts(&trails, &outlook.case, &unclaimed),
            memory: recall.map(|recall| recall.text(&meeting, settings).0).unwrap_or_default(),
            decisions: picks(outlook, *group_vote, &decisions),
        })
    }
}

fn claims(heard: &Heard, outlook: &Outlook, recall: Option<&Recall>) -> Table {
    let (table, memory) = (outlook.meeting(), recall.and_then(Recall::memory));
    let meeting = heard.meeting(&table);
    let mut claims = Table::new(
        t!("live.claims"),
        vec![t!("live.claim"), t!("funnel.said-by"), t!("live.states"), t!("funnel.kept")],
    );
    for claim in &meeting.discussion.claims {
        let facts: Vec<String> =
            heard.facts_of(claim.fact).iter().map(|&fact| t!("template.fact", number = fact + 1)).collect();
        let kept = memory.map(|memory| if memory.kept.contains(claim) { t!("common.yes") } else { t!("common.no") });
        claims.add(vec![
            meeting.case.template.facts[claim.fact].text.clone(),
            claim.contributors.tag_text(),
            if facts.is_empty() { t!("live.unmatched") } else { list(&facts) },
            kept.unwrap_or_else(|| points(None)),
        ]);
    }
    claims
}

fn picks(outlook: &Outlook, group_vote: Option<usize>, decisions: &[(Policy, Outcome, Step<()>)]) -> Table {
    let judged = |option: usize| report::judged(&outlook.case.template, option);
    let mut table = Table::new(t!("live.comparison"), vec![t!("live.who"), t!("live.pick")]);
    table.add(vec![t!("live.group"), group_vote.map_or_else(|| t!("live.no-majority"), judged)]);
    for (policy, outcome, _) in decisions {
        let pick = match (outcome.answer, outcome.status) {
            (Some(option), _) => judged(option.into()),
            (None, Status::Invalid) => Status::Invalid.name(),
            _ => points(None),
        };
        table.add(vec![t!("live.decider-on", policy = policy.name()), pick]);
    }
    table
}
