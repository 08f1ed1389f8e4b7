//! Reads `key = text` lines and fills their placeholders.

use std::{collections::BTreeMap, fmt::Display};

use super::language::Language;

pub(crate) struct Catalogue {
    messages: BTreeMap<&'static str, &'static str>,
    pub language: &'static Language,
}

impl Catalogue {
    pub(crate) fn parse(source: &'static str, language: &'static Language) -> Self {
        let mut catalogue = Self { messages: BTreeMap::new(), language };
        catalogue.extend(source);
        catalogue
    }

    pub(crate) fn extend(&mut self, source: &'static str) {
        for (key, text) in
            source.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
        {
            self.messages.insert(key, text);
        }
    }

    /// `{name}` is an argument, and `{name|fact|facts}` the plural form that its value takes.
    /// Arguments are inserted in one pass, so braces in a user's text stay as they are.
    pub(crate) fn message(&self, key: &str, arguments: &[(&str, &dyn Display)]) -> String {
        let Some(mut rest) = self.messages.get(key).copied() else { return key.to_owned() };
        let mut message = String::new();
        while let Some((before, (placeholder, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            let mut parts = placeholder.split('|');
            let name = parts.next();
            let argument = arguments.iter().find(|(known, _)| Some(*known) == name);
            let value = argument.map(|(_, value)| value.to_string()).unwrap_or_default();
            let count = value
                .bytes()
                .filter(u8::is_ascii_digit)
                .fold(0_u64, |count, digit| count.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')));
            message += before;
            message += parts.nth((self.language.plural_form)(count)).unwrap_or(&value);
            rest = after;
        }
        message + rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_arguments_and_plurals_but_not_braces_inside_them() {
        let catalogue = Catalogue::parse("kept = {who} kept {n} {n|fact|facts}.", Language::of("en").unwrap());
        assert_eq!(catalogue.message("kept", &[("who", &"{n}"), ("n", &1)]), "{n} kept 1 fact.");
        assert_eq!(catalogue.message("kept", &[("who", &"A"), ("n", &"1,001")]), "A kept 1,001 facts.");
    }

    #[test]
    fn russian_has_three_plural_forms() {
        let catalogue = Catalogue::parse("n = {n|факт|факта|фактов}", Language::of("ru-RU").unwrap());
        let forms = [0, 1, 2, 5, 11, 12, 21, 24, 111].map(|count| catalogue.message("n", &[("n", &count)]));
        assert_eq!(forms, ["фактов", "факт", "факта", "фактов", "фактов", "фактов", "факт", "факта", "фактов"]);
    }
}
