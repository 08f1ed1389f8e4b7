//! The controls of the memory and of the simulated decider.

use crate::{
    engine::{decider::Weights, memory::TagMode, policy::Policy, tokens::Basis, trial::Settings},
    formats::fragment::Part,
    text::number::decimal,
    ui::{prelude::*, state::stage::Stage},
};

fn as_percent(value: u32) -> String {
    format!("{value}%")
}

fn as_weight(hundredths: u32) -> String {
    decimal(f64::from(hundredths) / 100.0, 2)
}

/// One slide of it is one step to undo.
fn setting_slider(
    stage: &'static Stage,
    label: String,
    most: u32,
    get: fn(&Settings) -> u32,
    set: fn(&mut Settings, u32),
) -> AnyView {
    let gesture = label.clone();
    let value = bind(
        move || get(&stage.settings()),
        move |value| stage.adjust(Some(&gesture), &|settings| set(settings, value)),
    );
    slider(label, most, if most == 100 { as_percent } else { as_weight }, value, Arc::new(|| stage.end_gesture()))
}

fn policy(stage: &'static Stage) -> AnyView {
    // The lesson has no model to offer.
    let is_offered =
        |policy: &Policy| !policy.needs_model() || stage.shows(Part::Model) || *policy == stage.settings().policy;
    let offered = move || named(&Policy::ALL.iter().copied().filter(is_offered).collect::<Vec<_>>());
    let value = by_id(|| stage.settings().policy, |policy| stage.adjust(None, &|settings| settings.policy = policy));
    select("field bare grow", t!("memory.policy"), Arc::new(offered), value)
}

fn tags(stage: &'static Stage) -> AnyView {
    let value = by_id(|| stage.settings().tags, |tags| stage.adjust(None, &|settings| settings.tags = tags));
    html! { <div title=t!("memory.tags-hint")>{segments("", t!("memory.tags"), named(TagMode::ALL), value)}</div> }
}

/// One control on its own, for the lesson.
pub fn control(stage: &'static Stage, part: Part) -> AnyView {
    match part {
        Part::Policy => policy(stage),
        Part::Tags => tags(stage),
        Part::Disclosure => disclosure(stage),
        _ => nothing(),
    }
}

pub fn main(stage: &'static Stage) -> AnyView {
    let budget = |stage: &'static Stage| {
        setting_slider(
            stage,
            t!("memory.budget"),
            100,
            |settings| settings.budget.into(),
            |settings, value| settings.budget = value as u8,
        )
    };
    let explanation = || {
        let Settings { policy, tags, .. } = stage.settings();
        let name = if stage.shows(Part::Policy) { String::new() } else { policy.name() + ". " };
        [name, policy.hint(), " ".to_owned(), if tags == TagMode::Shown { String::new() } else { tags.hint() }].concat()
    };
    all(vec![
        row(vec![stage.part(Part::Policy, policy), stage.part(Part::Tags, tags)]),
        live_note(explanation),
        stage.part(Part::Budget, budget),
        when(|| !has_disclosure_by_funnel(stage), || stage.part(Part::Disclosure, disclosure)),
    ])
}

/// The slider stands beside the funnel that it drives, unless the view is cut down so that it must be in sight.
pub fn has_disclosure_by_funnel(stage: &Stage) -> bool {
    stage.shows(Part::Discussion) && stage.shows(Part::Settings)
}

pub fn disclosure(stage: &'static Stage) -> AnyView {
    let slider = setting_slider(
        stage,
        t!("memory.disclosure"),
        100,
        |settings| settings.disclosure.into(),
        |settings, value| settings.disclosure = value as u8,
    );
    all(vec![slider, note(t!("memory.disclosure-hint"))])
}

pub fn more(stage: &'static Stage) -> AnyView {
    details(words(t!("memory.more")), move || {
        let basis = by_id(|| stage.settings().basis, |basis| stage.adjust(None, &|settings| settings.basis = basis));
        let seed =
            bind(|| stage.settings().seed as usize, |seed| stage.adjust(None, &|settings| settings.seed = seed as u32));
        let most = u32::from(Weights::MAX);
        let footnote = || {
            stage
                .settings()
                .policy
                .paper_code
                .map_or_else(|| t!("memory.ours"), |code| t!("memory.paper-code", code = code))
        };
        all(vec![
            select("field inline", t!("memory.basis"), Arc::new(|| named(Basis::ALL)), basis),
            live_note(|| stage.settings().basis.hint()),
            number_field("field inline", t!("memory.seed"), [0, u32::MAX as usize], seed),
            note(t!("memory.seed-hint")),
            subheading(t!("decision.simulated")),
            setting_slider(
                stage,
                t!("weights.evidence"),
                most,
                |settings| settings.weights.evidence.into(),
                |settings, value| settings.weights.evidence = value as u16,
            ),
            setting_slider(
                stage,
                t!("weights.social"),
                most,
                |settings| settings.weights.social_proof.into(),
                |settings, value| settings.weights.social_proof = value as u16,
            ),
            note(t!("weights.hint")),
            row(vec![button(t!("weights.reset"), || {
                stage.adjust(None, &|settings| settings.weights = Weights::FITTED)
            })]),
            live_note(footnote),
        ])
    })
}
