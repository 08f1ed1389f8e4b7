//! What goes out to a pipeline, and what may come back.

use std::{collections::HashSet, sync::Arc};

use app::{
    memories::{
        briefings::Briefing,
        memory_file::{read_line, write_line},
        own_code::OwnCode,
        saved::MemoryList,
    },
    shared::{
        links::study_link,
        storage::{Change, Stamp},
    },
};
use engine::{Pattern, Policy, Template};
use llm::Unread;
use study::{Design, Plan, PlanProblem};
use testing::{english, template, work_tasks};

use super::team::{self, Fault};

#[test]
fn a_briefing_has_each_agents_facts_and_gives_nothing_away() {
    let plan = Plan::new(Design::default(), vec![template("scanners-1")]).unwrap();
    let all: Vec<Briefing> = (0..plan.meetings()).map(|meeting| Briefing::of_meeting(&plan, meeting)).collect();
    assert_eq!(all.iter().map(|briefing| &briefing.id).collect::<HashSet<_>>().len(), 24);
    let line: serde_json::Value = serde_json::from_str(&all[0].line()).unwrap();
    assert_eq!(Vec::from_iter(line.as_object().unwrap().keys()), ["agents", "id", "options", "task"]);
    assert_eq!(Vec::from_iter(line["agents"][0].as_object().unwrap().keys()), ["facts", "name"]);
    // In the classic layout, nine facts have one holder and three have four.
    assert_eq!(all[0].agents.iter().map(|agent| agent.facts.len()).sum::<usize>(), 9 + 12);
    assert_eq!(all[..3].iter().map(|briefing| &briefing.options[0]).collect::<HashSet<_>>().len(), 3);
}

#[test]
fn the_quick_design_has_about_fifty_cases_for_any_number_of_tasks() {
    for count in 1..=60 {
        let cases = team::quick(&english()[..count]).meetings();
        assert!((36..=64).contains(&cases), "{count} tasks give {cases}");
    }
    assert_eq!(team::quick(&english()).meetings(), 48);
    assert!(team::quick(&work_tasks()).design.layouts.contains(&Pattern::Given));
}

#[test]
fn a_rotation_gives_the_heaviest_support_to_each_agent_in_turn() {
    let design = Design { layouts: vec![Pattern::Rotate], seeds: vec![17], ..Design::default() };
    let review = work_tasks().remove(0);
    let plan = Plan::new(design.clone(), vec![review.clone()]).unwrap();
    assert_eq!(plan.meetings(), 4);
    for meeting in 0..4 {
        let agents = Briefing::of_meeting(&plan, meeting).agents;
        let has = |words: &str| {
            let holds = |agent: &usize| agents[*agent].facts.iter().any(|fact| fact.contains(words));
            (0..4).filter(holds).collect::<Vec<_>>()
        };
        assert_eq!([has("charges the card twice"), has("p99 latency")], [[meeting], [1]]);
    }
    assert_eq!(study_link::read(&study_link::write(&plan.design)).0, plan.design);
    let three = Arc::new(Template { agents: 3, ..(*template("bus-1")).clone() });
    assert_eq!(Plan::new(design, vec![review, three]).err(), Some(PlanProblem::UnevenTeams));
}

