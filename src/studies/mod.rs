//! Findings, and the parts of a study that Test your agents shows too.

mod audit;
mod compare;
mod design;
mod findings;
mod focus;
mod following;
mod more;
mod planned;
mod recorded;
mod results;
mod run;
mod saved;
mod tabs;
mod trials;

pub use audit::Audit;
pub use design::DesignForm;
pub use more::{AuditDrawer, CompareDrawer, RealModelLink};
pub use planned::{PlannedStudy, StudyProgress};
pub use results::Results;
pub use tabs::LinkedTabs;

use app::shared::links::fragment::Fragment;
use leptos::{either::Either, prelude::*};

use crate::{memories::SavedCorrections, runs::listing::SavedRuns};
use findings::Findings;
use run::RunPage;

/// What any view of a study needs in its context.
pub fn follow_saved_work() {
    provide_context(SavedRuns::follow());
    provide_context(SavedCorrections::follow());
}

#[component]
pub fn StudyView(link: Fragment) -> impl IntoView {
    follow_saved_work();
    let show = link.get("show").unwrap_or_default().to_owned();
    match link.get("run").map(str::to_owned) {
        Some(id) => Either::Left(view! { <RunPage id show /> }),
        None => Either::Right(view! { <Findings link show /> }),
    }
}
