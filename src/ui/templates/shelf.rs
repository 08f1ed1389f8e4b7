//! The user's own templates.

use hidden_profile_core::app::shelf::{ShelfEvent, new_entries};

use super::{is_found, open_template, tile};
use crate::{
    browser::{clock, page},
    engine::{
        layout::Pattern,
        template::{Fact, Label, Stance, Template},
    },
    formats::{
        fragment::{Fragment, View, ids},
        shelf::{Saved, with_free_ids},
    },
    text::number::grouped,
    ui::{
        prelude::*,
        widgets::template_export::{export_csv, export_json},
    },
};

const TILES_AT_A_TIME: usize = 24;

/// Shelves a template under an id that nothing else has.
fn add(template: Arc<Template>, is_copy: bool) -> Arc<Template> {
    let (library, own) = (&app().library, is_copy.then(|| template.id.clone()));
    let mut taken = library.own_templates().into_iter().map(|template| template.id.clone()).chain(own);
    let named = with_free_ids(vec![template], &mut taken);
    library.send(ShelfEvent::Add(new_entries(named.clone(), clock::stamp())));
    named[0].clone()
}

pub fn duplicate(template: Arc<Template>) {
    let copy = add(template, true);
    app().notices.offer(t!("templates.added", name = copy.title), t!("common.open-in-play"), move || {
        open_template(copy.clone())
    });
}

fn create() {
    let options: Vec<String> = (1..=3).map(|number| t!("editor.new-option", number = number)).collect();
    let fact = |option: usize| Fact {
        text: t!("templates.new-fact", option = options[option]),
        label: Label::relevant(option, Stance::For),
        holders: None,
    };
    let template = Template {
        id: "untitled".to_owned(),
        title: t!("templates.untitled"),
        task: t!("templates.new-task"),
        criteria: Vec::new(),
        facts: [0, 0, 1].map(fact).into(),
        options,
        correct: 0,
        decoy: Some(1),
        agents: 4,
        model_labelled: false,
    };
    app().play.is_editing.set(true);
    open_template(add(Arc::new(template), false));
}

pub fn view(search: RwSignal<String>) -> AnyView {
    let (shelf, shown, renaming) = (app().library.shelf, RwSignal::new(TILES_AT_A_TIME), RwSignal::new(None::<Saved>));
    let every = || app().library.own_templates();
    let audit = move || {
        let has_own = every().iter().any(|template| template.facts.iter().any(|fact| fact.holders.is_some()));
        let link = Fragment::new(View::Study).with("set", "mine").with("budgets", 60).with("show", "audit");
        app().navigation.go(if has_own { link.with("layouts", ids(Pattern::ALL)) } else { link });
    };
    let with_some = move || {
        all(vec![
            primary(t!("templates.audit"), audit),
            button(t!("templates.export-json"), move || export_json(&every())),
            button(t!("templates.export-csv"), move || export_csv(&every())),
        ])
    };
    let tiles = live(move || {
        let (whole, search) = (shelf.read(), search.get());
        let shelf = whole.entries();
        let found: Vec<(&Saved, String)> = shelf
            .iter()
            .zip(whole.names())
            .rev()
            .filter(|(saved, name)| is_found(&search, name, &saved.template.task, &saved.template.options))
            .collect();
        let count = if shelf.is_empty() {
            t!("templates.empty")
        } else {
            t!("templates.count", found = grouped(found.len()), count = grouped(shelf.len()))
        };
        let more = (found.len() > shown.get())
            .then(|| row(vec![button(t!("common.more"), move || *shown.write() += 4 * TILES_AT_A_TIME)]));
        all(vec![
            note(count),
            list("tiles", found.iter().take(shown.get()).map(|(saved, name)| item(saved, name, renaming)).collect()),
            more.unwrap_or_else(nothing),
        ])
    });
    let transcript =
        link("button quiet", t!("view.transcript"), app().navigation.link_to(View::Transcript).to_string());
    let actions = row(vec![
        when(move || !shelf.read().entries().is_empty(), with_some),
        button(t!("templates.new"), create),
        transcript,
    ]);
    group(
        "panel shelf",
        vec![group("row spread", vec![heading(t!("templates.mine")), actions]), tiles, rename_dialog(renaming)],
    )
}

fn item(saved: &Saved, title: &str, renaming: RwSignal<Option<Saved>>) -> AnyView {
    let template = &saved.template;
    let action = |label: String, act: Setter<Saved>| {
        let (saved, name) = (saved.clone(), [&label, ": ", title].concat());
        Button::new("button quiet", words(label), move || act(saved.clone())).named(name).once().view()
    };
    let label = |saved: Saved| {
        open_template(saved.template);
        // The dialog reads the template when it opens, so it waits for the link to be followed.
        clock::after(150.0, || app().play.is_labelling.set(true));
    };
    let delete = |saved: Saved| {
        let (library, notices) = (&app().library, &app().notices);
        library.send(ShelfEvent::Remove(vec![saved.clone()]));
        notices.offer(t!("common.deleted", name = saved.template.title), t!("common.undo"), move || {
            library.send(ShelfEvent::Add(vec![saved.clone()]))
        });
        page::focus_soon(".notice:last-of-type button".to_owned());
    };
    let mut detail = vec![t!("templates.size", facts = template.facts.len(), agents = template.agents)];
    detail.extend((template.unlabelled() > 0).then(|| t!("templates.unlabelled", count = template.unlabelled())));
    detail.extend(template.model_labelled.then(|| t!("templates.model-labelled")));
    detail.extend(app().vault.is_unsaved(&saved.key).then(|| t!("storage.not-saved")));
    let mut actions = vec![action(t!("trials.open"), Arc::new(|saved| open_template(saved.template)))];
    actions.extend((template.unlabelled() > 0).then(|| action(t!("labelling.open"), Arc::new(label))));
    actions.extend([
        action(t!("templates.rename"), Arc::new(move |saved| renaming.set(Some(saved)))),
        action(t!("templates.duplicate"), Arc::new(|saved| duplicate(saved.template))),
        action("JSON".to_owned(), Arc::new(|saved| export_json(&[saved.template]))),
        action("CSV".to_owned(), Arc::new(|saved| export_csv(&[saved.template]))),
        action(t!("common.delete"), Arc::new(delete)),
    ]);
    tile(subheading(title.to_owned()), &template.task, detail.join(" · "), actions)
}

fn rename_dialog(renaming: RwSignal<Option<Saved>>) -> AnyView {
    dialog(t!("templates.rename"), bind(move || renaming.read().is_some(), move |_| renaming.set(None)), move || {
        let Some(old) = renaming.get() else { return nothing() };
        let title = RwSignal::new(old.template.title.clone());
        let save = move || {
            let title = title.get_untracked().trim().to_owned();
            if !title.is_empty() {
                let template = Arc::new(Template { title, ..Template::clone(&old.template) });
                app().play.rename(ShelfEvent::Revise { old: old.clone(), template });
            }
            renaming.set(None);
        };
        stack(vec![
            field("field", t!("editor.title"), bound(title)).view(),
            row(vec![primary(t!("common.save"), save)]),
        ])
    })
}
