//! The Templates view: the user's own, the built-in gallery, and the backup.

mod backup;
mod gallery;
mod import;
mod shelf;

use super::prelude::*;
use crate::{
    engine::{
        layout::{Layout, Pattern},
        scenario::Scenario,
        template::Template,
    },
    text::excerpt,
};

pub fn view() -> AnyView {
    let search = RwSignal::new(String::new());
    spawn(app().library.reload());
    let head = vec![
        group("page-head", vec![page_title(t!("view.templates")), sentence(t!("templates.intro"))]),
        field("field bare search", t!("templates.search"), bound(search))
            .kind("search")
            .placeholder(t!("templates.search"))
            .view(),
    ];
    all(vec![group("row spread", head), import::view(), shelf::view(search), gallery::view(search), backup::view()])
}

/// Whether every word of the search occurs in these texts.
fn is_found(search: &str, title: &str, task: &str, options: &[String]) -> bool {
    let texts = if search.trim().is_empty() {
        String::new()
    } else {
        [title, task, &options.join(" ")].join(" ").to_lowercase()
    };
    search.to_lowercase().split_whitespace().all(|word| texts.contains(word))
}

/// A template that comes with its own holders opens with them.
fn open_template(template: Arc<Template>) {
    let mut scenario = Scenario::new(template);
    if scenario.template.facts.iter().any(|fact| fact.holders.is_some()) {
        scenario.layout = Layout::Pattern(Pattern::Given);
    }
    open_in_play(&scenario);
}

fn tile(title: AnyView, task: &str, detail: String, actions: Vec<AnyView>) -> AnyView {
    all(vec![title, paragraph("", words(excerpt(task, 160))), note(detail), row(actions)])
}
