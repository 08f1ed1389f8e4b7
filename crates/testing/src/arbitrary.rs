//! Proptest strategies for the engine's values, and a runner that gives the same cases every time.

use std::sync::Arc;

use engine::{Choice, FACT_WEIGHTS, Fact, Holders, Label, Layout, Scenario, Settings, Template, TemplateEdit, Weights};
use proptest::{
    collection::vec,
    option::weighted,
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngAlgorithm, TestRng, TestRunner},
};

const AWKWARD: &[&str] = &[
    "rent",
    "=SUM(A1)",
    "+1",
    "-",
    "@home",
    "'",
    "\"quoted\"",
    "a,b",
    "c;d",
    "x|y",
    "back\\",
    "две\nстроки",
    "<b>é</b>",
    "倉庫",
    "{n}",
    "50%",
];

fn runner(cases: u32) -> TestRunner {
    let config = ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// Fails with the smallest case for which the property panics.
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let outcome = runner(cases).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// An endless supply, for a test that walks its own cases.
pub fn samples<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = runner(1);
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

pub fn choice<C: Choice + std::fmt::Debug>() -> impl Strategy<Value = C> {
    select(C::ALL)
}

pub fn text() -> impl Strategy<Value = String> {
    vec(select(AWKWARD), 1..=8).prop_map(|words| words.join(" "))
}

pub fn holders(agents: usize) -> impl Strategy<Value = Holders> {
    (0..1_usize << agents)
        .prop_map(move |bits| (0..agents).filter(|agent| bits >> agent & 1 == 1).fold(Holders::NOBODY, Holders::with))
}

/// Mostly ordinary, with enough of the named weights that some of them cancel.
fn weight() -> impl Strategy<Value = u8> {
    prop_oneof![6 => Just(1), 2 => Just(3), 1 => Just(10), 1 => FACT_WEIGHTS]
}

pub fn whole_label(options: usize) -> impl Strategy<Value = Label> {
    let sided = (0..options, choice(), prop::bool::weighted(0.67))
        .prop_map(|(option, stance, relevant)| Label { relevant: Some(relevant), ..Label::relevant(option, stance) });
    let background = Just(Label { relevant: Some(true), ..Label::default() });
    (prop_oneof![9 => sided, 1 => background], weight()).prop_map(|(label, weight)| Label { weight, ..label })
}

fn partial_label(options: usize) -> impl Strategy<Value = Label> {
    let parts = (weighted(0.75, 0..options), weighted(0.75, choice()), weighted(0.75, any::<bool>()));
    (parts, weight(), prop::bool::weighted(0.1)).prop_map(|((option, stance, relevant), weight, is_unchecked)| Label {
        option,
        stance,
        relevant,
        weight,
        is_unchecked,
    })
}

/// Any number of agents and options, with awkward text, and with labels and holders that may be missing.
pub fn template() -> impl Strategy<Value = Template> {
    (2..=8_usize, 2..=8_usize, prop::bool::weighted(0.67)).prop_flat_map(|(agents, options, is_labelled)| {
        let label = if is_labelled { whole_label(options).boxed() } else { partial_label(options).boxed() };
        let fact = (text(), label, weighted(0.75, holders(agents))).prop_map(|(text, label, holders)| Fact {
            text,
            label,
            holders,
        });
        let words = (text(), any::<u32>(), text(), text(), vec(text(), 0..3), vec(text(), options));
        (words, 0..options, prop::bool::weighted(0.75), vec(fact, 1..=24), any::<bool>()).prop_map(
            move |((id, number, title, task, criteria, names), correct, has_decoy, facts, model_labelled)| Template {
                id: format!("{id} {number}"),
                title,
                task,
                criteria,
                options: names.iter().enumerate().map(|(option, name)| format!("{name} {option}")).collect(),
                correct,
                decoy: has_decoy.then_some((correct + 1) % options),
                agents,
                facts,
                names: Vec::new(),
                model_labelled,
            },
        )
    })
}

pub fn settings() -> impl Strategy<Value = Settings> {
    let weights =
        (0..=Weights::MAX, 0..=Weights::MAX).prop_map(|(evidence, social_proof)| Weights { evidence, social_proof });
    (choice(), 0..=100_u8, choice(), choice(), 0..=100_u8, any::<u32>(), weights).prop_map(
        |(policy, budget, basis, tags, disclosure, seed, weights)| Settings {
            policy,
            budget,
            basis,
            tags,
            disclosure,
            seed,
            weights,
        },
    )
}

pub fn scenario_of(template: Arc<Template>) -> impl Strategy<Value = Scenario> {
    let own = vec(holders(template.agents), template.facts.len()).prop_map(Layout::Own);
    (prop_oneof![own, choice().prop_map(Layout::Pattern)], settings()).prop_map(move |(layout, settings)| Scenario {
        template: template.clone(),
        layout,
        settings,
    })
}

pub fn scenario() -> impl Strategy<Value = Scenario> {
    template().prop_flat_map(|template| scenario_of(Arc::new(template)))
}

/// Sound ones, refused ones, and ones aimed at a fact or an option that is not there.
pub fn edit() -> impl Strategy<Value = TemplateEdit> {
    (0..10_usize, text()).prop_flat_map(|(number, text)| {
        select(vec![
            TemplateEdit::RemoveOption(number),
            TemplateEdit::RemoveFact(number),
            TemplateEdit::Agents(number),
            TemplateEdit::Correct(number),
            TemplateEdit::Decoy(Some(number)),
            TemplateEdit::AddOption(text.clone()),
            TemplateEdit::AddFact(text),
            TemplateEdit::FactText(number, " ".into()),
            TemplateEdit::FactLabel(number, Label::default()),
        ])
    })
}
