//! A free-text memory or a pipeline's talk, with the facts found in it and their quotes. Any match can be corrected.

use std::sync::Arc;

use app::{memories::matched::Matched, t};
use engine::{Stage, Template};
use leptos::prelude::*;
use llm::shorten::excerpt;
use matcher::{Certainty, Match};

use super::saved_corrections::SavedCorrections;
use crate::components::Button;

const QUOTE_CHARACTERS: usize = 300;

#[component]
pub fn OpenedMemory(stage: Stage, matched: Matched, template: Arc<Template>) -> impl IntoView {
    let found = |fact: usize| matched.found.matches.iter().find(|found| found.fact == fact).cloned();
    let mut facts: Vec<usize> = (0..template.facts.len()).collect();
    facts.sort_by_key(|&fact| found(fact).is_none());
    let row = |fact: usize| view! { <FactRow stage memory=matched.text.clone() fact=template.facts[fact].text.clone() found=found(fact) /> };
    let unsupported = |claim: &String| {
        view! { <li><span class="standing possible">{t!("own.no-such-fact")}</span>" "<q>{excerpt(claim, QUOTE_CHARACTERS)}</q></li> }
    };
    view! {
        <pre tabindex="0">{matched.text.to_string()}</pre>
        <ul class="ruled">
            {matched.unsupported.iter().map(unsupported).collect_view()}
            {facts.into_iter().map(row).collect_view()}
        </ul>
    }
}

#[component]
fn FactRow(stage: Stage, memory: Arc<str>, fact: String, found: Option<Match>) -> impl IntoView {
    let corrections = expect_context::<SavedCorrections>();
    let certainty = found.as_ref().map(|found| found.certainty);
    let is_confident = found.as_ref().is_some_and(Match::is_confident);
    let texts = StoredValue::new((memory, fact.clone()));
    let ruling = Memo::new(move |_| texts.with_value(|(memory, fact)| corrections.all.read().get(memory, fact)));
    let rule =
        move |is_stated: Option<bool>| texts.with_value(|(memory, fact)| corrections.set(memory, fact, is_stated));
    let standing = move || {
        let (class, name) = match (ruling.get(), certainty) {
            (Some(true), _) => ("standing stated", t!("check.you-confirmed")),
            (Some(false), _) => ("standing not-found", t!("check.you-rejected")),
            (None, None) => ("standing not-found", t!("standing.not-found")),
            (None, Some(Certainty::Doubtful)) => ("standing possible", t!("own.doubtful")),
            (None, Some(Certainty::Possible)) => ("standing possible", t!("standing.possible")),
            (None, Some(_)) => ("standing stated", t!("standing.stated")),
        };
        view! { <span class=class>{name}</span> }
    };
    let count_it = move || if stage == Stage::Said { t!("own.says-it") } else { t!("own.keeps-it") };
    let buttons = move || {
        view! {
            {(!is_confident).then(|| view! { <Button kind="quiet" on_press=move || rule(Some(true))>{count_it()}</Button> })}
            {certainty.map(|_| view! { <Button kind="quiet" on_press=move || rule(Some(false))>{t!("check.reject")}</Button> })}
        }
    };
    let quote = found.map(|found| view! { " "<q>{excerpt(&found.quote, QUOTE_CHARACTERS)}</q> });
    view! {
        <li class="kept-fact" data-focus=fact.clone()>
            <div>
                <p>{fact.clone()}</p>
                <p class="note">{standing}{quote}</p>
            </div>
            <div class="row">
                <Show when=move || ruling.get().is_some() fallback=buttons>
                    <Button kind="quiet" on_press=move || rule(None)>{t!("common.undo")}</Button>
                </Show>
            </div>
        </li>
    }
}
