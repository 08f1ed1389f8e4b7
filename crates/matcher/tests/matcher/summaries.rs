//! Memories: facts quoted whole, the shapes of a summary, and the range of an estimate.

use std::sync::Arc;

use engine::{Case, Template};
use matcher::{Certainty, FactMatcher, Reading};
use proptest::{prelude::*, sample::select};
use serde_json::json;
use testing::{arbitrary::check, english, russian, template};

use super::{stated, with_facts};

const JOINS: [&str; 16] = [
    " ",
    "\n",
    "; ",
    ", ",
    " • ",
    " | ",
    " and ",
    ", but ",
    " / ",
    "\n- ",
    ". Moreover, ",
    ". On the other hand, ",
    " Agent 2 added that ",
    "\nDr. Priya Nair: ",
    "\n**finance_expert:** ",
    ". Don't forget that ",
];

fn read(text: &str) -> Reading {
    FactMatcher::new(&template("scanners-1")).read(text)
}

fn margins(template: &Arc<Template>, reading: &Reading) -> [i32; 3] {
    let case = Case::new(template.clone());
    let [low, high] = reading.extremes(&case);
    [low, reading.facts(), high].map(|facts| facts.iter().map(|&fact| case.effect(fact)).sum())
}

/// As Python writes JSON, with every other letter than ASCII escaped.
fn escaped(json: &str) -> String {
    let escape = |letter: char| if letter.is_ascii() { letter.into() } else { format!("\\u{:04x}", letter as u32) };
    json.chars().map(escape).collect()
}

#[test]
fn any_facts_quoted_whole_are_exact_however_they_are_joined() {
    let order = Just(Vec::from_iter(0..12_usize)).prop_shuffle();
    let joins = proptest::collection::vec(select(&JOINS[..]), 12);
    let cases = (select([english(), russian()].concat()), order, 0..=12_usize, joins, any::<bool>(), 0..5);
    check(2000, cases, |(template, mut facts, count, joins, has_stops, shape)| {
        facts.truncate(count);
        let texts = facts.iter().map(|&fact| template.facts[fact].text.as_str());
        let texts: Vec<&str> = texts.map(|text| if has_stops { text } else { text.trim_end_matches('.') }).collect();
        let joined: String = texts.iter().zip(joins).map(|(text, join)| [join, text].concat()).collect();
        let message = |text: &&str| json!({ "role": "assistant", "name": "risk_analyst", "content": text });
        let memory = match shape {
            0 => json!(texts).to_string(),
            1 => escaped(&json!({ "summary": joined }).to_string()),
            2 => format!("{:#}", json!({ "messages": texts.iter().map(message).collect::<Vec<_>>() })),
            _ => joined,
        };
        let reading = FactMatcher::new(&template).read(&memory);
        assert!(reading.is_exact && reading.facts() == facts, "{memory}: {reading:?}");
        let case = Case::new(template.clone());
        assert_eq!(margins(&template, &reading), [facts.iter().map(|&fact| case.effect(fact)).sum::<i32>(); 3]);
    });
}

#[test]
fn a_quotation_that_is_denied_asked_or_followed_by_more_is_not_exact() {
    let fact = "Hallum Diagnostics will install each of its scanners free of charge";
    for text in [format!("It is not true that {fact}."), format!("If {fact}, we take it."), format!("{fact}?")] {
        assert!(read(&text).facts().is_empty() && !read(&text).is_exact, "{text}");
    }
    for more in ["It is sluggish.", "Ostrava: Cheapest", "Agent 2 said repairs drag."] {
        let reading = read(&format!("{fact}. {more}"));
        assert!(!reading.is_exact && reading.matches[0].certainty == Certainty::Possible, "{more}");
    }
}

#[test]
fn a_fact_that_begins_another_or_differs_only_in_a_sign_is_told_apart() {
    let facts = ["Ash is cheap.", "Ash is cheap to heat.", "Mill grew +5%.", "Mill grew -5%."];
    let template = with_facts(&["Ash", "Mill"], &facts);
    for (fact, number) in facts.iter().zip(1..) {
        assert_eq!(stated(&template, fact), [number]);
    }
}

#[test]
fn what_only_names_a_topic_states_nothing() {
    for text in [
        "As Agent 2 said, Hallum Diagnostics is my first choice.",
        "The group discussed Hallum's service fee.",
        "Hallum\nService fee: TBD",
    ] {
        assert!(read(text).facts().is_empty(), "{text}");
    }
    assert_eq!(read("The group discussed how Hallum's service fee doubles.").facts(), [4]);
}

#[test]
fn a_cell_is_about_the_option_that_heads_its_column() {
    let table = |price: &str, repairs: &str| {
        format!(
            "| Criterion | Ostrava Clinical | Hallum Diagnostics |\n|---|---|---|\n| Price | {price} |\n| Repairs | {repairs} |"
        )
    };
    let right = table(
        "Bid 8% cheaper than next lowest | Doubles service fee after first two years",
        "Engineer on site within four hours | Nine days on average for urgent repairs",
    );
    assert_eq!(stated(&template("scanners-1"), &right), [2, 3, 4, 5]);
    let swapped = table("Doubles service fee after first two years | Bid 8% cheaper than next lowest", "|");
    assert!(read(&swapped).facts().is_empty());
}

#[test]
fn the_former_and_the_latter_are_the_last_two_options_named() {
    let text = "Ostrava beats Hallum. The former sends an engineer in 4h. The latter needs nine days for repairs.";
    assert_eq!(stated(&template("scanners-1"), text), [2, 4]);
}

#[test]
fn the_range_allows_for_unexplained_words_by_the_weight_of_what_they_could_be() {
    let mut weighted = Template::clone(&template("scanners-1"));
    weighted.facts[3].label.weight = 10;
    let weighted = Arc::new(weighted);
    let mut reading = read("Ostrava's bid is 8% cheaper. Hallum dawdles.");
    assert_eq!(margins(&template("scanners-1"), &reading), [0, 1, 2]);
    assert_eq!(margins(&weighted, &reading), [0, 1, 11]);
    reading.correct(3, false);
    assert_eq!(margins(&weighted, &reading), [0, 1, 2]);
}
