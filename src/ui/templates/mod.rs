//! The Templates view: the user's own, the built-in gallery, and the backup.

mod backup;
mod gallery;
mod import;
mod proposals;
mod revising;
mod shelf;
mod tile;

use backup::Backup;
use gallery::Gallery;
use hidden_profile_core::t;
use import::Importer;
use leptos::prelude::*;
use shelf::Mine;

use super::{
    components::TextField,
    state::{job::spawn, library::Library},
};

#[component]
pub fn TemplatesView() -> impl IntoView {
    let search = RwSignal::new(String::new());
    spawn(expect_context::<Library>().reload());
    let commit = move |typed: String| {
        search.set(typed);
        Ok(())
    };
    view! {
        <div class="row spread">
            <div class="page-head">
                <h1 tabindex="-1">{t!("view.templates")}</h1>
                <p>{t!("templates.intro")}</p>
            </div>
            <TextField kind="bare search" input_mode="search" label=t!("templates.search") placeholder=t!("templates.search") value=search commit />
        </div>
        <div class="pair transfers">
            <Importer />
            <Backup />
        </div>
        <Mine search />
        <Gallery search />
    }
}
