//! The dialogs that rename or label a saved template.

use std::sync::Arc;

use app::{
    t,
    templates::{TemplatesEvent, labelling, template_record::SavedTemplate, title_problem},
};
use engine::{Template, TemplateEdit};
use leptos::prelude::*;

use super::{all_templates::AllTemplates, board_link::BoardLink, labelling::Labeller};
use crate::{
    browser::page,
    components::{Button, Dialog, TextField},
};

/// Each with the saved template's id.
#[derive(Clone, PartialEq)]
pub enum Revision {
    Title(String),
    Labels(String),
}

#[component]
pub fn Revising(revision: RwSignal<Option<Revision>>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let play = expect_context::<BoardLink>();
    // Another tab may edit or delete it while the dialog is open.
    let saved = Memo::new(move |_| {
        let (Revision::Title(id) | Revision::Labels(id)) = revision.get()?;
        all_templates.saved_templates.read().get(&id).cloned()
    });
    let is_renaming = move || saved.read().is_some() && matches!(revision.get(), Some(Revision::Title(_)));
    let is_labelling = move || saved.read().is_some() && !is_renaming();
    let close = move || revision.set(None);
    let labeller = move || {
        let first = saved.get_untracked()?.template;
        let template = Signal::derive(move || saved.get().map_or_else(|| first.clone(), |saved| saved.template));
        let edit = move |edit: TemplateEdit| {
            _ = saved.get().and_then(|old| labelling::revise(&old, edit)).map(|event| play.revise.run(event))
        };
        Some(view! { <Labeller template on_edit=edit on_done=close /> })
    };
    view! {
        <Dialog title=t!("templates.rename") is_open=Signal::derive(is_renaming) on_close=close><Rename saved on_done=close /></Dialog>
        <Dialog title=t!("labelling.title") is_open=Signal::derive(is_labelling) on_close=close>{labeller()}</Dialog>
    }
}

#[component]
fn Rename(saved: Memo<Option<SavedTemplate>>, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let play = expect_context::<BoardLink>();
    let title = saved.get_untracked().map(|saved| saved.template.title.clone());
    let title = RwSignal::new(title.unwrap_or_default());
    let commit = move |typed: String| {
        title.set(typed);
        Ok(())
    };
    let save = move || {
        let Some(old) = saved.get() else { return };
        let template = Arc::new(Template { title: title.read().trim().to_owned(), ..Template::clone(&old.template) });
        play.revise.run(TemplatesEvent::Revise { old, template });
        on_done.run(());
    };
    page::focus_soon(".renaming input".to_owned());
    view! {
        <form class="stack renaming">
            <TextField label=t!("editor.title") value=title commit refusal=Signal::derive(move || title_problem(title.read().trim())) />
            <div class="row"><Button kind="primary" submits=true is_default=true on_press=save>{t!("common.save")}</Button></div>
        </form>
    }
}
