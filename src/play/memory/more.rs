//! The drawer of further settings, for the memory and the simulated decider.

use app::{
    play::BoardResult,
    shared::{links::fragment::PagePart, text::Named},
    t,
};
use engine::{Choice, Weights, memory::Fate, tokens::Basis};
use leptos::prelude::*;

use super::settings::{Disclosure, SettingSlider, Tags};
use crate::{
    browser::page,
    components::{Button, Drawer, NumberField, OnDemand, Render, Select, named},
    play::open_board::OpenBoard,
};

split_point!(tools: fn load_rest() -> Render = || view! { <Rest /> }.into_any());

#[component]
pub fn MoreSettings() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let has_content =
        move || [PagePart::Tags, PagePart::Disclosure, PagePart::Settings].iter().any(|&part| open_board.shows(part));
    view! {
        <Show when=move || open_board.shows(PagePart::Memory) && has_content()>
            // A view that is cut down to the tags or the disclosure is about them.
            <Drawer kind="more" summary=t!("memory.more") starts_open=!open_board.shows(PagePart::Settings)>
                <OnDemand load=load_rest />
            </Drawer>
        </Show>
    }
}

#[component]
fn Rest() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    if open_board.shows(PagePart::Settings) {
        page::reveal_soon(".more [role=group]".to_owned());
    }
    view! {
        <Show when=move || open_board.shows(PagePart::Tags)><Tags /></Show>
        <Show when=move || open_board.shows(PagePart::Disclosure)><Disclosure /></Show>
        <Show when=move || open_board.shows(PagePart::Settings)><Tokens /><Seed /><DeciderWeights /></Show>
    }
}

#[component]
fn Tokens() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let choose =
        move |id: String| _ = Basis::from_id(&id).map(|new| open_board.adjust(None, &|settings| settings.basis = new));
    let basis = Signal::derive(move || open_board.settings().basis.id().to_owned());
    let costs = move || {
        let board_result = open_board.board_result.get();
        let cost = |(fact, fate): (usize, &Fate)| {
            let why = match *fate {
                Fate::NoRoom { cost, room, paired: true } => t!("fate.pair", cost = cost, room = room),
                Fate::NoRoom { cost, room, paired: false } => t!("fate.no-room", cost = cost, room = room),
                _ => return None,
            };
            Some(
                view! { <li>{board_result.case.template.facts[fact].text.clone()}<span class="detail">{why}</span></li> },
            )
        };
        board_result.fates.iter().enumerate().filter_map(cost).collect_view()
    };
    view! {
        <div>
            <Select kind="inline" label=t!("memory.basis") options=named(Basis::ALL) value=basis on_choose=choose />
            <p class="note">{move || open_board.settings().basis.hint()}" "{move || spending(&open_board.board_result.get())}</p>
            <Drawer summary=t!("memory.why-no-room")><ul class="reasons">{costs}</ul></Drawer>
        </div>
    }
}

fn spending(board_result: &BoardResult) -> String {
    match board_result.decider_input.as_ref().map(|decider_input| decider_input.spending()) {
        Err(_) => String::new(),
        Ok((used, budget))
            if board_result.scenario.settings.basis == Basis::Facts && board_result.memory().is_some() =>
        {
            t!("memory.facts-used", used = used, budget = budget.unwrap_or(used))
        }
        Ok((used, Some(budget))) => t!("memory.tokens-used", used = used, budget = budget),
        Ok((used, None)) => t!("memory.tokens-unlimited", used = used),
    }
}

#[component]
fn Seed() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let value = Signal::derive(move || open_board.settings().seed);
    let commit = move |seed: u32| open_board.adjust(None, &|settings| settings.seed = seed);
    view! {
        <div>
            <NumberField kind="inline count" label=t!("memory.seed") range=0..=u32::MAX value on_commit=commit />
            <p class="note">{t!("memory.seed-hint")}</p>
        </div>
    }
}

#[component]
fn DeciderWeights() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let footnote = move || {
        open_board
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
            <Button on_press=move || open_board.adjust(None, &|settings| settings.weights = Weights::FITTED)>{t!("weights.reset")}</Button>
        </div>
        <p class="note">{footnote}</p>
    }
}
