//! One call to a model: exactly what was sent, and what came back.

use leptos::{either::EitherOf3, prelude::*};

use crate::{
    llm::call::{Call, Ending, Reply},
    t,
    text::Choice,
};

#[component]
pub fn Exchange(call: Call, result: Option<Result<Reply, String>>) -> impl IntoView {
    let answer = match result {
        None => EitherOf3::A(view! { <p class="note">{t!("exchange.pending")}</p> }),
        Some(Err(why)) => EitherOf3::B(view! { <p class="warning">{why}</p> }),
        Some(Ok(Reply { text, thinking, ending, tokens_in, tokens_out, sent })) => EitherOf3::C(view! {
            {(!thinking.is_empty()).then(|| view! { <Quoted title=t!("exchange.thinking") text=thinking /> })}
            <Quoted title=t!("exchange.reply") text />
            {(ending != Ending::Finished).then(|| view! { <p class="warning">{ending.name()}</p> })}
            <p class="note">{t!("exchange.sent", sent = sent, tokens_in = tokens_in, tokens_out = tokens_out)}</p>
        }),
    };
    view! {
        <Quoted title=t!("exchange.prompt", purpose = call.purpose.name()) text=call.prompt />
        {answer}
    }
}

#[component]
fn Quoted(title: String, text: String) -> impl IntoView {
    view! {
        <h3>{title}</h3>
        <pre tabindex="0">{text}</pre>
    }
}
