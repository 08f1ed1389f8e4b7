//! The user's own templates.

use app::{
    shared::{links::study_link, text::number::grouped},
    studies::audit_design,
    t,
    templates::{
        TemplatesEvent, id_of,
        intake::{self, is_found},
        template_record::SavedTemplate,
    },
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    all_templates::AllTemplates,
    board_link::BoardLink,
    export::{export_csv, export_json},
    proposals::LabelAll,
    revising::{Revising, Revision},
    tile::{Actions, TileButton},
};
use crate::{
    browser::{clock, page},
    components::Button,
    shared::{Navigation, Notices, StoredRecords},
};

const TILES_AT_A_TIME: usize = 24;

#[component]
pub fn Mine(search: RwSignal<String>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let shown = RwSignal::new(TILES_AT_A_TIME);
    let revision = RwSignal::new(None);
    let found = Memo::new(move |_| {
        let saved_templates = all_templates.saved_templates.read();
        let is_wanted = |(saved, name): &(&SavedTemplate, String)| {
            is_found(&search.read(), &[name, &saved.template.task, &saved.template.options.join(" ")])
        };
        let wanted = saved_templates.entries().iter().zip(saved_templates.names()).rev().filter(is_wanted);
        wanted.map(|(saved, name)| (id_of(saved).to_owned(), name)).collect::<Vec<_>>()
    });
    let count = move || match all_templates.saved_templates.read().entries().len() {
        0 => t!("templates.empty"),
        count => t!("templates.count", found = grouped(found.read().len()), count = grouped(count)),
    };
    view! {
        <section class="panel saved-templates">
            <div class="row spread"><h2>{t!("templates.mine")}</h2><Tools /></div>
            <p class="note">{count}</p>
            <ul class="tiles" hidden=move || found.read().is_empty()>
                <For
                    each={move || found.read().iter().take(shown.get()).cloned().collect::<Vec<_>>()}
                    key=Clone::clone
                    children=move |(id, title)| view! { <Tile id title revision /> }
                />
            </ul>
            <Show when=move || { found.read().len() > shown.get() }>
                <div class="row"><Button on_press=move || *shown.write() += 4 * TILES_AT_A_TIME>{t!("common.more")}</Button></div>
            </Show>
            <Revising revision />
        </section>
    }
}

#[component]
fn Tools() -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let navigation = expect_context::<Navigation>();
    let play = expect_context::<BoardLink>();
    let actions = Actions::new();
    let audit = move || {
        navigation
            .go(study_link::to_agents(&audit_design::design(&all_templates.own_templates())).with("show", "result"))
    };
    let create = move || {
        let saved = intake::blank(&all_templates.saved_templates.read(), clock::stamp());
        all_templates.send(TemplatesEvent::Add(vec![saved.clone()]));
        play.is_editing.set(true);
        actions.open(saved.template);
    };
    view! {
        <div class="row">
            <Show when=move || !all_templates.saved_templates.read().entries().is_empty()>
                <Button kind="primary" on_press=audit>{t!("templates.audit")}</Button>
                <LabelAll />
                <Button on_press=move || export_json(&all_templates.own_templates())>{t!("templates.export-json")}</Button>
                <Button on_press=move || export_csv(&all_templates.own_templates())>{t!("templates.export-csv")}</Button>
            </Show>
            <Button on_press=create>{t!("templates.new")}</Button>
        </div>
    }
}

#[component]
fn Tile(id: String, title: String, revision: RwSignal<Option<Revision>>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let stored_records = expect_context::<StoredRecords>();
    let actions = Actions::new();
    let id = StoredValue::new(id);
    let title = StoredValue::new(title);
    let saved = Memo::new(move |_| all_templates.saved_templates.read().get(&id.read_value()).cloned());
    let template = move || saved.get().map(|saved| saved.template);
    let delete = move || {
        let Some(saved) = saved.get() else { return };
        all_templates.send(TemplatesEvent::Remove(vec![saved.clone()]));
        let deleted = t!("common.deleted", name = saved.template.title);
        notices.offer(deleted, t!("common.undo"), move || all_templates.send(TemplatesEvent::Add(vec![saved.clone()])));
        page::focus_soon(".notice:last-of-type button".to_owned());
    };
    let detail = move || {
        let SavedTemplate { key, template, .. } = saved.get()?;
        let parts = [
            Some(t!("templates.size", facts = template.facts.len(), agents = template.agents)),
            (template.unlabelled() > 0).then(|| t!("templates.unlabelled", count = template.unlabelled())),
            template.model_labelled.then(|| t!("templates.model-labelled")),
            stored_records.is_unsaved(&key).then(|| t!("storage.not-saved")),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
    };
    let open = move || {
        if let Some(template) = template() {
            actions.open(template);
        }
    };
    let duplicate = move || {
        if let Some(template) = template() {
            actions.duplicate(template);
        }
    };
    let name = move || title.get_value();
    view! {
        <li>
            <h3>{name()}</h3>
            <p>{move || template().map(|template| excerpt(&template.task, 160))}</p>
            <p class="note">{detail}</p>
            <div class="row">
                <TileButton label=t!("trials.open") title=name() on_press=open />
                <TileButton label=t!("labelling.open") title=name() on_press=move || revision.set(Some(Revision::Labels(id.get_value()))) />
                <TileButton label=t!("templates.rename") title=name() on_press=move || revision.set(Some(Revision::Title(id.get_value()))) />
                <TileButton label=t!("templates.duplicate") title=name() on_press=duplicate />
                <TileButton label="JSON".to_owned() title=name() on_press=move || export_json(template().as_slice()) />
                <TileButton label="CSV".to_owned() title=name() on_press=move || export_csv(template().as_slice()) />
                <TileButton label=t!("common.delete") title=name() on_press=delete />
            </div>
        </li>
    }
}
