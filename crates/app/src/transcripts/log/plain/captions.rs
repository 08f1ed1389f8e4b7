//! WebVTT captions, as meeting tools save them.

use super::labels::labels;
use crate::transcripts::log::entries::Entries;

pub(super) enum Captions {
    /// Its cues name their speakers with `<v Ann>`.
    Voiced(Entries),
    /// Its cues are plain text, here with a line for each turn.
    Labelled(String),
}

/// None for any other text.
pub(super) fn read(text: &str) -> Option<Captions> {
    let cues = cues(text.strip_prefix("WEBVTT")?);
    let is_voiced = cues.iter().any(|cue| cue.contains("<v ") || cue.contains("<v."));
    let mut turns: Vec<(String, String)> = Vec::new();
    for (speaker, text) in cues.iter().flat_map(|cue| if is_voiced { voices(cue) } else { vec![labelled(cue)] }) {
        // A cue ends where the screen is full, and not where a sentence does.
        match turns.last_mut() {
            _ if text.is_empty() => {}
            Some((last, said)) if speaker.is_empty() || *last == speaker => said.extend([" ", &text]),
            _ => turns.push((speaker, text)),
        }
    }
    if is_voiced {
        let mut entries = Entries::default();
        turns.iter().for_each(|(speaker, text)| entries.add(None, speaker, text));
        return Some(Captions::Voiced(entries));
    }
    let line = |(speaker, text): (String, String)| if speaker.is_empty() { text } else { format!("{speaker}: {text}") };
    Some(Captions::Labelled(turns.into_iter().map(line).collect::<Vec<_>>().join("\n")))
}

/// Each cue's text, on one line. Teams puts a blank line between the times and the text.
fn cues(text: &str) -> Vec<String> {
    let mut cues: Vec<Vec<&str>> = Vec::new();
    let mut is_in_cue = false;
    for line in text.lines().map(str::trim) {
        match cues.last_mut() {
            _ if line.contains("-->") => {
                cues.push(Vec::new());
                is_in_cue = true;
            }
            Some(cue) if line.is_empty() => is_in_cue = cue.is_empty(),
            Some(cue) if is_in_cue => cue.push(line),
            _ => {}
        }
    }
    cues.iter().map(|lines| lines.join(" ")).collect()
}

fn voices(cue: &str) -> Vec<(String, String)> {
    let voice = |(position, part): (usize, &str)| match part.split_once('>').filter(|_| position > 0) {
        // A class may come first, as in `<v.loud Ann>`.
        Some((tag, text)) => (tag.split_once(' ').map(|(_, name)| plain(name)).unwrap_or_default(), plain(text)),
        None => (String::new(), plain(part)),
    };
    cue.split("<v").enumerate().map(voice).collect()
}

fn labelled(cue: &str) -> (String, String) {
    let text = plain(cue);
    match labels(&text).first().filter(|label| !label.text.is_empty()) {
        Some(label) => (label.name.to_owned(), label.text.to_owned()),
        None => (String::new(), text),
    }
}

fn plain(text: &str) -> String {
    let mut parts = text.split('<');
    let first = parts.next();
    let untagged: String =
        first.into_iter().chain(parts.map(|part| part.split_once('>').map_or(part, |(_, after)| after))).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(untagged.trim().to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}
