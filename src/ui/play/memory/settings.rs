//! The memory's main controls, which the lesson also shows one at a time.

use hidden_profile_core::{
    engine::{decider::Weights, memory::TagMode, policy::Policy, trial::Settings},
    formats::fragment::Part,
    t,
    text::{Choice, number::decimal},
};
use leptos::prelude::*;

use crate::ui::{
    components::{Segments, Select, Slider, named},
    state::stage::Stage,
};

#[component]
pub fn PolicyMenu() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let policy = Memo::new(move |_| stage.settings().policy);
    // The lesson has no model to offer.
    let is_offered = move |other: &Policy| !other.needs_model() || stage.shows(Part::Model) || *other == policy.get();
    let options = Signal::derive(move || named(&Policy::ALL.iter().copied().filter(is_offered).collect::<Vec<_>>()));
    let choose =
        move |id: String| _ = Policy::from_id(&id).map(|new| stage.adjust(None, &|settings| settings.policy = new));
    let value = Signal::derive(move || policy.get().id().to_owned());
    view! { <Select kind="inline policy" label=t!("memory.policy") options value on_choose=choose /> }
}

#[component]
pub fn Budget() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let meaning =
        move || if stage.settings().policy.has_budget { t!("memory.budget-is") } else { t!("memory.no-budget") };
    view! {
        <div class="budget">
            <SettingSlider label=t!("memory.budget") get=|settings| settings.budget.into() set=|settings, value| settings.budget = value as u8 />
            <span class="note">{meaning}</span>
        </div>
    }
}

/// One control on its own, for the lesson.
#[component]
pub fn Control(stage: Stage, part: Part) -> impl IntoView {
    provide_context(stage);
    match part {
        Part::Policy => view! { <PolicyMenu /> }.into_any(),
        Part::Tags => view! { <Tags /> }.into_any(),
        Part::Disclosure => view! { <Disclosure /> }.into_any(),
        _ => ().into_any(),
    }
}

/// A percentage, or a weight in hundredths. One slide of it is one step to undo.
#[component]
pub fn SettingSlider(
    label: String,
    get: fn(&Settings) -> u32,
    set: fn(&mut Settings, u32),
    #[prop(optional)] is_weight: bool,
) -> impl IntoView {
    let (stage, gesture) = (expect_context::<Stage>(), label.clone());
    let (most, spell): (u32, fn(u32) -> String) = match is_weight {
        true => (Weights::MAX.into(), |hundredths| decimal(f64::from(hundredths) / 100.0, 2)),
        false => (100, |percent| format!("{percent}%")),
    };
    let slide = move |value: u32| stage.adjust(Some(&gesture), &|settings| set(settings, value));
    let value = Signal::derive(move || get(&stage.settings()));
    view! { <Slider label most spell value on_slide=slide on_release=move || stage.end_gesture() /> }
}

#[component]
pub fn Tags() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let choose =
        move |id: String| _ = TagMode::from_id(&id).map(|new| stage.adjust(None, &|settings| settings.tags = new));
    let value = Signal::derive(move || stage.settings().tags.id().to_owned());
    view! {
        <div>
            <Segments label=t!("memory.tags") options=named(TagMode::ALL) value on_choose=choose />
            <p class="note">{move || stage.settings().tags.hint()}</p>
        </div>
    }
}

#[component]
pub fn Disclosure() -> impl IntoView {
    view! {
        <div>
            <SettingSlider label=t!("memory.disclosure") get=|settings| settings.disclosure.into() set=|settings, value| settings.disclosure = value as u8 />
            <p class="note">{t!("memory.disclosure-hint")}</p>
        </div>
    }
}
