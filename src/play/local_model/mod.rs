//! What the small real model makes of the board. None of it is in the first load.

mod asked;
mod details;
mod follow;
mod line;

use leptos::prelude::*;

use crate::components::{OnDemand, Render};
use line::SmallModel;

split_point!(model: fn load_line() -> Render = || view! { <SmallModel is_open={expect_context::<ShowsDetails>().0} /> }.into_any());

#[derive(Clone, Copy)]
struct ShowsDetails(RwSignal<bool>);

#[component]
pub fn SmallModelLine(is_open: RwSignal<bool>) -> impl IntoView {
    provide_context(ShowsDetails(is_open));
    view! { <OnDemand load=load_line /> }
}
