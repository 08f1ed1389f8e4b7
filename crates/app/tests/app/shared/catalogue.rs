//! The catalogues are in step with each other and with the code.

use std::collections::{BTreeMap, BTreeSet};

use app::{
    shared::text::{self, LANGUAGES, Named},
    templates::builtin::DOMAINS,
};
use engine::{Choice, Policy, tokens::Basis};
use llm::{Provider, live::Talk};
use study::ContrastKind;
use testing::{files, read};

fn catalogue(code: &str) -> String {
    files(&format!("public/locales/{code}"), ".txt").into_iter().map(|(_, text)| text).collect()
}

fn lesson(code: &str) -> String {
    read(&format!("public/lessons/{code}.txt"))
}

/// Each key's placeholders, split at their bars.
fn messages(text: &str) -> BTreeMap<String, Vec<Vec<String>>> {
    let mut messages = BTreeMap::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (key, text) = line.split_once(" = ").unwrap_or_else(|| panic!("{line}"));
        let placeholders =
            text.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0.split('|').map(str::to_owned).collect());
        assert!(messages.insert(key.to_owned(), placeholders.collect()).is_none(), "{key} is there twice");
    }
    messages
}

fn names(placeholders: &[Vec<String>]) -> BTreeSet<&str> {
    placeholders.iter().map(|parts| parts[0].as_str()).collect()
}

#[test]
fn every_language_has_every_message_with_its_placeholders_and_plural_forms() {
    for (text_of, language) in
        [catalogue, lesson].into_iter().flat_map(|text_of| LANGUAGES.iter().map(move |language| (text_of, language)))
    {
        let english = messages(&text_of("en"));
        let own = messages(&text_of(language.code));
        assert_eq!(own.keys().collect::<Vec<_>>(), english.keys().collect::<Vec<_>>());
        text::switch_to(language, "form = {n|0|1|2|3|4|5}");
        let forms = (0..200).map(|count| text::filled("form", &[("n", &count)])).collect::<BTreeSet<_>>().len();
        for (key, placeholders) in &own {
            assert_eq!(names(placeholders), names(&english[key]), "{key} in {}", language.code);
            assert!(
                placeholders.iter().all(|parts| parts.len() == 1 || parts.len() == 1 + forms),
                "{key} in {}",
                language.code
            );
        }
    }
}

fn sources() -> Vec<(String, String)> {
    let mut sources = files("crates", ".rs");
    sources.retain(|(path, _)| path.contains("/src/"));
    [sources, files("src", ".rs")].concat()
}

/// The names given to a `t!` call, from just after its key.
fn arguments(rest: &str) -> BTreeSet<String> {
    let mut depth = 0;
    let mut outer = String::new();
    for character in rest.chars() {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        match depth {
            ..0 => break,
            0 => outer.push(character),
            _ => {}
        }
    }
    outer.split(',').filter_map(|part| Some(part.split_once(" =")?.0.trim().to_owned())).collect()
}

