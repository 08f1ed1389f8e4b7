//! Each fact with the words that state it, to confirm or reject.

use app::{
    shared::text::Named,
    t,
    transcripts::{FactTrace, Mention, Standing, check::CheckEvent},
};
use engine::{Choice, choices};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    by_model::ByModel,
    open::OpenCheck,
    search::{Search, Wanted},
};
use crate::components::{Button, Pager, Paging, Segments, named};

const FACTS_AT_A_TIME: usize = 20;
const MENTIONS_AT_A_TIME: usize = 20;

choices! {
    Filter in "check-filter" {
        All = "all",
        Possible = "possible",
        Unmatched = "unmatched",
    }
}

#[component]
pub fn Facts() -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let filter = RwSignal::new(Filter::All);
    let wanted = RwSignal::new(None::<Wanted>);
    let listed = Memo::new(move |_| {
        let Some(findings) = open.findings.get() else { return Vec::new() };
        let is_listed = |trace: &FactTrace| match filter.get() {
            Filter::All => true,
            Filter::Possible => trace.needs_review(),
            Filter::Unmatched => {
                (findings.messages().next().is_some() && trace.said_standing() == Standing::NotFound)
                    || (findings.matched.has_memory() && trace.kept_standing() == Standing::NotFound)
            }
        };
        (0..findings.traces.len()).filter(|&fact| is_listed(&findings.traces[fact])).collect()
    });
    let paging = Paging::new(FACTS_AT_A_TIME, move || listed.read().len());
    let choose = move |id: String| {
        filter.set(Filter::from_id(&id).unwrap_or(Filter::All));
        paging.rewind();
    };
    view! {
        <section class="panel" aria-label=t!("funnel.each")>
            <div class="row spread">
                <h2>{t!("funnel.each")}</h2>
                <Segments label=t!("study.show") options=named(Filter::ALL) value=Signal::derive(move || filter.get().id().to_owned()) on_choose=choose />
            </div>
            <ul class="ruled traces">
                <For each=move || listed.read().get(paging.range()).unwrap_or_default().to_vec() key=|fact| *fact let:fact><Fact fact wanted /></For>
            </ul>
            <Show when=move || listed.read().is_empty()><p class="note">{t!("check.none-listed")}</p></Show>
            <Pager paging />
            <ByModel />
            <Search wanted />
        </section>
    }
}

#[component]
fn Fact(fact: usize, wanted: RwSignal<Option<Wanted>>) -> impl IntoView {
    let findings = expect_context::<OpenCheck>().findings;
    let about = Memo::new(move |_| {
        let findings = findings.get()?;
        Some((findings.case.template.facts.get(fact)?.text.clone(), findings.case.roles[fact], findings.sharing(fact)))
    });
    let has_talk = move || findings.get().is_some_and(|findings| findings.messages().next().is_some());
    let has_memory = move || findings.get().is_some_and(|findings| findings.matched.has_memory());
    let heading = move || {
        let (text, role, sharing) = about.get()?;
        Some(view! {
            <p>{format!("{}. {}", fact + 1, excerpt(&text, 400))}</p>
            <p class="note">{[role.name(), sharing.name()].join(" · ")}</p>
        })
    };
    view! {
        <li aria-label=t!("check.fact", number = fact + 1)>
            <div class="stack">{heading}</div>
            <Show when=has_talk><Evidence subject=Wanted { fact, in_memory: false } wanted /></Show>
            <Show when=has_memory><Evidence subject=Wanted { fact, in_memory: true } wanted /></Show>
        </li>
    }
}

#[derive(Clone, PartialEq)]
struct Mentions {
    standing: Standing,
    /// The surest first.
    mentions: Vec<Spoken>,
}

#[derive(Clone, PartialEq)]
struct Spoken {
    /// None for the memory.
    speaker: Option<String>,
    mention: Mention,
}

/// What the discussion, or the memory, has of one fact.
#[component]
fn Evidence(subject: Wanted, wanted: RwSignal<Option<Wanted>>) -> impl IntoView {
    let findings = expect_context::<OpenCheck>().findings;
    let shown = RwSignal::new(1);
    let Wanted { fact, in_memory } = subject;
    let heading = if in_memory { t!("check.in-memory") } else { t!("check.in-talk") };
    let found = Memo::new(move |_| {
        let findings = findings.get()?;
        let trace = findings.traces.get(fact)?;
        let (standing, mut mentions) = if in_memory {
            (trace.kept_standing(), Vec::from_iter(trace.kept.clone()))
        } else {
            (trace.said_standing(), trace.said.clone())
        };
        mentions.sort_by_key(|mention| std::cmp::Reverse(mention.standing));
        let with_speaker = |mention: Mention| {
            let speaker = findings.matched.speaker(mention.message).map(str::to_owned);
            Spoken { speaker, mention }
        };
        Some(Mentions { standing, mentions: mentions.into_iter().map(with_speaker).collect() })
    });
    let standing = move || found.read().as_ref().map_or(Standing::NotFound, |found| found.standing);
    let quotes = move || {
        let mentions = found.get().into_iter().flat_map(|found| found.mentions).take(shown.get());
        mentions.map(|Spoken { speaker, mention }| view! { <Quote fact speaker mention /> }).collect_view()
    };
    let hidden = move || found.read().as_ref().map_or(0, |found| found.mentions.len().saturating_sub(shown.get()));
    view! {
        <div class="stack evidence" role="group" aria-label=heading.clone() data-focus=format!("evidence-{fact}-{in_memory}")>
            <div class="row">
                <span class="note">{heading.clone()}</span>
                <span class=move || ["standing ", standing().id()].concat()>{move || standing().name()}</span>
                <Button kind="quiet" on_press=move || wanted.set(Some(subject))>{t!("check.find")}</Button>
            </div>
            {quotes}
            <Show when=move || { hidden() > 0 }>
                <div class="row">
                    <Button kind="quiet" on_press=move || *shown.write() += MENTIONS_AT_A_TIME>{move || t!("check.more-quotes", count = hidden())}</Button>
                </div>
            </Show>
        </div>
    }
}

#[component]
fn Quote(fact: usize, speaker: Option<String>, mention: Mention) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let Mention { message, quote, standing, mark } = mention;
    let text = excerpt(&quote, 300);
    let quote = StoredValue::new(quote);
    let rule = move |states_it: bool| open.rule(fact, message, &quote.read_value(), states_it);
    let source = mark.as_ref().map(|mark| match &mark.model {
        Some(model) => t!("check.by-model", model = model),
        None if mark.states_it => t!("check.you-confirmed"),
        None => t!("check.you-rejected"),
    });
    let buttons = match mark.filter(|mark| mark.model.is_none()) {
        Some(own) => view! { <Button kind="quiet" on_press=move || open.send(CheckEvent::Unmark(own.clone()))>{t!("common.undo")}</Button> }.into_any(),
        None => view! {
            {(standing == Standing::Possible).then(|| view! { <Button on_press=move || rule(true)>{t!("check.confirm")}</Button> })}
            <Button kind="quiet" on_press=move || rule(false)>{t!("check.reject")}</Button>
        }
        .into_any(),
    };
    view! {
        <div class=["quote ", standing.id()].concat()>
            <p>{speaker.map(|name| view! { <b>{excerpt(&name, 40)}": "</b> })}<q>{text}</q>" "<span class="note">{source}</span></p>
            <div class="row">{buttons}</div>
        </div>
    }
}
