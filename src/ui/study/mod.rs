//! The Study view: a design, and what the simulated decider or a real model makes of it.

mod audit;
mod banner;
mod batch;
mod compare;
mod design;
mod focus;
mod following;
mod launch;
mod limits;
mod listing;
mod local;
mod memory_shelf;
mod own;
mod own_list;
mod planned;
mod progress;
mod prompts;
mod recorded;
mod results;
mod run;
mod saved;
mod starter;
mod tabs;
mod trials;

pub use banner::RunBanner;
use hidden_profile_core::{formats::fragment::Fragment, text::Choice};
use leptos::{either::Either, prelude::*};
use listing::SavedRuns;
use planned::PlannedStudy;
use run::RunPage;
use tabs::Tab;

#[component]
pub fn StudyView(link: Fragment) -> impl IntoView {
    provide_context(SavedRuns::follow());
    let tab = RwSignal::new(link.get("show").and_then(Tab::from_id).unwrap_or(Tab::Results));
    match link.get("run").map(str::to_owned) {
        Some(id) => Either::Left(view! { <RunPage id tab /> }),
        None => Either::Right(view! { <PlannedStudy link tab /> }),
    }
}
