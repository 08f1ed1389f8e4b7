//! Replies that were bought outside any study.

use std::collections::BTreeMap;

use app::{
    models::{
        call_result::{self, CallResult},
        legacy,
        reply_cache::ReplyCache,
    },
    play::{
        BoardResult, ModelAnswer, decide,
        live::{Proceedings, question},
    },
    shared::storage::{Change, Record},
};
use engine::{Pattern, Policy};
use llm::{Blocked, Call, Endpoint, Purpose, Reply, ReplyLookup, Step, live::Talk};
use testing::{scene, template};

use crate::support::apply;

fn model(name: &str) -> Endpoint {
    Endpoint { base_url: "http://localhost/v1".into(), model: name.into(), ..Endpoint::default() }
}

/// Answers every call of a question, and gives the changes that store the replies.
pub(crate) fn ask(
    cache: &mut ReplyCache,
    name: &str,
    reply: &dyn Fn(&Call) -> String,
    question: &dyn Fn(&mut ReplyLookup) -> Step<()>,
) -> Vec<Change> {
    let mut changes = Vec::new();
    cache.turn_to(&model(name));
    while let Err(Blocked::Calls(calls)) = question(&mut cache.lookup()) {
        for call in calls {
            changes.push(cache.file(&model(name), call.key, Reply { text: reply(&call), ..Reply::default() }, 0.0));
        }
    }
    changes
}

fn reloaded(changes: &[Change]) -> ReplyCache {
    let mut records = BTreeMap::new();
    apply(&mut records, changes);
    ReplyCache::read(&records.into_iter().collect::<Vec<Record>>())
}

fn board() -> BoardResult {
    BoardResult::by_rule(&scene(&template("scanners-1"), Pattern::Psp, Policy::RAREST))
}

#[test]
fn a_discussion_outlasts_a_question_to_another_model_and_both_outlast_a_reload() {
    let board = board();
    let mut cache = ReplyCache::default();
    let talker = |call: &Call| if call.purpose == Purpose::Claims { "None" } else { "Decision: Hallum" }.to_owned();
    let mut changes = ask(&mut cache, "first", &talker, &|lookup| question(lookup, &board, Talk::Live));
    changes.extend(ask(&mut cache, "second", &|_| "Ostrava".into(), &|lookup| decide(&board, lookup).map(drop)));
    for cache in [cache, reloaded(&changes)] {
        let discussion = Proceedings::of(&cache, &board, Talk::Live);
        assert!(discussion.model == "first" && discussion.aftermath.is_some());
        let answer = ModelAnswer::of(&board, &cache, "").unwrap();
        assert_eq!((&*answer.model, answer.option), ("second", Some(1)));
    }
}

#[test]
fn the_replies_that_the_second_release_kept_in_the_tab_are_stored() {
    let board = board();
    let mut cache = ReplyCache::default();
    ask(&mut cache, "old", &|_| "Ostrava".into(), &|lookup| decide(&board, lookup).map(drop));
    let exchange = ModelAnswer::of(&board, &cache, "").unwrap().exchanges.remove(0);
    let line = call_result::write_result(&CallResult {
        key: exchange.key,
        attempt: 0,
        result: Ok(exchange.replies[0].clone()),
    });
    let changes = legacy::convert(&format!("http://localhost/v1\nold\n{line}"), 0.0);
    assert_eq!(ModelAnswer::of(&board, &reloaded(&changes), ""), ModelAnswer::of(&board, &cache, ""));
}

#[test]
fn asking_again_keeps_the_earlier_reply_and_each_model_shows_its_own() {
    let board = board();
    let mut cache = ReplyCache::default();
    let mut changes = ask(&mut cache, "first", &|_| "Hallum".into(), &|lookup| decide(&board, lookup).map(drop));
    let key = ModelAnswer::of(&board, &cache, "first").unwrap().exchanges[0].key;
    changes.push(cache.file(&model("first"), key, Reply { text: "Brightline".into(), ..Reply::default() }, 1.0));
    changes.extend(ask(&mut cache, "second", &|_| "Ostrava".into(), &|lookup| decide(&board, lookup).map(drop)));

    let mut records = BTreeMap::new();
    apply(&mut records, &changes);
    assert_eq!(records.len(), 3);
    let pick = |name| {
        board.scenario.template.options[ModelAnswer::of(&board, &reloaded(&changes), name)?.option?].clone().into()
    };
    let picks: [Option<String>; 2] = ["first", "second"].map(pick);
    assert_eq!(picks.map(Option::unwrap), ["Brightline Imaging", "Ostrava Clinical"]);
}
