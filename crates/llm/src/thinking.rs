//! Separates what a model says from what it thinks first. All reading of a model's text starts here.

use std::{cmp::Reverse, collections::BTreeMap};

use serde_json::value::RawValue;

/// What opens and what closes a stretch of thinking, in lower case.
const MARKS: [(&str, &str); 19] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<thoughts>", "</thoughts>"),
    ("<reasoning>", "</reasoning>"),
    ("<reflection>", "</reflection>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<analysis>", "</analysis>"),
    ("<seed:think>", "</seed:think>"),
    ("[think]", "[/think]"),
    ("[thinking]", "[/thinking]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|start_thinking|>", "<|end_thinking|>"),
    ("<|channel>thought", "<channel|>"),
    // In the harmony format, only the final channel is speech.
    ("<|channel|>analysis", HARMONY_FINAL),
    ("<|channel|>commentary", HARMONY_FINAL),
    // The same, from a server that drops the special tokens.
    ("assistantanalysis", "assistantfinal"),
    // As `ollama run` prints it.
    ("thinking...\n", "...done thinking."),
];
const HARMONY_FINAL: &str = "<|channel|>final<|message|>";

/// The types of content block, and the fields of a message, in which APIs give thinking.
const THINKING_BLOCKS: [&str; 3] = ["\"thinking\"", "\"reasoning\"", "\"redacted_thinking\""];
const THINKING_FIELDS: [&str; 2] = ["reasoning_content", "reasoning_details"];
/// These are thinking where one of the next stands beside them. By themselves, they may be all that a memory says.
const DRAFT_FIELDS: [&str; 5] = ["reasoning", "thinking", "thought", "thoughts", "scratchpad"];
const FINAL_FIELDS: [&str; 6] = ["summary", "memory", "content", "text", "facts", "response"];
/// Blocks lie in a message, in a list, in a response.
const DEEPEST_BLOCK: usize = 6;

/// What some models put round their speech.
const WRAPPERS: [(&str, &str); 5] = [
    ("<answer>", "</answer>"),
    ("<response>", "</response>"),
    ("<|begin_of_solution|>", "<|end_of_solution|>"),
    ("<|START_RESPONSE|>", "<|END_RESPONSE|>"),
    ("<|start|>assistant", "<|return|>"),
];

/// All that a text says aloud.
pub fn speech(text: &str) -> String {
    Parts::of(text).spoken.join("\n")
}

/// A stored text without its thinking, whether that is between marks or in a block of JSON. Any other is unchanged.
pub fn without_thought(text: &str) -> String {
    let mut rest = text.to_owned();
    let mut blocks = thinking_blocks(text, DEEPEST_BLOCK);
    // By place and from the end, since another field may have the same words.
    blocks.sort_by_key(|block| Reverse(block.as_ptr().addr()));
    for block in blocks {
        let start = block.as_ptr().addr() - text.as_ptr().addr();
        rest.replace_range(start..start + block.len(), "null");
    }
    if has_thought(&rest) { speech(&rest) } else { rest }
}

/// They are slices of the JSON, so that the rest can keep its order.
fn thinking_blocks(json: &str, depth: usize) -> Vec<&str> {
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json) {
        return items.into_iter().flat_map(|item| thinking_blocks(item.get(), depth)).collect();
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
    if fields.get("type").is_some_and(|kind| THINKING_BLOCKS.contains(&kind.get())) {
        return vec![json];
    }
    let mut blocks = Vec::new();
    let has_final = FINAL_FIELDS.iter().any(|name| fields.contains_key(*name));
    for (name, value) in fields {
        let is_thinking =
            THINKING_FIELDS.contains(&name.as_str()) || (has_final && DRAFT_FIELDS.contains(&name.as_str()));
        if is_thinking && value.get().contains(' ') {
            blocks.push(value.get());
        } else {
            blocks.extend(thinking_blocks(value.get(), depth));
        }
    }
    blocks
}

pub fn has_thought(text: &str) -> bool {
    Parts::of(text).has_thought
}

