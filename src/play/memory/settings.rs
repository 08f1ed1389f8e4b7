//! The memory's main controls, which the lesson also shows one at a time.

use app::{
    shared::{
        links::fragment::PagePart,
        text::{Named, number::decimal},
    },
    t,
};
use engine::{Choice, Policy, Settings, Weights, memory::TagMode};
use leptos::prelude::*;

use crate::{
    components::{Segments, Select, Slider, named},
    play::open_board::OpenBoard,
};

/// The story's and the lesson's. The rest stand under More, and always come with their explanation.
pub const MAIN_POLICIES: [Policy; 4] = [Policy::FIRST, Policy::RAREST, Policy::RELEVANT, Policy::BALANCED];

#[component]
pub fn PolicyMenu(kind: &'static str) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let policy = Memo::new(move |_| open_board.settings().policy);
    // The lesson has no model to offer.
    let is_offered =
        move |other: &Policy| !other.needs_model() || open_board.shows(PagePart::Model) || *other == policy.get();
    let more = Signal::derive(move || {
        let rarer = Policy::ALL.iter().copied().filter(|other| !MAIN_POLICIES.contains(other));
        named(&rarer.filter(is_offered).collect::<Vec<_>>())
    });
    let choose = move |id: String| {
        _ = Policy::from_id(&id).map(|new| open_board.adjust(None, &|settings| settings.policy = new))
    };
    let value = Signal::derive(move || policy.get().id().to_owned());
    view! { <Select kind label=t!("memory.policy") options=named(&MAIN_POLICIES) more value on_choose=choose /> }
}

#[component]
pub fn Budget() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let is_ignored = Memo::new(move |_| !open_board.settings().policy.has_budget);
    view! {
        <div class="budget">
            <SettingSlider label=t!("memory.budget") get=|settings| settings.budget.into() set=|settings, value| settings.budget = value as u8 />
            <span class="note">{move || is_ignored.get().then(|| t!("memory.no-budget"))}</span>
        </div>
    }
}

/// One control on its own, for the lesson.
#[component]
pub fn Control(open_board: OpenBoard, part: PagePart) -> impl IntoView {
    provide_context(open_board);
    match part {
        PagePart::Policy => view! { <PolicyMenu kind="inline policy" /> }.into_any(),
        PagePart::Tags => view! { <Tags /> }.into_any(),
        PagePart::Disclosure => view! { <Disclosure /> }.into_any(),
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
    let open_board = expect_context::<OpenBoard>();
    let gesture = label.clone();
    let (most, spell): (u32, fn(u32) -> String) = if is_weight {
        (Weights::MAX.into(), |hundredths| decimal(f64::from(hundredths) / 100.0, 2))
    } else {
        (100, |percent| format!("{percent}%"))
    };
    let slide = move |value: u32| open_board.adjust(Some(&gesture), &|settings| set(settings, value));
    let value = Signal::derive(move || get(&open_board.settings()));
    view! { <Slider label most spell value on_slide=slide on_release=move || open_board.end_gesture() /> }
}

#[component]
pub fn Tags() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let choose =
        move |id: String| _ = TagMode::from_id(&id).map(|new| open_board.adjust(None, &|settings| settings.tags = new));
    let value = Signal::derive(move || open_board.settings().tags.id().to_owned());
    view! {
        <div>
            <Segments label=t!("memory.tags") options=named(TagMode::ALL) value on_choose=choose />
            <p class="note">{move || open_board.settings().tags.hint()}</p>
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
