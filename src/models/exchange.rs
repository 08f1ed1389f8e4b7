//! One call to a model: exactly what was sent, and what came back.

use app::{models::Advice, runs::Exchange, shared::text::Named, t};
use leptos::prelude::*;
use llm::{Ending, Provider, Reply};

#[component]
pub fn PromptAndReply(exchange: Exchange) -> impl IntoView {
    let Exchange { purpose, prompt, replies, failure, .. } = exchange;
    let is_pending = replies.is_empty() && failure.is_none();
    view! {
        <Quoted title=t!("exchange.prompt", purpose = purpose.name()) text=prompt.unwrap_or_else(|| t!("exchange.reworded")) />
        {replies.into_iter().map(|reply| view! { <OneReply reply /> }).collect_view()}
        {failure.map(|failure| view! { <p class="warning">{failure.advice(Provider::CUSTOM)}</p> })}
        {is_pending.then(|| view! { <p class="note">{t!("exchange.pending")}</p> })}
    }
}

#[component]
fn OneReply(reply: Reply) -> impl IntoView {
    let Reply { text, thinking, ending, tokens_in, tokens_out, sent, .. } = reply;
    view! {
        {(!thinking.is_empty()).then(|| view! { <Quoted title=t!("exchange.thinking") text=thinking /> })}
        <Quoted title=t!("exchange.reply") text />
        {(ending != Ending::Finished).then(|| view! { <p class="warning">{ending.name()}</p> })}
        <p class="note">{t!("exchange.sent", sent = sent, tokens_in = tokens_in, tokens_out = tokens_out)}</p>
    }
}

#[component]
fn Quoted(title: String, text: String) -> impl IntoView {
    view! {
        <h3>{title}</h3>
        <pre tabindex="0">{text}</pre>
    }
}
