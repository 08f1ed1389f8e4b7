//! What withdraws confidence from a memory's match, and what does not.

use std::sync::Arc;

use app::templates::template_file;
use engine::{Case, Template};
use matcher::FactMatcher;
use serde_json::json;

use super::with_facts;

/// These weigh +10 and -3.
const LOST: &str = "Birch lost customer data in March.";
const LOAD: &str = "Birch passed the load test.";

fn vendors() -> Arc<Template> {
    let facts = [
        ("Alder is cheap.", "Alder", "for", 1),
        ("Alder passed the security audit.", "Alder", "for", 3),
        (LOST, "Birch", "against", 10),
        ("Birch is fast.", "Birch", "for", 1),
        ("Birch is fast to set up.", "Birch", "for", 1),
        (LOAD, "Birch", "for", 3),
    ];
    let facts = facts.map(|(text, option, stance, weight)| {
        json!({ "text": text, "option": option, "stance": stance, "relevant": true, "weight": weight })
    });
    let file = json!({ "task": "Choose a vendor.", "options": ["Alder", "Birch"], "correct": "Alder", "facts": facts });
    Arc::new(template_file::read(&file).unwrap())
}

/// Whether it is exact, and the ends of its range.
fn range(text: &str) -> (bool, [i32; 2]) {
    let case = Case::new(vendors());
    let reading = FactMatcher::new(&case.template).read(text);
    (reading.is_exact, reading.extremes(&case).map(|facts| facts.iter().map(|&fact| case.effect(fact)).sum()))
}

#[test]
fn anything_unexplained_round_a_fact_puts_its_absence_in_the_range() {
    for text in [
        format!("~~{LOST}~~ {LOAD}"),
        format!("Birch ~~lost customer data~~ in March. {LOAD}"),
        format!("<s>{LOST}</s> {LOAD}"),
        format!("<del>{LOST}</del> {LOAD}"),
        format!("❌ {LOST}\n✅ {LOAD}"),
        format!("\\ud83d\\udeab {LOST} {LOAD}"),
        format!("{LOAD}\nFalse: {LOST}"),
        format!("{LOAD}\nRetracted:\n- {LOST}"),
        format!("{LOAD}\n## Disproved Claims\n- Alder is cheap.\n- {LOST}"),
        format!("Myth: {LOST} Fact: {LOAD}"),
        format!("Forget: {LOST} {LOAD}"),
        format!("{LOST} (Retracted) {LOAD}"),
        format!("{LOST} That is false. {LOAD}"),
        format!("Agent 2 wrongly said {LOST} {LOAD}"),
        format!("Agent_3: {LOST}\nAgent_3: Sorry, scratch that.\nAgent_1: {LOAD}"),
        format!("| Claim | True? |\n|---|---|\n| {LOST} | No |\n| {LOAD} | Yes |"),
        json!({ "facts": [LOAD], "rejected": [LOST] }).to_string(),
        json!([{ "claim": LOST, "true": false }, { "claim": LOAD, "true": true }]).to_string(),
        json!([{ "claim": LOST, "true": 0 }, { "claim": LOAD, "true": 1 }]).to_string(),
        json!([{ "claim": LOST, "status": "refuted" }, { "claim": LOAD }]).to_string(),
        format!("--- a/memory\n+++ b/memory\n- {LOST}\n+ {LOAD}"),
        format!("-Birch lost data in March.\n+{LOAD}"),
        format!("```diff\n- {LOST}\n  {LOAD}\n```"),
        format!("Here is a brief summary of the mistakes:\n{LOST} {LOAD}"),
        format!("Birch almost lost customer data in March. {LOAD}"),
        format!("~~Birch lost data in March.~~ {LOAD}"),
        format!("Birch lost data in March. That is false. {LOAD}"),
    ] {
        let (is_exact, [low, high]) = range(&text);
        assert!(!is_exact && low <= -3 && high >= 7, "{text}: {low} to {high}");
    }
}

#[test]
fn headings_keys_and_speakers_that_say_nothing_else_stay_exact() {
    for text in [
        format!("Summary: {LOST} {LOAD}"),
        format!("## Key facts\n1. **{LOST}**\n2. {LOAD}"),
        format!("- {LOST}\n- {LOAD}"),
        format!("+ {LOST}\n+ {LOAD}"),
        format!("```json\n{}\n```", json!({ "facts": [LOST, LOAD] })),
        format!("Here is a concise summary of the discussion:\n\n- {LOST}\n- {LOAD}"),
        format!("Sure! Here's the updated memory:\n```markdown\n{LOST} {LOAD}\n```\n"),
        format!("<summary>{LOST} {LOAD}</summary>"),
        format!("Ann: {LOST}\nSecurity Reviewer: {LOAD}"),
        format!("[A1] {LOST} Zorblat said {LOAD}"),
        json!({ "facts": [LOST, LOAD] }).to_string(),
        json!([{ "name": "Zorblat", "content": LOST, "tool_calls": null }, { "content": LOAD }]).to_string(),
    ] {
        assert_eq!(range(&text), (true, [7, 7]), "{text}");
    }
}

#[test]
fn a_cell_that_denies_its_heading_is_no_confident_match() {
    let matcher = FactMatcher::new(&vendors());
    for text in [
        "| Vendor | Lost customer data in March |\n|---|---|\n| Birch | No |",
        "| Vendor | Lost customer data in March |\n|---|---|\n| Birch | 0 times |",
        "Vendor | Lost customer data in March\nAlder | No\nBirch | ❌",
        "| | Alder | Birch |\n|---|---|---|\n| Lost customer data in March | Yes | No |",
        "| Claim | By | Holds |\n|---|---|---|\n| Birch lost customer data in March. | Ann | No |",
    ] {
        let (is_exact, [low, high]) = range(text);
        assert!(!is_exact && (low..=high).contains(&0), "{text}: {low} to {high}");
        assert!(matcher.stated_in(text).is_empty(), "{text}");
    }
    let stating = "| Vendor | Record |\n|---|---|\n| Birch | Lost customer data in March |\n| Alder | None |";
    assert_eq!(matcher.stated_in(stating), [2]);
}

#[test]
fn a_facts_own_marks_are_explained() {
    let fact = "Ash™ costs ± nothing ✅";
    let matcher = FactMatcher::new(&with_facts(&["Ash", "Mill"], &[fact]));
    assert!(matcher.read(fact).is_exact && !matcher.read(&format!("✅ {fact}")).is_exact);
}

#[test]
fn an_unexplained_clause_that_names_no_option_may_be_about_any() {
    for (text, truth) in [
        ("Alder is cheap. Its rival is speedy, installs in minutes and held up under heavy traffic.", -4),
        ("Alder is cheap. The other vendor wiped client records last spring.", 11),
    ] {
        let (_, [low, high]) = range(text);
        assert!((low..=high).contains(&truth), "{text}: {low} to {high}");
    }
}
