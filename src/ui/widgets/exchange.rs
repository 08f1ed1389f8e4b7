//! One call to a model: exactly what was sent, and what came back.

use crate::{
    llm::call::{Call, Ending, Reply},
    ui::prelude::*,
};

pub fn exchange(call: &Call, result: Option<&Result<Reply, String>>) -> AnyView {
    let mut parts =
        vec![subheading(t!("exchange.prompt", purpose = call.purpose.name())), verbatim(call.prompt.clone())];
    match result {
        None => parts.push(note(t!("exchange.pending"))),
        Some(Err(why)) => parts.push(warning(why.clone())),
        Some(Ok(reply)) => {
            if !reply.thinking.is_empty() {
                parts.extend([subheading(t!("exchange.thinking")), verbatim(reply.thinking.clone())]);
            }
            parts.extend([subheading(t!("exchange.reply")), verbatim(reply.text.clone())]);
            parts.extend((reply.ending != Ending::Finished).then(|| warning(reply.ending.name())));
            parts.push(note(t!(
                "exchange.sent",
                sent = reply.sent,
                tokens_in = reply.tokens_in,
                tokens_out = reply.tokens_out
            )));
        }
    }
    all(parts)
}
