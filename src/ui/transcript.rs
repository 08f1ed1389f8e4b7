//! Checks a discussion from the user's own agents against a template's facts.

use super::{
    asking::{Errand, SettingsButton, Waiting},
    prelude::*,
    state::navigation::Visit,
    widgets::document::{self, column_headings, custom_row, custom_table},
};
use crate::{
    browser::address::Entry,
    engine::{template::Template, trial::Case},
    formats::{
        fragment::{Fragment, View},
        transcript::{self, Transcript},
    },
    llm::{
        call::{Script, Step, together},
        claims::match_by_model,
        matching::check::{Check, Message},
    },
    report::funnel,
    text::{excerpt, number::grouped},
};

/// The menu that adds a match by hand lists this many messages.
const MAX_OFFERED: usize = 200;

#[derive(Clone, Copy)]
struct Work {
    template: RwSignal<Arc<Template>>,
    messages: Memo<Vec<Message>>,
    memory: RwSignal<String>,
    check: RwSignal<Check>,
}

pub fn view(visit: Visit) -> AnyView {
    let template = visit.template.unwrap_or_else(|| app().play.template());
    let (template, [text, memory]) = (RwSignal::new(template), app().pasted_transcript);
    let parsed = Memo::new(move |_| transcript::parse(&text.get(), &template.get().options));
    let messages = Memo::new(move |_| parsed.get().unwrap_or_default().messages);
    let work = Work { template, messages, memory, check: RwSignal::default() };
    watch(move || {
        work.check.set(Check::of(&template.get(), &messages.get(), &excerpt(&memory.get(), transcript::MAX_CHARACTERS)))
    });
    watch(move || {
        let link = app().library.source(&template.get()).map(|source| source.add_to(Fragment::new(View::Transcript)));
        app().navigation.publish(link, Entry::Same);
    });

    let example = move || {
        let template = template.get_untracked();
        let said = template.facts.iter().skip(2).step_by(2).zip(0_usize..);
        let lines: Vec<String> = said
            .map(|(fact, turn)| [t!("board.agent", number = turn % template.agents + 1), fact.text.clone()].join(": "))
            .collect();
        memory
            .set(lines.iter().skip(2).filter_map(|line| Some(line.split_once(": ")?.1)).collect::<Vec<_>>().join("\n"));
        text.set(lines.join("\n"));
    };
    let reading = live(move || match parsed.get() {
        Err(problem) => alert(words(problem)),
        Ok(Transcript { messages, .. }) if messages.is_empty() => nothing(),
        Ok(Transcript { messages, instructions }) => {
            note(t!("transcript.read", count = grouped(messages.len()), instructions = instructions))
        }
    });
    all(vec![
        group("page-head", vec![page_title(t!("view.transcript")), sentence(t!("transcript.intro"))]),
        group(
            "panel",
            vec![
                group(
                    "row spread",
                    vec![template_picker("field inline", bound(template)), quiet(t!("transcript.example"), example)],
                ),
                group(
                    "pair",
                    vec![
                        field("field tall", t!("transcript.discussion"), bound(text))
                            .kind("textarea")
                            .placeholder(t!("transcript.placeholder"))
                            .view(),
                        field("field tall", t!("transcript.memory"), bound(memory)).kind("textarea").view(),
                    ],
                ),
                reading,
            ],
        ),
        when(move || !messages.read().is_empty(), move || findings(work)),
    ])
}

fn findings(work: Work) -> AnyView {
    // The check follows a change of template a moment later.
    let is_current = move || work.check.read().0.len() == work.template.read().facts.len();
    let stages = maybe(move || {
        is_current().then(|| {
            document::table(&funnel::stages(&work.check.get().funnel(), &Case::new(work.template.get())), None)
        })
    });
    let header =
        || column_headings(vec![t!("funnel.fact"), t!("funnel.said-by"), t!("funnel.kept"), t!("funnel.fate")]);
    let facts = remount(
        move || work.template.read().facts.len(),
        move |count| custom_table(t!("funnel.each"), header(), (0..count).map(|fact| fact_row(work, fact)).collect()),
    );
    all(vec![
        panel(t!("funnel.title"), vec![stages, note(t!("transcript.computed"))]),
        group("panel matches", vec![heading(t!("funnel.each")), note(t!("transcript.correct")), facts, by_model(work)]),
    ])
}

fn fact_row(Work { template, messages, check, .. }: Work, fact: usize) -> AnyView {
    let matches = move || check.read().0.get(fact).cloned().unwrap_or_default();
    let quote = |message: &Message| [message.speaker.clone(), excerpt(&message.text, 140)].join(": ");
    let said = live(move || {
        let shown = |position: usize| {
            let unmatch = move || {
                check
                    .write()
                    .0
                    .get_mut(fact)
                    .into_iter()
                    .for_each(|matches| matches.messages.retain(|&other| other != position))
            };
            Some(group(
                "match",
                vec![
                    words(quote(messages.read().get(position)?)),
                    remove_button(t!("transcript.unmatch", number = fact + 1), unmatch),
                ],
            ))
        };
        all(matches().messages.into_iter().filter_map(shown).collect())
    });
    let offered = move || {
        // Read so that the menu returns to its first line after each choice.
        let title = if matches().messages.is_empty() {
            t!("transcript.add-match")
        } else {
            t!("transcript.add-another", count = matches().messages.len())
        };
        numbered(Some(title), &messages.read().iter().take(MAX_OFFERED).map(quote).collect::<Vec<_>>())
    };
    let add = bind(
        || None,
        move |message: Option<usize>| _ = message.map(|message| check.write().add(Some(message), &[fact])),
    );
    let kept = bind(
        move || matches().kept == Some(true),
        move |kept| check.write().0.get_mut(fact).into_iter().for_each(|matches| matches.kept = Some(kept)),
    );
    custom_row(
        live_text(move || template.read().facts.get(fact).map(|fact| fact.text.clone()).unwrap_or_default()),
        vec![
            all(vec![
                said,
                select(
                    "field bare",
                    t!("transcript.match-for", number = fact + 1),
                    Arc::new(offered),
                    by_position(add),
                ),
            ]),
            when(
                move || matches().kept.is_some(),
                move || checkbox(span("unseen", t!("transcript.kept-for", number = fact + 1)), kept.clone()),
            ),
            live_text(move || check.read().funnel().0.get(fact).copied().map(funnel::fate).unwrap_or_default()),
        ],
    )
}

/// The model's matches are added to the rules' own, and can be corrected like them.
fn by_model(work: Work) -> AnyView {
    let errand = Errand::new();
    let ask = move |script: &mut Script| -> Step<()> {
        let (template, messages, memory) =
            (work.template.get_untracked(), work.messages.get_untracked(), work.memory.get_untracked());
        let texts = messages
            .iter()
            .map(|message| message.text.as_str())
            .chain(Some(memory.as_str()).filter(|memory| !memory.trim().is_empty()));
        let found = together(texts.map(|text| match_by_model(script, &template, text)).collect())?;
        for (position, facts) in found.iter().enumerate() {
            work.check
                .write()
                .add((position < messages.len()).then_some(position), facts.as_deref().unwrap_or_default());
        }
        app().notices.inform(t!(
            "transcript.by-model",
            model = app().models.name(),
            unread = found.iter().filter(|facts| facts.is_none()).count()
        ));
        Ok(())
    };
    all(vec![
        row(vec![button(t!("transcript.ask"), move || _ = errand.start(Box::new(ask))), html! { <SettingsButton /> }]),
        html! { <Waiting errand /> },
    ])
}