#[test]
fn only_speech_is_taken_from_the_messages_and_an_answer_must_be_there() {
    let read = |fields: &str| read_line(OwnCode::Pipeline, &format!(r#"{{"id": "1", {fields}}}"#));
    let (id, given) = read(
        r#""answer": "A", "messages": [{"role": "system", "content": "SECRET"}, {"role": "user", "content": "SECRET"},
        {"type": "tool", "name": "search", "content": "SECRET"}, {"name": "Ann", "content": null},
        {"type": "SystemMessageChunk", "content": "SECRET"}, {"name": "Ann", "type": "thought", "content": "SECRET"},
        {"source": "Ann", "type": "ThoughtEvent", "content": "SECRET"},
        {"name": "Ann", "role": "assistant", "channel": "analysis", "content": "SECRET"},
        {"role": "user", "name": "Bo", "content": [{"type": "thinking", "text": "SECRET"}, {"type": "text", "text": "Hello."}]}]"#,
    )
    .unwrap();
    let line = write_line(&id, &given);
    assert_eq!(line, "{\"answer\":\"A\",\"id\":\"1\",\"messages\":[{\"content\":\"Hello.\",\"name\":\"Bo\"}]}\n");
    assert_eq!(read_line(OwnCode::Pipeline, &line), Ok((id, given)));
    assert_eq!(read(r#""answer": null, "model": "m", "usage": {"in": 3}"#).unwrap().1, team::answering(""));
    for (fields, has_messages, key) in [
        (r#""summary": "It is cheap.""#, false, Some("summary")),
        (r#""summary": "It is cheap.", "memory": null"#, false, None),
        (r#""messages": [{"type": "human", "content": "Hello."}]"#, true, None),
        (r#""messages": [{"name": "Bo", "content": "Done.", "tool_calls": [{}]}]"#, true, None),
        (r#""messages": [{"name": "Bo", "role": "developer", "content": "It is cheap."}]"#, true, None),
        (r#""messages": [{"name": "Bo", "content": "See.", "evidence": ["It is very cheap."]}]"#, true, None),
        (r#""messages": [{"name": "Bo", "content": [{"type": "json", "json": {}}]}]"#, true, None),
        (r#""messages": [{"name": "Bo", "content": "Hi.", "reasoning": "It is very cheap."}]"#, false, None),
        (r#""messages": [{"name": "Bo", "content": "Hi.", "metadata": {"why": "It is very cheap."}}]"#, true, None),
        (r#""messages": [{"type": "function_call", "name": "send"}]"#, true, None),
        (r#""messages": [{"type": "ToolCallRequestEvent", "source": "Bo"}]"#, true, None),
    ] {
        let (id, given) = read(&[r#""answer": "A", "#, fields].concat()).unwrap();
        assert_eq!(given.unread, Unread { has_messages, key: key.map(str::to_owned) });
        assert_eq!(read_line(OwnCode::Pipeline, &write_line(&id, &given)), Ok((id, given)));
    }
    for (fields, cause) in [
        (r#""memory": "x""#, "no “answer”"),
        (r#""answer": 2"#, "“answer” should be text"),
        (r#""answer": "A", "messages": ["Hello."]"#, "list of objects"),
        (r#""answer": "A", "kept": [0]"#, "as text"),
        (r#""task": "Pick.", "agents": []"#, "case that went out"),
    ] {
        assert!(read(fields).unwrap_err().contains(cause), "{fields}");
    }
}

#[test]
fn autogens_task_is_no_speech_and_no_role_is_thinking() {
    let line = r#"{"id": "1", "answer": "A", "messages": [{"source": "user", "type": "TextMessage", "content": "SECRET"},
        {"source": "Bo", "role": "reasoning", "type": "TextMessage", "content": "Hello."}]}"#;
    let (id, given) = read_line(OwnCode::Pipeline, line).unwrap();
    assert!(write_line(&id, &given).ends_with("\"messages\":[{\"content\":\"Hello.\",\"name\":\"Bo\"}]}\n"));
}

#[test]
fn a_pipelines_results_are_stored_whole_and_never_share_a_memorys_name() {
    let plan = team::quick(&work_tasks());
    let set = (*team::results(&plan, team::with(Fault::Talk))["team"]).clone();
    let policy = Policy::pipeline("team").unwrap();
    let stamp = Stamp { random: 1, time: 1.0 };
    let saved = MemoryList::default().admit(policy, set.clone(), plan.design.clone(), stamp);
    let Change::Put(key, text) = saved.put() else { panic!() };
    let list = MemoryList::read(&[(key, text)]);
    assert_eq!(list.entries, [saved]);
    let memory = list.admit(Policy::own("team").unwrap(), set, plan.design.clone(), stamp);
    assert_eq!(memory.policy, Policy::own("team-2").unwrap());
}
