//! The message catalogue. Every word of the interface comes from `public/locales/`, through [`t!`](crate::t).

use std::cell::RefCell;

use engine::Choice;

use super::{
    catalogue::Catalogue,
    language::{LANGUAGES, Language},
};

const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/english.txt"));

thread_local! {
    static CATALOGUE: RefCell<Catalogue> = RefCell::new(Catalogue::parse(ENGLISH, &LANGUAGES[0]));
}

pub fn language() -> &'static Language {
    CATALOGUE.with_borrow(|catalogue| catalogue.language)
}

/// Changes the language. `source` is its messages from `public/locales/`; English needs none.
pub fn switch_to(language: &'static Language, source: &'static str) {
    CATALOGUE.set(Catalogue::parse(ENGLISH, language));
    extend(source);
}

/// Adds messages that are fetched on demand, such as the lesson's.
pub fn extend(source: &'static str) {
    CATALOGUE.with_borrow_mut(|catalogue| catalogue.extend(source));
}

/// The message under `key`, with its placeholders filled: `t!("board.agent", number = 3)`.
#[macro_export]
macro_rules! t {
    ($key:literal) => { $crate::shared::text::plain($key) };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::shared::text::filled($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),+])
    };
}

#[inline(never)]
pub fn plain(key: &str) -> String {
    filled(key, &[])
}

#[inline(never)]
pub fn filled(key: &str, arguments: &[(&str, &dyn std::fmt::Display)]) -> String {
    CATALOGUE.with_borrow(|catalogue| catalogue.message(key, arguments))
}

/// The message for one member of a family, such as `member("policy", "rarest")`.
pub fn member(family: &str, id: &str) -> String {
    plain(&[family, ".", id].concat())
}

/// "A", "A and B", "A, B and C".
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => t!("list.and", rest = rest.join(", "), last = last),
    }
}

/// The words for a [`Choice`].
pub trait Named: Choice {
    fn name(self) -> String {
        self.proper_name().map_or_else(|| member(Self::FAMILY, self.id()), str::to_owned)
    }

    /// A one-line explanation.
    fn hint(self) -> String {
        member(Self::FAMILY, &[self.id(), ".hint"].concat())
    }
}

impl<C: Choice> Named for C {}

/// An error from a crate that has no words of its own.
pub trait Sentence {
    fn sentence(&self) -> String;
}