#[test]
fn the_code_and_the_catalogue_name_the_same_messages() {
    let english = messages(&catalogue("en"));
    let source: String =
        sources().iter().flat_map(|(_, text)| text.lines()).filter(|line| !line.trim().starts_with("//")).collect();
    let mut used = BTreeSet::new();
    for (position, _) in
        source.match_indices("t!(").filter(|(position, _)| !source[..*position].ends_with(char::is_alphanumeric))
    {
        let (key, rest) = source[position + 3..].trim_start().strip_prefix('"').unwrap().split_once('"').unwrap();
        let placeholders = english.get(key).unwrap_or_else(|| panic!("no message {key}"));
        assert!(names(placeholders).into_iter().eq(arguments(rest).iter().map(String::as_str)), "{key}");
        used.insert(key.to_owned());
    }
    // The members of a family are looked up by id.
    for declaration in source.split(" in \"").skip(1) {
        let Some((family, members)) = declaration.split_once("\" {").filter(|(family, _)| !family.contains(' ')) else {
            continue;
        };
        for id in members.split('}').next().unwrap().split('"').skip(1).step_by(2).filter(|_| family != "layout") {
            assert!(english.contains_key(&format!("{family}.{id}")), "no message {family}.{id}");
            used.insert(format!("{family}.{id}"));
        }
    }
    let is_by_id = |key: &str| {
        key.ends_with(".hint")
            || ["policy.", "provider.", "domain.", "plan.", "unread-file.", "catalogue.", "case.", "student-ask."]
                .iter()
                .any(|family| key.starts_with(family))
    };
    assert_eq!(
        english.keys().filter(|key| !used.contains(*key) && !is_by_id(key)).collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}

#[test]
fn every_choice_that_is_explained_has_its_explanation() {
    fn check<C: Choice>() {
        assert!(
            C::ALL.iter().all(|choice| !choice.hint().ends_with(".hint") && !choice.name().starts_with(C::FAMILY)),
            "{}",
            C::FAMILY
        );
    }
    [check::<Policy>, check::<Basis>, check::<Provider>, check::<ContrastKind>, check::<Talk>]
        .iter()
        .for_each(|check| check());
    assert!(DOMAINS.iter().all(|domain| !text::member("domain", domain).contains('.')));
}

/// The code whose messages must be there before anything has loaded on demand.
const FIRST_LOAD: &[&str] = &[
    "src/components/",
    "src/models/connected.rs",
    "src/models/mod.rs",
    "src/play/arrange.rs",
    "src/play/board/",
    "src/play/decision/",
    "src/play/editor/mod.rs",
    "src/play/explore/mod.rs",
    "src/play/heading.rs",
    "src/play/local_model/mod.rs",
    "src/play/memory/",
    "src/play/mod.rs",
    "src/play/model/mod.rs",
    "src/play/own_decision/mod.rs",
    "src/play/story.rs",
    "src/play/talk.rs",
    "src/shared/",
    "src/shell/",
    "src/templates/all_templates.rs",
    "src/templates/picker.rs",
    "crates/app/src/play/names.rs",
    "crates/app/src/play/play_link.rs",
    "crates/app/src/play/story.rs",
    "crates/app/src/play/verdict.rs",
    "crates/app/src/shared/links/fragment.rs",
    "crates/app/src/shared/links/settings_link.rs",
    "crates/app/src/shared/storage/store.rs",
    "crates/app/src/shared/text/",
    "crates/app/src/templates/problems.rs",
];

/// Components that only Class and the lesson use, and the code that asks whether the rest is here.
const LATER: &[&str] = &["src/shared/language.rs", "src/components/not_counted.rs", "src/components/slides/"];

#[test]
fn the_first_load_has_every_message_that_it_can_show() {
    let later = catalogue("en").replace(&read("public/locales/en/first-load.txt"), "");
    let sources = sources();
    assert!(FIRST_LOAD.iter().all(|part| sources.iter().any(|(path, _)| path.starts_with(part))));
    let is_among = |parts: &[&str], path: &str| parts.iter().any(|part| path.starts_with(part));
    let is_first = |path: &str| is_among(FIRST_LOAD, path) && !is_among(LATER, path);
    let first: String = sources.iter().filter(|(path, _)| is_first(path)).map(|(_, text)| text.as_str()).collect();
    for (key, _) in later.lines().filter_map(|line| line.split_once(" = ")) {
        let is_by_id = ["view.", "story.", "policy.", "part.", "link.", "file.", "importance.", "json."]
            .iter()
            .any(|family| key.starts_with(family));
        assert!(!is_by_id && !first.contains(&format!("\"{key}\"")), "{key}");
    }
    for language in LANGUAGES {
        let (_, last) = files(&format!("public/locales/{}", language.code), ".txt").into_iter().max().unwrap();
        assert!(last.contains("\ncatalogue.end = "));
    }
}
