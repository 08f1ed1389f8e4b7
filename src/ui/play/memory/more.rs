//! The drawer of further settings, for the memory and the simulated decider.

use hidden_profile_core::{
    app::outlook::Outlook,
    engine::{decider::Weights, memory::Fate, tokens::Basis},
    formats::fragment::Part,
    t,
    text::Choice,
};
use leptos::prelude::*;

use super::settings::{Disclosure, SettingSlider, Tags};
use crate::{
    browser::page,
    ui::{
        components::{Button, Drawer, NumberField, OnDemand, Render, Select, named},
        state::stage::Stage,
    },
};

split_point!(tools: fn load_rest() -> Render = || view! { <Rest /> }.into_any());

#[component]
pub fn MoreSettings() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let has_content = move || [Part::Tags, Part::Disclosure, Part::Settings].iter().any(|&part| stage.shows(part));
    view! {
        <Show when=move || stage.shows(Part::Memory) && has_content()>
            // A view that is cut down to the tags or the disclosure is about them.
            <Drawer kind="more" summary=t!("memory.more") starts_open=!stage.shows(Part::Settings)>
                <OnDemand load=load_rest />
            </Drawer>
        </Show>
    }
}

#[component]
fn Rest() -> impl IntoView {
    let stage = expect_context::<Stage>();
    if stage.shows(Part::Settings) {
        page::reveal_soon(".more [role=group]".to_owned());
    }
    view! {
        <Show when=move || stage.shows(Part::Tags)><Tags /></Show>
        <Show when=move || stage.shows(Part::Disclosure)><Disclosure /></Show>
        <Show when=move || stage.shows(Part::Settings)><Tokens /><Seed /><DeciderWeights /></Show>
    }
}

#[component]
fn Tokens() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let choose =
        move |id: String| _ = Basis::from_id(&id).map(|new| stage.adjust(None, &|settings| settings.basis = new));
    let basis = Signal::derive(move || stage.settings().basis.id().to_owned());
    let costs = move || {
        let outlook = stage.outlook.get();
        let cost = |(fact, fate): (usize, &Fate)| {
            let why = match *fate {
                Fate::NoRoom { cost, room, paired: true } => t!("fate.pair", cost = cost, room = room),
                Fate::NoRoom { cost, room, paired: false } => t!("fate.no-room", cost = cost, room = room),
                _ => return None,
            };
            Some(view! { <li>{outlook.case.template.facts[fact].text.clone()}<span class="detail">{why}</span></li> })
        };
        outlook.fates.iter().enumerate().filter_map(cost).collect_view()
    };
    view! {
        <div>
            <Select kind="inline" label=t!("memory.basis") options=named(Basis::ALL) value=basis on_choose=choose />
            <p class="note">{move || stage.settings().basis.hint()}" "{move || spending(&stage.outlook.get())}</p>
            <Drawer summary=t!("memory.why-no-room")><ul class="reasons">{costs}</ul></Drawer>
        </div>
    }
}

fn spending(outlook: &Outlook) -> String {
    match outlook.recall.as_ref().map(|recall| recall.spending()) {
        Err(_) => String::new(),
        Ok((used, budget)) if outlook.scenario.settings.basis == Basis::Facts && outlook.memory().is_some() => {
            t!("memory.facts-used", used = used, budget = budget.unwrap_or(used))
        }
        Ok((used, Some(budget))) => t!("memory.tokens-used", used = used, budget = budget),
        Ok((used, None)) => t!("memory.tokens-unlimited", used = used),
    }
}

#[component]
fn Seed() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let (value, commit) = (Signal::derive(move || stage.settings().seed), move |seed: u32| {
        stage.adjust(None, &|settings| settings.seed = seed)
    });
    view! {
        <div>
            <NumberField kind="inline count" label=t!("memory.seed") range=0..=u32::MAX value on_commit=commit />
            <p class="note">{t!("memory.seed-hint")}</p>
        </div>
    }
}

#[component]
fn DeciderWeights() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let footnote = move || {
        stage
            .settings()
            .policy
            .paper_code
            .map_or_else(|| t!("memory.ours"), |code| t!("memory.paper-code", code = code))
    };
    view! {
        <h3>{t!("decision.simulated")}</h3>
        <div class="weights">
            <SettingSlider
                label=t!("weights.evidence")
                is_weight=true
                get=|settings| settings.weights.evidence.into()
                set=|settings, value| settings.weights.evidence = value as u16
            />
            <SettingSlider
                label=t!("weights.social")
                is_weight=true
                get=|settings| settings.weights.social_proof.into()
                set=|settings, value| settings.weights.social_proof = value as u16
            />
            <p class="note">{t!("weights.hint")}</p>
        </div>
        <div class="row">
            <Button on_press=move || stage.adjust(None, &|settings| settings.weights = Weights::FITTED)>{t!("weights.reset")}</Button>
        </div>
        <p class="note">{footnote}</p>
    }
}
