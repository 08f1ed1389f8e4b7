//! A pinned scenario beside the present one. Every input has a row, so different results never look unexplained.

use engine::{Layout, Settings, memory::Fate, signed};
use llm::shorten::excerpt;

use super::{board_result::BoardResult, names::place_name, verdict::Verdict};
use crate::{
    shared::{
        report::{
            Table,
            figures::{self, points},
            funnel::pick,
        },
        text::{
            Named,
            number::{decimal, percent},
        },
    },
    t,
};

/// A row's name, and its text on each side.
pub type ComparedRow = (String, [String; 2]);

pub fn table(pinned: &BoardResult, board_result: &BoardResult) -> Table {
    let mut table = Table::new(t!("pin.title"), vec![t!("pin.what"), t!("pin.pinned"), t!("pin.now")]);
    for (name, sides) in results(pinned, board_result).into_iter().chain(inputs(pinned, board_result)) {
        let shown = sides.map(|text| if text.is_empty() { points(None) } else { text });
        table.add([name].into_iter().chain(shown).collect());
    }
    table
}

pub fn inputs(pinned: &BoardResult, board_result: &BoardResult) -> Vec<ComparedRow> {
    let setting = |read: &dyn Fn(Settings) -> String| [pinned, board_result].map(|side| read(side.scenario.settings));
    let weight = |hundredths: u16| decimal(f64::from(hundredths) / 100.0, 2);
    let mut titles = [pinned, board_result].map(|side| side.case.template.title.clone());
    if titles[0] == titles[1] && pinned.case.template != board_result.case.template {
        titles[1] = t!("pin.edited", title = titles[1]);
    }
    let mut rows = vec![
        (t!("picker.label"), titles),
        (t!("pin.layout"), [pinned, board_result].map(|side| layout_name(&side.scenario.layout))),
        (t!("memory.policy"), setting(&|settings| settings.policy.name())),
        (t!("memory.budget"), setting(&|settings| format!("{}%", settings.budget))),
        (t!("memory.basis"), setting(&|settings| settings.basis.name())),
        (t!("memory.tags"), setting(&|settings| settings.tags.name())),
        (t!("memory.disclosure"), setting(&|settings| format!("{}%", settings.disclosure))),
        (t!("memory.seed"), setting(&|settings| settings.seed.to_string())),
        (t!("weights.evidence"), setting(&|settings| weight(settings.weights.evidence))),
        (t!("weights.social"), setting(&|settings| weight(settings.weights.social_proof))),
    ];
    if pinned.case.template == board_result.case.template && pinned.holders != board_result.holders {
        rows.insert(
            2,
            (t!("pin.held-otherwise"), [held_otherwise(pinned, board_result), held_otherwise(board_result, pinned)]),
        );
    }
    rows
}

/// "Support private, decoys shared, irrelevant private".
pub fn layout_name(layout: &Layout) -> String {
    let Layout::Pattern(pattern) = layout else { return t!("layout.own") };
    figures::layout_name(*pattern)
}

fn results(pinned: &BoardResult, board_result: &BoardResult) -> Vec<ComparedRow> {
    let each = |read: &dyn Fn(&BoardResult) -> Option<String>| {
        [pinned, board_result].map(|side| read(side).unwrap_or_default())
    };
    let chance = |side: &BoardResult| Some(percent(side.judgement.as_ref()?.probabilities[side.case.template.correct]));
    vec![
        (t!("pin.pick"), each(&|side| Some(pick(&Verdict::of(side)?.picks, &side.names)))),
        (t!("decision.margin"), each(&|side| Some(signed(side.judgement.as_ref()?.margin)))),
        (t!("pin.chance"), each(&chance)),
        (t!("pin.only-here"), [kept_only_in(pinned, board_result), kept_only_in(board_result, pinned)]),
    ]
}

fn held_otherwise(side: &BoardResult, other: &BoardResult) -> String {
    let template = &side.case.template;
    let line = |fact: usize| {
        let places = side.holders[fact].places(template.agents);
        let holders = places.into_iter().map(|place| place_name(place, template)).collect::<Vec<_>>().join(", ");
        [holders, excerpt(&template.facts[fact].text, 50)].join(": ")
    };
    let moved = (0..side.holders.len()).filter(|&fact| side.holders[fact] != other.holders[fact]);
    moved.map(line).collect::<Vec<_>>().join("\n")
}

fn kept_only_in(side: &BoardResult, other: &BoardResult) -> String {
    let theirs = kept(other);
    kept(side).into_iter().filter(|text| !theirs.contains(text)).collect::<Vec<_>>().join("\n")
}

fn kept(side: &BoardResult) -> Vec<&str> {
    let facts = side.fates.iter().zip(&side.case.template.facts);
    facts.filter(|(fate, _)| **fate == Fate::Kept).map(|(_, fact)| fact.text.as_str()).collect()
}
