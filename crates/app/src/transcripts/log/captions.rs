//! WebVTT captions, as meeting tools save them.

use super::{messages::Log, script::spoken};

/// None for any other text.
pub(crate) fn read(text: &str) -> Option<Log> {
    let mut turns: Vec<(Option<String>, String)> = Vec::new();
    for teacher_state in text.strip_prefix("WEBVTT")?.split("\n\n") {
        let lines: Vec<&str> = teacher_state.lines().skip_while(|line| !line.contains("-->")).skip(1).collect();
        for (position, part) in lines.join(" ").split("<v").enumerate() {
            let voiced = part.split_once('>').filter(|_| position > 0);
            let text = plain(voiced.map_or(part, |(_, text)| text));
            let (speaker, text) = match voiced {
                // A class may come first, as in `<v.loud Ann>`.
                Some((voice, _)) => (voice.split_once(' ').map(|(_, name)| plain(name)), text.as_str()),
                None => spoken(&text).map_or((None, text.as_str()), |(name, text)| (Some(name.to_owned()), text)),
            };
            // A cue ends where the screen is full, and not where a sentence does.
            match turns.last_mut() {
                _ if text.is_empty() => {}
                Some((last, said)) if speaker.is_none() || *last == speaker => said.extend([" ", text]),
                _ => turns.push((speaker, text.to_owned())),
            }
        }
    }
    let mut log = Log::default();
    turns.iter().for_each(|(speaker, text)| log.add(speaker.as_deref(), text));
    Some(log)
}

fn plain(text: &str) -> String {
    let mut parts = text.split('<');
    let first = parts.next();
    let untagged: String =
        first.into_iter().chain(parts.map(|part| part.split_once('>').map_or(part, |(_, after)| after))).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(untagged.trim().to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}
