//! The Templates view: the user's own, the built-in gallery, and the backup.

mod all_templates;
mod board_link;
mod export;
mod gallery;
mod import;
mod labelling;
mod picker;
mod proposals;
mod revising;
mod saved_templates;
mod tile;

pub use all_templates::{AllTemplates, load_packing};
pub use board_link::BoardLink;
pub use export::export_json;
pub use import::Importer;
pub use labelling::Labeller;
pub use picker::TemplatePicker;

use app::t;
use leptos::prelude::*;

use crate::{components::TextField, shared::spawn};
use gallery::Gallery;
use saved_templates::Mine;

/// The children stand beside the importer.
#[component]
pub fn TemplatesView(children: Children) -> impl IntoView {
    let search = RwSignal::new(String::new());
    spawn(expect_context::<AllTemplates>().reload());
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
            {children()}
        </div>
        <Mine search />
        <Gallery search />
    }
}
