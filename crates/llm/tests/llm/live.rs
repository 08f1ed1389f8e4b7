//! The live discussion, with a scripted model.

use std::sync::Arc;

use engine::{Pattern, Policy, Template};
use llm::{
    Call, Purpose,
    live::{Conversation, Talk, Vote, majority},
};
use study::{Disclosed, Live};
use testing::{converse, live_outcome, scene, template, with_meeting};

#[test]
fn agents_hear_the_latest_messages_and_are_prompted_only_in_round_one() {
    let scenario = scene(&template("scanners-1"), Pattern::Psp, Policy::RAREST);
    let model = |call: &Call| {
        if call.purpose == Purpose::Vote {
            "Decision: Hallum Diagnostics".into()
        } else {
            format!("Message {}.", call.key)
        }
    };
    let ((), calls) = with_meeting(&scenario, |meeting| {
        converse(model, |lookup| Conversation::default().hold(lookup, meeting, Talk::EvidenceFirst, 17))
    });
    let messages: Vec<&str> =
        calls.iter().filter(|call| call.purpose == Purpose::Message).map(|call| call.prompt.as_str()).collect();
    assert_eq!(
        messages.iter().map(|prompt| prompt.matches(": Message ").count()).collect::<Vec<_>>(),
        [0, 1, 2, 3, 3, 3, 3, 3]
    );
    for (turn, prompt) in messages.iter().enumerate() {
        assert_eq!([prompt.contains("first vote was Hallum"), prompt.contains("concrete observations")], [turn < 4; 2]);
    }
    assert_eq!(calls.len(), 16);
}

#[test]
fn a_tied_vote_is_no_decision() {
    let vote = |final_votes: &[Option<usize>]| {
        majority(&final_votes.iter().map(|&option| Vote { option, calls: Vec::new() }).collect::<Vec<_>>())
    };
    assert_eq!(
        [vote(&[Some(0), Some(1), Some(1), None]), vote(&[Some(0), Some(0), Some(1), Some(1)]), vote(&[None])],
        [Some(1), None, None]
    );
}

#[test]
fn claims_are_merged_matched_and_counted() {
    let scenario = scene(&template("scanners-1"), Pattern::Psp, Policy::RAREST);
    let facts = &scenario.template.facts;
    let model = |call: &Call| match call.purpose {
        Purpose::Message if call.prompt.starts_with("You are Agent 1") => facts[1].text.clone(),
        Purpose::Message if call.prompt.starts_with("You are Agent 2") => {
            "Ostrava Clinical gets an engineer on site within 4 hours.".into()
        }
        Purpose::Message if call.prompt.starts_with("You are Agent 3") => "The moon is full tonight.".into(),
        Purpose::Message => "Ostrava's bid is eight percent cheaper than the next lowest.".into(),
        Purpose::Claims => format!("- {}", call.prompt.split("Message: ").nth(1).unwrap()),
        Purpose::Merge => "Yes.".into(),
        _ => "Decision: Ostrava Clinical".into(),
    };
    let (outcome, calls) = live_outcome(&scenario, model);
    // Contributors are those who stated a claim, not those who held it.
    assert!(calls.last().unwrap().prompt.contains("[A1,A2] Ostrava Clinical gets"));
    assert_eq!(
        (outcome.margin(), outcome.live),
        (
            Some(2),
            Some(Live {
                group_vote: Some(1),
                disclosed: Disclosed { quoted: 1, stated: 2 },
                said: 2,
                unclaimed: 0,
                uncounted: Some(1)
            })
        )
    );
}

#[test]
fn a_claim_that_does_not_say_who_it_is_about_is_not_kept_and_is_no_loss_of_the_policys() {
    let outcome = |claim: &str, policy: Policy| {
        let model = |call: &Call| match call.purpose {
            Purpose::Message => {
                "I doubt Hallum Diagnostics. It takes nine days on average to finish urgent repairs.".into()
            }
            Purpose::Claims => claim.to_owned(),
            _ => "Decision: Ostrava Clinical".to_owned(),
        };
        let (outcome, _) = live_outcome(&scene(&template("scanners-1"), Pattern::Psp, policy), model);
        (outcome.margin().unwrap(), outcome.live.unwrap().unclaimed)
    };
    let unnamed = "It takes nine days on average to finish urgent repairs.";
    assert_eq!(outcome(unnamed, Policy::RAREST), (0, 1));
    assert_eq!(outcome(unnamed, Policy::TRANSCRIPT), (1, 1));
    assert_eq!(outcome("Hallum takes nine days on average to finish urgent repairs.", Policy::RAREST), (1, 0));
}

#[test]
fn two_claims_of_one_weighted_fact_count_once() {
    let mut weighed = Template::clone(&template("scanners-1"));
    weighed.facts[1].label.weight = 10;
    let scenario = scene(&Arc::new(weighed), Pattern::Psp, Policy::BALANCED);
    let facts = &scenario.template.facts;
    let model = |call: &Call| match call.purpose {
        Purpose::Message if call.prompt.starts_with("You are Agent 1") => facts[1].text.clone(),
        Purpose::Message if call.prompt.starts_with("You are Agent 2") => format!("Mind you, {}", facts[1].text),
        Purpose::Message => facts[0].text.clone(),
        Purpose::Claims => format!("- {}", call.prompt.split("Message: ").nth(1).unwrap()),
        Purpose::Merge => "No.".into(),
        _ => "Decision: Ostrava Clinical".into(),
    };
    let (outcome, calls) = live_outcome(&scenario, model);
    assert_eq!(outcome.margin(), Some(11));
    // The repeat goes in after the ordinary fact, so the policy did not take it for a second deal-breaker.
    let memory = &calls.last().unwrap().prompt;
    let places = |fact: usize| memory.match_indices(&facts[fact].text).map(|(place, _)| place).collect::<Vec<_>>();
    assert!(places(1)[0] < places(0)[0] && places(0)[0] < places(1)[1], "{memory}");
}
