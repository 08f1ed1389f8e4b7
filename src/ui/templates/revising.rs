//! The dialogs that rename or label a saved template.

use std::sync::Arc;

use hidden_profile_core::{
    app::{labelling, shelf::ShelfEvent},
    engine::{
        scenario::Edit,
        template::{Template, title_problem},
    },
    formats::shelf::Saved,
    t,
};
use leptos::prelude::*;

use crate::{
    browser::page,
    ui::{
        components::{Button, Dialog, TextField},
        labelling::Labeller,
        state::{library::Library, stage::Stage},
    },
};

/// Each with the template's id on the shelf.
#[derive(Clone, PartialEq)]
pub enum Revision {
    Title(String),
    Labels(String),
}

#[component]
pub fn Revising(revision: RwSignal<Option<Revision>>) -> impl IntoView {
    let (library, play) = (expect_context::<Library>(), expect_context::<Stage>());
    // Another tab may edit or delete it while the dialog is open.
    let saved = Memo::new(move |_| {
        let (Revision::Title(id) | Revision::Labels(id)) = revision.get()?;
        library.shelf.read().get(&id).cloned()
    });
    let is_renaming = move || saved.read().is_some() && matches!(revision.get(), Some(Revision::Title(_)));
    let is_labelling = move || saved.read().is_some() && !is_renaming();
    let close = move || revision.set(None);
    let labeller = move || {
        let first = saved.get_untracked()?.template;
        let template = Signal::derive(move || saved.get().map_or_else(|| first.clone(), |saved| saved.template));
        let edit = move |edit: Edit| {
            _ = saved.get().and_then(|old| labelling::revise(&old, edit)).map(|event| play.revise(event))
        };
        Some(view! { <Labeller template on_edit=edit on_done=close /> })
    };
    view! {
        <Dialog title=t!("templates.rename") is_open=Signal::derive(is_renaming) on_close=close><Rename saved on_done=close /></Dialog>
        <Dialog title=t!("labelling.title") is_open=Signal::derive(is_labelling) on_close=close>{labeller()}</Dialog>
    }
}

#[component]
fn Rename(saved: Memo<Option<Saved>>, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let (play, title) = (expect_context::<Stage>(), saved.get_untracked().map(|saved| saved.template.title.clone()));
    let title = RwSignal::new(title.unwrap_or_default());
    let commit = move |typed: String| {
        title.set(typed);
        Ok(())
    };
    let save = move || {
        let Some(old) = saved.get() else { return };
        let template = Arc::new(Template { title: title.read().trim().to_owned(), ..Template::clone(&old.template) });
        play.revise(ShelfEvent::Revise { old, template });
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
