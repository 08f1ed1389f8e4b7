//! One meeting's trials with a real decider, as far as the replies go.

use std::borrow::Cow;

use super::own::{self, Matched};
use crate::{
    engine::{
        policy::Policy,
        trial::{Meeting, Settings},
    },
    llm::{
        call::{Script, Step},
        claims::Heard,
        decision,
        live::{Conversation, Talk},
        memories::Given,
        reading::Reading,
        recall::Recall,
        speech::Listener,
    },
    study::outcome::{Kept, Live, Outcome, spread},
};

/// What only some trials have.
#[derive(Default)]
pub(super) struct Extras {
    /// Empty unless the model gives them.
    pub probabilities: Vec<f64>,
    pub matched: Option<Matched>,
}

/// A discussion that is over, scripted or live.
pub struct Sitting<'a> {
    table: &'a Meeting<'a>,
    /// What was heard, and the group's vote.
    live: Option<(Heard, Option<usize>)>,
}

impl<'a> Sitting<'a> {
    pub fn hold(script: &mut Script, table: &'a Meeting<'a>, talk: Talk, seed: u32) -> Step<Self> {
        if talk == Talk::Scripted {
            return Ok(Self { table, live: None });
        }
        let mut conversation = Conversation::default();
        conversation.hold(script, table, talk, seed)?;
        let heard = Heard::of(script, table, &conversation.messages, seed)?;
        Ok(Self { table, live: Some((heard, conversation.group_vote())) })
    }

    pub fn heard(&self) -> Option<&Heard> {
        self.live.as_ref().map(|(heard, _)| heard)
    }

    /// The discussion that a policy's memory is made from, unless it is made from the facts as they were dealt.
    pub fn source(&self, policy: Policy) -> Option<&Heard> {
        // The all-facts control is the ceiling to compare a live discussion with, so it does not depend on what was said.
        self.heard().filter(|_| policy != Policy::EVERYTHING)
    }

    /// The meeting that a policy's memory is made from.
    pub fn meeting(&self, policy: Policy) -> Cow<'_, Meeting<'_>> {
        let table = self.table;
        match self.source(policy) {
            Some(heard) => Cow::Owned(heard.meeting(table)),
            None if self.live.is_some() => Cow::Owned(Meeting::hold(table.case, table.draws, table.holders, 100)),
            None => Cow::Borrowed(table),
        }
    }

    /// Fills in the outcome as far as it can, so that a trial whose decision is missing still shows its memory.
    pub fn decide(&self, script: &mut Script, settings: &Settings, outcome: &mut Outcome) -> Step<()> {
        self.weigh(script, settings, None, outcome, &mut Extras::default())
    }

    /// [`decide`](Self::decide), with more to show. `given` is the memory, if the policy is the user's own.
    pub(super) fn weigh(
        &self,
        script: &mut Script,
        settings: &Settings,
        given: Option<&Given>,
        outcome: &mut Outcome,
        extras: &mut Extras,
    ) -> Step<()> {
        let table = self.table;
        let heard = self.source(settings.policy);
        let meeting = &*self.meeting(settings.policy);

        let recall = match given {
            Some(given) => own::recall(given, table, settings),
            None => Recall::of(script, meeting, settings)?,
        };
        let kept = recall.memory().map(|memory| match heard {
            // A transcript is the messages themselves, so it has whatever was said, copied out as a claim or not.
            Some(heard) if settings.policy == Policy::TRANSCRIPT && script.reading() != Reading::First => {
                heard.said_facts(memory)
            }
            Some(heard) => heard.kept_facts(memory),
            None => (memory.kept.iter().map(|claim| claim.fact).collect(), 0),
        });
        outcome.live = self.live_part(kept.as_ref().map_or(0, |(_, uncounted)| *uncounted));
        outcome.kept = kept.map(|(facts, _)| Kept::of(table, facts));
        outcome.spending = Some(recall.spending());
        if let Recall::Summary { text, .. } = &recall
            && script.reading() >= Reading::Third
        {
            (outcome.kept, extras.matched) = Some(own::read(&Listener::new(&table.case.template), table, text)).unzip();
        }

        let weighed = decision::weigh(script, &recall, meeting, settings)?;
        outcome.record(table.case, weighed.as_ref().map(|answer| answer.pick));
        extras.probabilities = weighed.map(|answer| answer.probabilities).unwrap_or_default();
        Ok(())
    }

    fn live_part(&self, uncounted: usize) -> Option<Live> {
        let (heard, group_vote) = self.live.as_ref()?;
        let trails = heard.funnel(self.table.holders, None).0;
        let private =
            |stated: &dyn Fn(usize) -> bool| spread(self.table, &mut (0..trails.len()).filter(|&fact| stated(fact)))[0];
        Some(Live {
            group_vote: group_vote.map(|option| option as u8),
            disclosed: [private(&|fact| heard.quoted[fact]), private(&|fact| trails[fact].said_by.count() > 0)],
            uncounted: uncounted as u8,
        })
    }
}
