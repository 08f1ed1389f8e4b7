//! A live discussion on Play's board, as far as the replies go.

use engine::{AgentMessage, Holders, Policy, Settings, signed};
use llm::{
    Blocked, MatchedDiscussion, ReplyLookup, Step,
    decider_input::DeciderInput,
    live::{Conversation, Talk, Vote},
    together,
};
use study::{Outcome, Status};

use super::board_result::BoardResult;
use crate::{
    models::reply_cache::ReplyCache,
    runs::{HeldDiscussion, LiveDiscussion},
    shared::{
        report::{
            Table,
            figures::{self, points},
            funnel,
        },
        text::{Named, list},
    },
    t,
};

#[derive(Clone, Default, PartialEq)]
pub struct Proceedings {
    pub model: String,
    pub first_votes: Option<String>,
    pub messages: Vec<AgentMessage>,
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

/// The decider's pick from one policy's memory.
struct PolicyDecision {
    policy: Policy,
    outcome: Outcome,
    /// What it still waits for, if anything.
    step: Step<()>,
}

/// Each agent votes twice and speaks twice, each message is read for claims, and there are four decisions.
pub fn usual_calls(agents: usize) -> usize {
    agents * 6 + 4
}

/// Holds the discussion, and has the decider pick from each memory.
pub fn question(lookup: &mut ReplyLookup, board_result: &BoardResult, talk: Talk) -> Step<()> {
    let scripted = board_result.meeting();
    let held_discussion = HeldDiscussion::hold(lookup, &scripted, talk, board_result.scenario.settings.seed)?;
    let steps = decisions(board_result, &held_discussion, lookup).into_iter().map(|decision| decision.step);
    together(steps.filter(|step| *step != Err(Blocked::Labels)).collect()).map(drop)
}

/// The decider on the board's policy first, and then on the three controls.
fn decisions(
    board_result: &BoardResult,
    held_discussion: &HeldDiscussion,
    lookup: &mut ReplyLookup,
) -> Vec<PolicyDecision> {
    let own = board_result.scenario.settings.policy;
    let controls = [Policy::TRANSCRIPT, Policy::EMPTY, Policy::EVERYTHING];
    let decide = |policy: Policy| {
        let settings = Settings { policy, ..board_result.scenario.settings };
        let attempt = held_discussion.attempt(lookup, &settings, None);
        let measured = attempt.sent.and_then(|sent| held_discussion.measure(&sent, lookup, &settings));
        let outcome = measured.map_or_else(|| held_discussion.unmade(Status::Pending), |measured| measured.outcome);
        PolicyDecision { policy, outcome, step: attempt.blocked.map_or(Ok(()), Err) }
    };
    [own].into_iter().chain(controls.into_iter().filter(|&control| control != own)).map(decide).collect()
}

impl Proceedings {
    /// Those of the last model to have begun this discussion.
    pub fn of(cache: &ReplyCache, board_result: &BoardResult, talk: Talk) -> Self {
        let mut each = cache.lookups().map(|mut lookup| Self::by(&mut lookup, board_result, talk));
        each.find(|proceedings| proceedings.first_votes.is_some()).unwrap_or_default()
    }

