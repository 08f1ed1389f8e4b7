//! The matcher for real speech.

mod doubts;
mod summaries;

use app::templates::template_file;
use engine::Template;
use matcher::FactMatcher;
use serde_json::json;
use testing::{depot, english, json, russian, template};

fn with_facts(options: &[&str], facts: &[&str]) -> Template {
    let facts: Vec<_> = facts.iter().map(|text| json!({ "text": text })).collect();
    template_file::read(&json!({ "task": "Choose one.", "options": options, "correct": options[0], "facts": facts }))
        .unwrap()
}

/// The numbers of the facts that are stated.
fn stated(template: &Template, text: &str) -> Vec<usize> {
    let mut numbers: Vec<usize> = FactMatcher::new(template).stated_in(text).iter().map(|fact| fact + 1).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn every_built_in_fact_quoted_whole_is_found_with_no_other() {
    for template in [english(), russian()].concat() {
        let matcher = FactMatcher::new(&template);
        for (position, fact) in template.facts.iter().enumerate() {
            assert_eq!(matcher.stated_in(&fact.text), [position], "{}", fact.text);
        }
        let all: Vec<&str> = template.facts.iter().map(|fact| fact.text.as_str()).collect();
        assert_eq!(stated(&template, &all.join(" ")), Vec::from_iter(1..=12), "{}", template.id);
    }
}

/// The fact with one negation, number or option changed.
fn misquotations(template: &Template, text: &str) -> [Vec<String>; 3] {
    let swap = |pairs: &[(&str, &str)]| {
        Vec::from_iter(pairs.iter().find(|(old, _)| text.contains(old)).map(|(old, new)| text.replacen(old, new, 1)))
    };
    let negations = [
        (" never ", " "),
        (" not ", " "),
        (" no ", " a "),
        (" is ", " is not "),
        (" are ", " are not "),
        (" was ", " was not "),
        (" has ", " has not "),
        (" will ", " will not "),
        (" would ", " would not "),
        (" can ", " cannot "),
        (" не ", " "),
    ];
    let numbers = [
        (" two ", " five "),
        (" three ", " seven "),
        (" four ", " nine "),
        (" five ", " two "),
        (" six ", " three "),
        (" nine ", " two "),
        (" ten ", " four "),
        ("1", "7"),
        ("2", "9"),
        ("3", "8"),
        ("4", "9"),
        ("5", "2"),
        ("6", "3"),
        ("8", "3"),
        (" два ", " четыре "),
        (" три ", " два "),
    ];
    let named = template.options.iter().filter(|option| text.contains(*option));
    let options = named
        .flat_map(|old| template.options.iter().filter(move |new| *new != old).map(move |new| text.replace(old, new)));
    [swap(&negations), swap(&numbers), options.collect()]
}

#[test]
fn a_fact_with_one_changed_negation_number_or_option_is_seldom_confident() {
    let mut counts = [(0, 0); 3];
    for template in [english(), russian()].concat() {
        let matcher = FactMatcher::new(&template);
        for (position, fact) in template.facts.iter().enumerate() {
            for (texts, (accepted, all)) in misquotations(&template, &fact.text).iter().zip(&mut counts) {
                *accepted += texts.iter().filter(|text| matcher.stated_in(text).contains(&position)).count();
                *all += texts.len();
            }
        }
    }
    println!("Accepted, of all changed negations, numbers and options: {counts:?}");
    assert!(counts.iter().all(|&(_, all)| all > 100), "{counts:?}");
    // The manual gives this figure.
    assert!(counts.iter().map(|(accepted, _)| accepted).sum::<usize>() <= 4, "{counts:?}");
}

#[test]
fn the_worked_cases_hold() {
    let cases = json("tests/fixtures/matches.json");
    let options: Vec<&str> =
        cases["options"].as_array().unwrap().iter().map(|option| option.as_str().unwrap()).collect();
    for case in cases["cases"].as_array().unwrap() {
        let template = with_facts(&options, &[case["fact"].as_str().unwrap(), "The canteen serves soup."]);
        assert_eq!(stated(&template, case["message"].as_str().unwrap()) == [1], case["states_it"] == true, "{case}");
    }
}

#[test]
fn a_terse_memory_keeps_its_six_facts() {
    let memory = "Ash Lane: first six months rent-free, but closed to trucks after 6 pm and rent rises 10% a year.\n\
        Mill Yard: lowest rent (40/m²), two minutes from the motorway; the gate is too narrow for the largest trucks.";
    assert_eq!(stated(&depot(), memory), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_fact_is_stated_inside_a_reminder_or_without_its_number() {
    for (text, facts) in [
        ("Don't forget that Mill Yard is two minutes from the motorway.", &[4][..]),
        ("Did you know that Mill Yard is two minutes from the motorway?", &[4]),
        ("Mill Yard has the lowest rent.", &[3]),
        ("Is Mill Yard two minutes from the motorway?", &[]),
        ("Mill Yard has the highest rent.", &[]),
    ] {
        assert_eq!(stated(&depot(), text), facts, "{text}");
    }
}

#[test]
fn options_with_like_names_are_told_apart() {
    for [first, second] in
        [["Northfield", "Northgate"], ["Alexandra", "Alexander"], ["Candidate A", "Candidate B"], ["A", "B"]]
    {
        let facts = [first, second].map(|name| format!("{name} stays calm in a crisis."));
        let template = with_facts(&[first, second], &[&facts[0], &facts[1]]);
        assert_eq!([stated(&template, &facts[0]), stated(&template, &facts[1])], [[1], [2]], "{first}");
    }
    let template = with_facts(
        &["Candidate A", "Candidate B"],
        &["Candidate A stays calm in a crisis.", "Candidate B stays calm in a crisis."],
    );
    assert_eq!(stated(&template, "B stays calm in a crisis."), [2]);
}

/// `examples/matcher.rs` reports their recall.
#[test]
fn in_russian_and_in_terse_notes_nothing_false_is_confident_and_most_is_found() {
    let cases = json("tests/fixtures/speech.json");
    for set in ["russian", "terse"] {
        let mut found = 0;
        let mut all = 0;
        for case in cases[set].as_array().unwrap() {
            let said = case[2].as_array().unwrap();
            for matched in
                FactMatcher::new(&template(case[0].as_str().unwrap())).read(case[1].as_str().unwrap()).matches
            {
                let is_said = said.contains(&json!(matched.fact + 1));
                assert!(is_said || !matched.is_confident(), "{matched:?} in {case}");
                found += usize::from(is_said);
            }
            all += said.len();
        }
        assert!(found * 10 >= all * 9, "{set}: {found} of {all}");
    }
}

#[test]
fn another_unit_of_time_or_a_bare_quantity_is_not_the_fact() {
    let template = with_facts(
        &["Ash", "Mill"],
        &["Ash sends an engineer within four hours.", "Mill scans for nine hours on a charge."],
    );
    assert_eq!(stated(&template, "Ash sends an engineer within four hours. Mill lasts nine hours."), [1, 2]);
    for text in ["Ash sends an engineer within four days.", "Repairs take nine hours."] {
        assert!(stated(&template, text).is_empty(), "{text}");
    }
}
