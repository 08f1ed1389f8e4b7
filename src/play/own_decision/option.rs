//! One option of the form: its name, its points, and their weights.

use app::{
    play::{
        own_decision::{OwnDecision, OwnOption},
        points::Point,
    },
    t,
};
use leptos::prelude::*;

use crate::{
    components::{Drawer, TextField},
    play::editor::WeightMenu,
};

/// For a field that refuses nothing: the form is judged as a whole.
pub fn taking(take: impl Fn(String) + Send + Sync + 'static) -> Callback<String, Result<(), String>> {
    Callback::new(move |text| {
        take(text);
        Ok(())
    })
}

#[component]
pub fn OptionFields(decision: RwSignal<OwnDecision>, option: usize) -> impl IntoView {
    let own = Memo::new(move |_| decision.read().options.get(option).cloned().unwrap_or_default());
    let change =
        move |change: &dyn Fn(&mut OwnOption)| decision.write().options.get_mut(option).into_iter().for_each(change);
    let side = move |side: usize, label: String| {
        view! {
            <TextField
                multiline=true
                label
                value=Signal::derive(move || own.read().sides[side].text().to_owned())
                commit=taking(move |text| change(&|own| own.sides[side].retype(text.clone())))
            />
        }
    };
    let points = move |side: usize| own.read().sides[side].each();
    let weighing = move |side: usize, position: usize, text: String| {
        let weight = Signal::derive(move || points(side).get(position).map_or(1, |point| point.weight));
        let weigh = move |weight: u8| change(&|own| own.sides[side].weigh(position, weight));
        view! { <li><span>{text.clone()}</span><WeightMenu label=t!("yours.weight-of", point = text) weight on_choose=weigh /></li> }
    };
    let weights = move |side: usize| {
        let texts = move || points(side).into_iter().map(|point| point.text).enumerate();
        view! { <For each=texts key=Clone::clone let:((position, text))>{weighing(side, position, text)}</For> }
    };
    let all = move || [points(0), points(1)].concat();
    let summary = Signal::derive(move || match all().iter().filter(|Point { weight, .. }| *weight > 1).count() {
        0 => t!("yours.weigh"),
        count => t!("yours.weighed", count = count),
    });
    let name = t!("template.option", number = option + 1);
    view! {
        <div class="stack own-option" role="group" aria-label=name.clone()>
            <TextField
                kind="bare name"
                label=t!("yours.option-name", number = option + 1)
                placeholder=name.clone()
                value=Signal::derive(move || own.read().name.clone())
                commit=taking(move |text| change(&|own| own.name = text.clone()))
            />
            {side(0, t!("yours.for"))}
            {side(1, t!("yours.against"))}
            // It is there from the start, so that the first point typed moves nothing.
            <Drawer summary><ul class="bare weighings">{weights(0)}{weights(1)}</ul><p class="note">{t!("yours.weights-are")}</p></Drawer>
        </div>
    }
}
