//! Model agents discuss the board as it stands. All that shows is read from the replies so far.

use hidden_profile_core::app::outlook::Outlook;

use crate::{
    engine::{layout::Place, policy::Policy, trial::Settings},
    llm::{
        call::{Blocked, Script, Step, together},
        claims::Heard,
        live::{Conversation, Talk},
        recall::Recall,
    },
    report::{self, Table, funnel, points},
    runner::trial::Sitting,
    study::outcome::{Outcome, Status},
    text::{list as listed, number::signed},
    ui::{
        play::wording::place_name,
        prelude::*,
        state::stage::Stage,
        widgets::{
            document,
            errand::{self, Errand},
        },
    },
};

/// The decider on the memory, and on the three controls.
fn policies(now: &Outlook) -> Vec<Policy> {
    let (own, controls) = (now.scenario.settings.policy, [Policy::TRANSCRIPT, Policy::EMPTY, Policy::EVERYTHING]);
    [own].into_iter().chain(controls.into_iter().filter(|&control| control != own)).collect()
}

fn decisions(now: &Outlook, sitting: &Sitting, script: &mut Script) -> Vec<Step<Outcome>> {
    let decide = |policy: Policy| {
        let mut outcome = Outcome::default();
        sitting.decide(script, &Settings { policy, ..now.scenario.settings }, &mut outcome).map(|()| outcome)
    };
    policies(now).into_iter().map(decide).collect()
}

pub fn view(stage: &'static Stage) -> AnyView {
    let (errand, evidence_first) = (Errand::new(), RwSignal::new(false));
    let talk = move || if evidence_first.get() { Talk::EvidenceFirst } else { Talk::Live };
    watch(move || {
        stage.scenario.track();
        evidence_first.track();
        errand.drop_it();
    });
    let start = move || {
        let (now, talk) = (stage.now.get_untracked(), talk());
        errand.start(Box::new(move |script| {
            let table = now.meeting();
            let sitting = Sitting::hold(script, &table, talk, now.scenario.settings.seed)?;
            let can_run = |step: &Step<Outcome>| *step != Err(Blocked::Labels);
            together(decisions(&now, &sitting, script).into_iter().filter(can_run).collect()).map(drop)
        }));
    };
    all(vec![
        live_note(|| t!("live.intro", calls = stage.template().agents * 6 + 4)),
        checkbox(words(t!("live.evidence-first")), bound(evidence_first)),
        row(vec![once("button primary", t!("live.start"), start), errand::settings_button()]),
        live(move || proceedings(&stage.now.get(), talk())),
        errand.view(),
    ])
}

fn speech(agent: usize, text: String) -> AnyView {
    all(vec![span("strong", place_name(Place::Agent(agent)) + ": "), words(text)])
}

fn proceedings(now: &Outlook, talk: Talk) -> AnyView {
    let (replies, table, seed) = (app().models.replies.read(), now.meeting(), now.scenario.settings.seed);
    let (mut script, mut conversation) = (Script::new(&replies), Conversation::default());
    _ = conversation.hold(&mut script, &table, talk, seed);
    let name = |vote: Option<usize>| vote.map_or_else(|| t!("matrix.invalid"), |option| now.names[option].clone());
    let votes = |votes: &[Option<usize>]| listed(&votes.iter().copied().map(name).collect::<Vec<_>>());

    let mut parts = Vec::new();
    if !conversation.first_votes.is_empty() {
        parts.push(note(t!("live.by-model", model = app().models.name())));
        parts.push(sentence(t!("live.first-votes", votes = votes(&conversation.first_votes))));
        parts.push(list(
            "messages",
            conversation.messages.iter().map(|(agent, text)| speech(*agent, text.clone())).collect(),
        ));
    }
    if !conversation.final_votes.is_empty() {
        parts.push(sentence(t!("live.final-votes", votes = votes(&conversation.final_votes))));
    }
    if let Ok(sitting) = Sitting::hold(&mut script, &table, talk, seed) {
        parts.extend(sitting.heard().map(|heard| memory(now, heard, &mut script)));
        parts.push(document::table(
            &comparison(now, conversation.group_vote(), decisions(now, &sitting, &mut script)),
            None,
        ));
    }
    stack(parts)
}

fn memory(now: &Outlook, heard: &Heard, script: &mut Script) -> AnyView {
    let (table, settings) = (now.meeting(), &now.scenario.settings);
    let meeting = heard.meeting(&table);
    let recall = Recall::of(script, &meeting, settings).ok();
    let memory = recall.as_ref().and_then(Recall::memory);
    let trails = heard.funnel(&now.holders, memory);

    let mut claims = Table::new(
        t!("live.claims"),
        vec![t!("live.claim"), t!("funnel.said-by"), t!("live.states"), t!("funnel.kept")],
    );
    for claim in &meeting.discussion.claims {
        let facts: Vec<String> =
            heard.facts_of(claim.fact).iter().map(|&fact| t!("template.fact", number = fact + 1)).collect();
        let kept = memory.map(|memory| if memory.kept.contains(claim) { t!("common.yes") } else { t!("common.no") });
        let states = if facts.is_empty() { t!("live.unmatched") } else { listed(&facts) };
        claims.add(vec![
            meeting.case.template.facts[claim.fact].text.clone(),
            claim.contributors.tag_text(),
            states,
            kept.unwrap_or_else(|| points(None)),
        ]);
    }
    let private: Vec<usize> = (0..now.holders.len()).filter(|&fact| now.holders[fact].count() == 1).collect();
    let quoted = private.iter().filter(|&&fact| heard.quoted[fact]).count();
    let stated = private.iter().filter(|&&fact| trails.0[fact].said_by.count() > 0).count();
    let margin = memory.map(|memory| heard.kept_facts(memory)).and_then(|(facts, uncounted)| {
        let margin = now.case.margin(&now.case.scores(&mut facts.into_iter())?);
        Some(sentence(t!("live.margin", margin = signed(margin), policy = settings.policy.name(), count = uncounted)))
    });
    let (each, text) =
        (funnel::facts(&trails, &now.case), recall.map(|recall| recall.text(&meeting, settings).0).unwrap_or_default());
    all(vec![
        sentence(t!("live.disclosure", stated = stated, quoted = quoted, private = private.len())),
        document::table(&funnel::stages(&trails, &now.case), None),
        margin.unwrap_or_else(nothing),
        details(words(t!("live.claims")), move || document::table(&claims, None)),
        details(words(t!("live.memory")), move || verbatim(text.clone())),
        details(words(t!("live.each")), move || document::table(&each, None)),
    ])
}

fn comparison(now: &Outlook, group_vote: Option<usize>, decisions: Vec<Step<Outcome>>) -> Table {
    let judged = |option: usize| report::judged(&now.case.template, option);
    let mut table = Table::new(t!("live.comparison"), vec![t!("live.who"), t!("live.pick")]);
    table.add(vec![t!("live.group"), group_vote.map_or_else(|| t!("live.no-majority"), judged)]);
    for (policy, decision) in policies(now).into_iter().zip(decisions) {
        let pick = match decision {
            Ok(Outcome { answer: Some(option), .. }) => judged(option.into()),
            Ok(_) => Status::Invalid.name(),
            Err(_) => points(None),
        };
        table.add(vec![t!("live.decider-on", policy = policy.name()), pick]);
    }
    table
}
