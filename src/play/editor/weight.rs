//! The menu of a fact's weight.

use app::templates::labelling::weight_name;
use engine::{Choice, Importance};
use leptos::prelude::*;

use crate::components::Select;

/// It offers the three that have names, and the present one if a file gave another.
#[component]
pub fn WeightMenu(
    label: String,
    #[prop(into)] weight: Signal<u8>,
    #[prop(into)] on_choose: Callback<u8>,
) -> impl IntoView {
    let options = Signal::derive(move || {
        let mut weights: Vec<u8> = Importance::ALL.iter().map(|importance| importance.weight()).collect();
        if !weights.contains(&weight.get()) {
            weights.push(weight.get());
        }
        weights.into_iter().map(|weight| (weight.to_string(), weight_name(weight))).collect()
    });
    let choose = move |id: String| id.parse().into_iter().for_each(|weight| on_choose.run(weight));
    view! { <Select kind="bare" label options value=Signal::derive(move || weight.get().to_string()) on_choose=choose /> }
}