/// All that a text does not say aloud, without its marks.
pub fn thoughts(text: &str) -> String {
    Parts::of(text).thoughts.join("\n")
}

pub fn is_unfinished(text: &str) -> bool {
    Parts::of(text).is_unfinished
}

/// What a text says after its last thought, or nothing if that thought never ended.
pub fn last_words(text: &str) -> &str {
    let parts = Parts::of(text);
    if parts.is_unfinished { "" } else { parts.spoken.last().copied().unwrap_or_default() }
}

/// The start and the length of a text's first thought, if it ends.
pub fn next_thought(text: &str) -> Option<(usize, usize)> {
    let after = |position: &usize| next_candidate(text.as_bytes(), position + 1);
    let mut candidates = std::iter::successors(next_candidate(text.as_bytes(), 0), after);
    let start = candidates.find(|&position| opens_thought(&text.as_bytes()[position..]))?;
    Some((start, thought_at_start(&text[start..])?))
}

fn opens_thought(bytes: &[u8]) -> bool {
    MARKS.iter().any(|(open, _)| begins_with(bytes, open))
}

/// The length of the finished thought that a text begins with.
fn thought_at_start(text: &str) -> Option<usize> {
    let (_, close) = MARKS.iter().find(|(open, _)| begins_with(text.as_bytes(), open))?;
    find(text, close).map(|position| position + close.len())
}

#[derive(Default)]
struct Parts<'a> {
    spoken: Vec<&'a str>,
    thoughts: Vec<&'a str>,
    has_thought: bool,
    is_unfinished: bool,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let mut parts = Self::default();
        let mut start = 0;
        let mut position = 0;
        while let Some(candidate) = next_candidate(text.as_bytes(), position) {
            position = candidate;
            let rest = &text.as_bytes()[position..];
            if let Some((_, close)) = MARKS.iter().find(|(_, close)| begins_with(rest, close)) {
                // A chat template may open the thinking itself, so that only its end is in the reply.
                parts.thoughts.append(&mut parts.spoken);
                parts.thoughts.push(&text[start..position]);
                parts.has_thought = true;
                position += close.len();
                start = position;
            } else if let Some((open, close)) = MARKS.iter().find(|(open, _)| begins_with(rest, open)) {
                parts.add(&text[start..position]);
                parts.has_thought = true;
                let Some(length) = thought_at_start(&text[position..]) else {
                    parts.thoughts.push(&text[position + open.len()..]);
                    return Self { is_unfinished: true, ..parts };
                };
                parts.thoughts.extend(text.get(position + open.len()..position + length - close.len()));
                position += length;
                start = position;
            } else {
                position += 1;
            }
        }
        parts.add(&text[start..]);
        parts
    }

    fn add(&mut self, text: &'a str) {
        let wrappers = if text.contains('<') { &WRAPPERS[..] } else { &[] };
        let text = text.trim();
        let unwrapped = wrappers.iter().fold(text.strip_suffix("<|end|>").unwrap_or(text), |text, (open, close)| {
            let inside = text.strip_prefix(open).unwrap_or(text);
            inside.strip_suffix(close).filter(|inside| !inside.contains(open)).unwrap_or(inside).trim()
        });
        if !unwrapped.is_empty() {
            self.spoken.push(unwrapped);
        }
    }
}

/// Where a mark could next begin. Written out, since a large run has millions of bytes of replies and hardly a mark.
fn next_candidate(bytes: &[u8], mut position: usize) -> Option<usize> {
    while position + 2 < bytes.len() {
        match (bytes[position], bytes[position + 1], bytes[position + 2]) {
            (b'<' | b'[', ..) | (0xe2, 0x97, _) | (b'a', b's', b's') | (b'.', b'.', b'.') => return Some(position),
            (b'T', b'h', b'i') if position == 0 => return Some(position),
            _ => position += 1,
        }
    }
    None
}

fn begins_with(bytes: &[u8], mark: &str) -> bool {
    bytes.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
}

fn find(text: &str, mark: &str) -> Option<usize> {
    (0..text.len()).find(|&position| begins_with(&text.as_bytes()[position..], mark))
}