    fn by(lookup: &mut ReplyLookup, board_result: &BoardResult, talk: Talk) -> Self {
        let scripted = board_result.meeting();
        let seed = board_result.scenario.settings.seed;
        let mut conversation = Conversation::default();
        _ = conversation.hold(lookup, &scripted, talk, seed);
        let name =
            |vote: &Vote| vote.option.map_or_else(|| t!("matrix.invalid"), |option| board_result.names[option].clone());
        let votes = |votes: &[Vote]| (!votes.is_empty()).then(|| list(&votes.iter().map(name).collect::<Vec<_>>()));
        let held_discussion = HeldDiscussion::hold(lookup, &scripted, talk, seed).ok();
        Self {
            model: lookup.method.model.clone(),
            first_votes: votes(&conversation.first_votes).map(|votes| t!("live.first-votes", votes = votes)),
            final_votes: votes(&conversation.final_votes).map(|votes| t!("live.final-votes", votes = votes)),
            aftermath: held_discussion
                .and_then(|held_discussion| Aftermath::of(lookup, board_result, &held_discussion)),
            messages: conversation.messages,
        }
    }
}

impl Aftermath {
    /// The funnel and the margin come from the very outcome that the decider was given.
    fn of(lookup: &mut ReplyLookup, board_result: &BoardResult, held_discussion: &HeldDiscussion) -> Option<Self> {
        let LiveDiscussion { heard, group_vote, .. } = held_discussion.live.as_ref()?;
        let settings = &board_result.scenario.settings;
        let decisions = decisions(board_result, held_discussion, lookup);
        let outcome = &decisions[0].outcome;
        let trails = heard.funnel(&board_result.holders, outcome.kept.as_ref().map(|kept| &*kept.facts));
        let is_of_claims = ![Policy::TRANSCRIPT, Policy::EVERYTHING, Policy::SUMMARY].contains(&settings.policy);
        let unclaimed = if is_of_claims { heard.unclaimed() } else { Vec::new() };

        let private: Vec<usize> =
            (0..board_result.holders.len()).filter(|&fact| board_result.holders[fact].count() == 1).collect();
        let quoted = private.iter().filter(|&&fact| heard.quoted[fact]).count();
        let stated = private.iter().filter(|&&fact| trails.0[fact].said_by != Holders::NOBODY).count();
        let mut remarks = vec![t!("live.disclosure", stated = stated, quoted = quoted, private = private.len())];
        if let Some(margin) = outcome.margin()
            && let Some(uncounted) = outcome.live.and_then(|live| live.uncounted)
        {
            remarks.push(t!(
                "live.margin",
                margin = signed(margin),
                policy = settings.policy.name(),
                count = uncounted
            ));
        }
        if !unclaimed.is_empty() {
            remarks.push(t!("live.unclaimed", count = unclaimed.len()));
        }
        if held_discussion.source(settings.policy).is_none() {
            remarks.push(t!("live.everything"));
        }
        if heard.left_out > 0 {
            remarks.push(t!("live.left-out", count = heard.left_out));
        }

        let meeting = held_discussion.meeting(settings.policy);
        let decider_input = DeciderInput::of(lookup, &meeting, settings).ok();
        Some(Self {
            remarks,
            stages: funnel::stages_with_claims(&trails, &board_result.case, &unclaimed),
            claims: claims(
                heard,
                board_result,
                decider_input.as_ref().filter(|_| held_discussion.source(settings.policy).is_some()),
            ),
            facts: funnel::facts(&trails, &board_result.case, &unclaimed),
            memory: decider_input.map(|decider_input| decider_input.text(&meeting, settings).text).unwrap_or_default(),
            decisions: picks(board_result, *group_vote, &decisions),
        })
    }
}

fn claims(heard: &MatchedDiscussion, board_result: &BoardResult, decider_input: Option<&DeciderInput>) -> Table {
    let scripted = board_result.meeting();
    let memory = decider_input.and_then(DeciderInput::memory);
    let meeting = heard.meeting(&scripted);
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

fn picks(board_result: &BoardResult, group_vote: Option<usize>, decisions: &[PolicyDecision]) -> Table {
    let judged = |option: usize| figures::judged(&board_result.case.template, option);
    let mut table = Table::new(t!("live.comparison"), vec![t!("live.who"), t!("live.pick")]);
    table.add(vec![t!("live.group"), group_vote.map_or_else(|| t!("live.no-majority"), judged)]);
    for PolicyDecision { policy, outcome, .. } in decisions {
        let pick = match (outcome.answer, outcome.status) {
            (Some(option), _) => judged(option.into()),
            (None, Status::Invalid) => Status::Invalid.name(),
            _ => points(None),
        };
        table.add(vec![t!("live.decider-on", policy = policy.name()), pick]);
    }
    table
}
