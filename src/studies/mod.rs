//! The Study view: a design, and what the simulated decider or a real model makes of it.

mod audit;
mod compare;
mod design;
mod focus;
mod following;
mod planned;
mod recorded;
mod results;
mod run;
mod saved;
mod tabs;
mod trials;

use app::shared::links::fragment::Fragment;
use engine::Choice;
use leptos::{either::Either, prelude::*};

use crate::{memories::SavedCorrections, runs::listing::SavedRuns};
use planned::PlannedStudy;
use run::RunPage;
use tabs::StudyTab;

#[component]
pub fn StudyView(link: Fragment) -> impl IntoView {
    provide_context(SavedRuns::follow());
    provide_context(SavedCorrections::follow());
    let tab = RwSignal::new(link.get("show").and_then(StudyTab::from_id).unwrap_or(StudyTab::Results));
    match link.get("run").map(str::to_owned) {
        Some(id) => Either::Left(view! { <RunPage id tab /> }),
        None => Either::Right(view! { <PlannedStudy link tab /> }),
    }
}
