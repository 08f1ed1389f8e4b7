//! The built-in templates.

use std::collections::HashSet;

use app::{shared::text::LANGUAGES, templates::builtin};
use engine::{GROUPS, Role, Stance, tokens::estimate, verify};
use matcher::FactMatcher;
use testing::{english, files, json, listed, russian};

#[test]
fn each_has_the_standard_structure_and_passes_the_verifier() {
    for (_, template) in &listed() {
        let roles = template.roles();
        let count = |role: Role, stance| {
            template
                .facts
                .iter()
                .zip(&roles)
                .filter(|(fact, own)| **own == role && fact.label.stance == Some(stance))
                .count()
        };
        assert_eq!(
            GROUPS.map(|role| [Stance::For, Stance::Against].map(|stance| count(role, stance))),
            [[3, 2], [2, 1], [2, 2]],
            "{}",
            template.id
        );
        assert_eq!((template.facts.len(), template.options.len(), template.agents), (12, 3, 4));
        assert_eq!(verify(template), [], "{}", template.id);
        assert!(builtin::language(&template.id).is_some());
        for fact in &template.facts {
            assert!(fact.text.contains(&template.options[fact.label.option.unwrap()]), "{}", fact.text);
        }
    }
}

#[test]
fn no_sentence_title_or_option_repeats() {
    let mut seen = HashSet::new();
    for template in english() {
        // With the option's name taken out, so that filling in one pattern would be caught.
        let bare = |text: &String| template.options.iter().fold(text.clone(), |text, option| text.replace(option, "X"));
        for text in template
            .facts
            .iter()
            .map(|fact| bare(&fact.text))
            .chain([template.title.clone(), template.task.clone()])
            .chain(template.options.clone())
        {
            assert!(seen.insert(text.clone()), "{text}");
        }
    }
}

#[test]
fn the_correct_option_is_spread_evenly_over_positions() {
    assert_eq!(
        [0, 1, 2].map(|position| english().iter().filter(|template| template.correct == position).count()),
        [20, 20, 20]
    );
}

#[test]
fn length_does_not_give_a_role_away() {
    let mut lengths: Vec<(usize, Role)> = Vec::new();
    for template in english() {
        lengths.extend(template.facts.iter().map(|fact| fact.text.split(' ').count()).zip(template.roles()));
    }
    assert!(lengths.iter().all(|(words, _)| (10..=16).contains(words)));
    // The chance that a fact of this role is longer than one of another: one half when length says nothing.
    for role in GROUPS {
        let (own, others): (Vec<_>, Vec<_>) = lengths.iter().partition(|(_, other)| *other == role);
        let wins: i32 = own
            .iter()
            .flat_map(|one: &&(usize, Role)| others.iter().map(move |other| 1 + one.0.cmp(&other.0) as i32))
            .sum();
        let chance = f64::from(wins) / 2.0 / (own.len() * others.len()) as f64;
        assert!((chance - 0.5).abs() < 0.1, "{role:?}: {chance}");
    }
}

#[test]
fn the_indexes_list_every_file() {
    let listed = listed();
    for (entry, own) in &listed {
        assert_eq!(
            (&entry.id, &entry.title, &entry.task, &entry.options),
            (&own.id, &own.title, &own.task, &own.options)
        );
    }
    let translations = LANGUAGES[1..]
        .iter()
        .flat_map(|language| builtin::DOMAINS.map(|domain| format!("{domain}-1-{}", language.code)));
    for id in builtin::ids().into_iter().chain(translations) {
        assert!(listed.iter().any(|(entry, _)| entry.id == id), "no index lists {id}");
    }
    assert_eq!(files("public/templates", ".json").len(), listed.len() + LANGUAGES.len());
}

#[test]
fn the_token_estimate_is_within_15_percent_of_cl100k_base() {
    let counts = json("tests/fixtures/cl100k.json");
    for (language, templates) in [("English", english()), ("Russian", russian())] {
        let mut errors = Vec::new();
        for template in templates {
            let pairs = template.facts.iter().zip(counts[&template.id].as_array().unwrap());
            errors.extend(pairs.map(|(fact, count)| f64::from(estimate(&fact.text)) / count.as_f64().unwrap() - 1.0));
        }
        let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / errors.len() as f64;
        println!("{language}: mean error {:.3}, bias {:.3}", mean(f64::abs), mean(|error| error));
        assert!(mean(f64::abs) < 0.15);
    }
}

#[test]
fn the_matcher_finds_each_fact_in_its_own_words_and_no_other() {
    for (_, template) in &listed() {
        let matcher = FactMatcher::new(template);
        for (position, fact) in template.facts.iter().enumerate() {
            assert_eq!(matcher.stated_in(&format!("Hello all. {} Thoughts?", fact.text)), [position], "{}", fact.text);
        }
    }
}
