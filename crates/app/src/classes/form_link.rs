//! The pre-filled link of a teacher's own form, which a phone opens with its code filled in.

use percent_encoding::percent_decode_str;

use crate::t;

/// What the teacher types as the pre-filled answer.
pub const FORM_WORD: &str = "CODE";
const MAX_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormLink {
    /// Students are told where their code goes.
    pub host: String,
    before_word: String,
    after_word: String,
}

impl FormLink {
    pub fn read(typed: &str) -> Result<Self, String> {
        let link = typed.trim();
        let host = host(link).filter(|_| link.len() <= MAX_BYTES).ok_or_else(|| t!("form.not-https"))?;
        let mut words = Vec::new();
        let mut start = link.find('?').map_or(link.len(), |mark| mark + 1);
        for pair in link[start..].split(['&', '#']) {
            if let Some((key, value)) = pair.split_once('=').filter(|(_, value)| is_word(value)) {
                let value_start = start + key.len() + 1;
                words.push(value_start..value_start + value.len());
            }
            start += pair.len() + 1;
        }
        match &words[..] {
            [word] => Ok(Self {
                host: host.to_owned(),
                before_word: link[..word.start].to_owned(),
                after_word: link[word.end..].to_owned(),
            }),
            [] => Err(t!("form.no-word", word = FORM_WORD)),
            _ => Err(t!("form.many-words", word = FORM_WORD)),
        }
    }

    pub fn with_code(&self, code: &str) -> String {
        [&self.before_word, code, &self.after_word].concat()
    }
}

/// Only a plain name is taken, so that the host which students are shown is the one that their browser opens.
fn host(link: &str) -> Option<&str> {
    let (scheme, rest) = link.split_once("://")?;
    let host = rest.split(['/', '?']).next()?;
    let name = host.split(':').next()?;
    let is_plain =
        !name.is_empty() && host.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-:".contains(letter));
    let is_private = scheme == "https" || (scheme == "http" && ["localhost", "127.0.0.1"].contains(&name));
    (is_plain && is_private && !link.contains(char::is_whitespace)).then_some(host)
}

fn is_word(value: &str) -> bool {
    percent_decode_str(value).decode_utf8_lossy().trim_matches([' ', '+']).eq_ignore_ascii_case(FORM_WORD)
}
