//! Scores the matcher: `cargo run --example matcher -- [DISCUSSIONS.json]`. `docs/own-memory.md` has the figures.

use std::{collections::BTreeSet, env, error::Error, fs};

use app::templates::{builtin, template_file};
use engine::Template;
use matcher::FactMatcher;
use serde_json::{Value, json};

/// Counts of pairs of a text and a fact. Each array has the confident matches, and then those with the possible ones.
#[derive(Default)]
struct Score {
    stated: usize,
    found: [usize; 2],
    right: [usize; 2],
}

impl Score {
    fn add(&mut self, matcher: &FactMatcher, text: &str, stated: &BTreeSet<usize>, unscored: &BTreeSet<usize>) {
        self.stated += stated.difference(unscored).count();
        for found in matcher.matches_in(text).iter().filter(|found| !unscored.contains(&found.fact)) {
            for tier in usize::from(!found.is_confident())..2 {
                self.found[tier] += 1;
                self.right[tier] += usize::from(stated.contains(&found.fact));
            }
        }
    }

    fn print(&self, name: &str) {
        let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
        let [confident, possible] = [0, 1].map(|tier| {
            format!(
                "{:.1}% | {:.1}%",
                percent(self.right[tier], self.found[tier]),
                percent(self.right[tier], self.stated)
            )
        });
        println!("| {name} | {} | {confident} | {possible} |", self.stated);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Texts | Facts stated | Confident: precision | recall | With possible: precision | recall |");
    if let Some(path) = env::args().nth(1) {
        let discussions: Vec<Value> = serde_json::from_str(&fs::read_to_string(path)?)?;
        for (name, thirds) in
            [("All discussions", 0..3), ("The two thirds used in building it", 0..2), ("The third held out", 2..3)]
        {
            let mut score = Score::default();
            for (_, discussion) in
                discussions.iter().enumerate().filter(|(position, _)| thirds.contains(&(position % 3)))
            {
                add_discussion(&mut score, discussion)?;
            }
            score.print(name);
        }
    }
    let cases: Value = serde_json::from_str(&fs::read_to_string("tests/fixtures/speech.json")?)?;
    for set in ["russian", "terse"] {
        let mut score = Score::default();
        for case in items(&cases[set]) {
            let file = fs::read_to_string(["public/", &builtin::path(text(&case[0]))].concat())?;
            let template = template_file::parse(&file).map_err(|problems| problems.join(" "))?;
            let stated = items(&case[2]).iter().map(|number| index(number) - 1).collect();
            score.add(&FactMatcher::new(&template), text(&case[1]), &stated, &BTreeSet::new());
        }
        score.print(set);
    }
    Ok(())
}

fn add_discussion(score: &mut Score, discussion: &Value) -> Result<(), String> {
    let facts: Vec<Value> = items(&discussion["facts"]).iter().map(|fact| json!({ "text": fact["text"] })).collect();
    let options = &discussion["options"];
    let file = json!({ "task": discussion["task"], "options": options, "correct": options[0], "facts": facts });
    let template: Template = template_file::read(&file).map_err(|problems| problems.join(" "))?;
    let matcher = FactMatcher::new(&template);
    for (position, message) in items(&discussion["messages"]).iter().enumerate() {
        let facts = |field: &str| {
            items(&discussion[field])
                .iter()
                .filter(|pair| index(&pair[0]) == position)
                .map(|pair| index(&pair[1]))
                .collect()
        };
        score.add(&matcher, text(&message["text"]), &facts("stated"), &facts("borderline"));
    }
    Ok(())
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or_default() as usize
}
