//! The message catalogue. Every word of the interface comes from `public/locales/`, through [`t!`](crate::t).

mod catalogue;
pub mod number;

use std::cell::RefCell;

use catalogue::Catalogue;

/// A language of the interface.
#[derive(Debug)]
pub struct Language {
    pub code: &'static str,
    /// Its name in itself.
    pub name: &'static str,
    /// Which of a message's plural forms a count takes.
    plural_form: fn(u64) -> usize,
    thousands: &'static str,
    decimal: &'static str,
}

/// The first is built in. Each other has its files under `public/`.
pub const LANGUAGES: &[Language] = &[
    Language { code: "en", name: "English", plural_form: one_or_other, thousands: ",", decimal: "." },
    Language { code: "ru", name: "Русский", plural_form: one_few_or_many, thousands: "\u{a0}", decimal: "," },
];

impl Language {
    /// The language of a tag such as "ru" or "ru-RU".
    pub fn of(tag: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| tag.split('-').next() == Some(language.code))
    }
}

fn one_or_other(count: u64) -> usize {
    usize::from(count != 1)
}

fn one_few_or_many(count: u64) -> usize {
    match (count % 10, count % 100) {
        (_, 11..=14) => 2,
        (1, _) => 0,
        (2..=4, _) => 1,
        _ => 2,
    }
}

const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/english.txt"));

thread_local! {
    static CATALOGUE: RefCell<Catalogue> = RefCell::new(Catalogue::parse(ENGLISH, &LANGUAGES[0]));
}

pub fn language() -> &'static Language {
    CATALOGUE.with_borrow(|catalogue| catalogue.language)
}

/// Changes the language. `source` is its file in `public/locales/`; English needs none.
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
    ($key:literal) => { $crate::text::plain($key) };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::text::filled($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),+])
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

/// The start of a text of unknown length, fit to quote in a message.
pub fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text.to_owned(),
    }
}

/// One of a fixed set of values, with an id for links and files and a name for people.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [Self];
    /// The family of its names in the catalogue.
    const FAMILY: &'static str;

    fn id(self) -> &'static str;

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.id() == id)
    }

    fn name(self) -> String {
        member(Self::FAMILY, self.id())
    }

    /// A one-line explanation.
    fn hint(self) -> String {
        member(Self::FAMILY, &[self.id(), ".hint"].concat())
    }
}

/// Declares an enum that is a [`Choice`].
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident in $family:literal { $($(#[$variant_doc:meta])* $variant:ident = $id:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $crate::text::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const FAMILY: &'static str = $family;

            fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)+ }
            }
        }
    };
}
