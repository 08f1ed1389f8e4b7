//! Finds the sentence that states a fact, where the matcher did not.

use app::t;
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open::OpenCheck;
use crate::{
    browser::page,
    components::{Button, Dialog, Pager, Paging, TextField},
};

const SENTENCES_AT_A_TIME: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub fact: usize,
    pub in_memory: bool,
}

#[derive(Clone, PartialEq)]
struct FoundSentence {
    /// A position in the log, or none for the memory.
    message: Option<usize>,
    speaker: Option<String>,
    sentence: String,
}

#[component]
pub fn Search(wanted: RwSignal<Option<Wanted>>) -> impl IntoView {
    view! {
        <Dialog title=t!("check.find-title") is_open=Signal::derive(move || wanted.get().is_some()) on_close=move || wanted.set(None)>
            {wanted.get_untracked().map(|subject| view! { <Sentences subject on_done=move || wanted.set(None) /> })}
        </Dialog>
    }
}

#[component]
fn Sentences(subject: Wanted, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let search = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let Some(findings) = open.findings.get() else { return Vec::new() };
        let owned = |(message, sentence): (Option<usize>, &str)| {
            let speaker = findings.matched.speaker(message).map(str::to_owned);
            FoundSentence { message, speaker, sentence: sentence.to_owned() }
        };
        findings.search(subject.in_memory, &search.get()).map(owned).collect()
    });
    let paging = Paging::new(SENTENCES_AT_A_TIME, move || found.read().len());
    let commit = move |typed: String| {
        search.set(typed);
        paging.rewind();
        Ok(())
    };
    let row = move |FoundSentence { message, speaker, sentence }| {
        let text = speaker.into_iter().chain([excerpt(&sentence, 300)]).collect::<Vec<_>>().join(": ");
        let choose = move || {
            open.rule(subject.fact, message, &sentence, true);
            on_done.run(());
        };
        view! { <li><Button kind="quiet sentence" on_press=choose>{text}</Button></li> }
    };
    let fact = move || Some(open.findings.get()?.case.template.facts.get(subject.fact)?.text.clone());
    page::focus_soon(".sentences input".to_owned());
    view! {
        <div class="stack sentences">
            <p class="strong">{fact}</p>
            <TextField label=t!("check.search") value=search commit />
            <ul class="ruled">{move || found.read().get(paging.range()).unwrap_or_default().iter().cloned().map(row).collect_view()}</ul>
            <Show when=move || found.read().is_empty()><p class="note">{t!("check.no-sentence")}</p></Show>
            <Pager paging />
        </div>
    }
}
