//! The formats of data that are known by their own marks. Each reader gives none for what is not wholly its own.

mod chat;
mod frameworks;
mod lists;
mod spans;

use serde_json::Value;

use super::entries::Entries;

pub(super) fn read(data: &Value) -> Option<Result<Entries, String>> {
    let readers = [
        frameworks::adk,
        frameworks::ag2,
        frameworks::autogen,
        frameworks::claude_code,
        frameworks::crewai_log_file,
        frameworks::crewai_output,
        chat::inspect,
        chat::langchain,
        chat::share_gpt,
        chat::messages,
        chat::speakers_and_texts,
    ];
    spans::read(data).or_else(|| readers.iter().find_map(|read| read(data)).map(Ok))
}
