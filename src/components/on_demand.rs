//! A part of a view whose code is fetched when it is first shown.

use app::t;
use leptos::prelude::*;

use super::button::Button;
use crate::{
    browser::address,
    shared::{
        Job,
        loading::{Loading, NotLoaded},
    },
};

/// Builds a component that finds all it needs in its context.
pub type Render = fn() -> AnyView;

/// `load` is declared with `split_point!`.
#[component]
pub fn OnDemand(load: fn() -> Loading<Render>) -> impl IntoView {
    let job = Job::new();
    let loaded = RwSignal::new(None::<Result<Render, NotLoaded>>);
    let fetch = move || {
        loaded.set(None);
        job.start(async move |_| loaded.set(Some(load().await)));
    };
    fetch();
    move || match loaded.get() {
        None => view! { <p class="note spinner late">{t!("loading.waiting")}</p> }.into_any(),
        Some(Ok(render)) => untrack(render),
        Some(Err(failure)) => {
            let is_outdated = failure == NotLoaded::Outdated;
            view! {
                <div class="row alert">
                    <p role="alert">{failure.advice()}</p>
                    <Button on_press=move || if is_outdated { address::reload() } else { fetch() }>
                        {if is_outdated { t!("loading.reload") } else { t!("loading.retry") }}
                    </Button>
                </div>
            }
            .into_any()
        }
    }
}
