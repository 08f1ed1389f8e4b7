//! Templates: the built-in ones, fetched on demand, and the user's saved ones.

use std::sync::Arc;

use app::{
    play::{
        last_boards::{self, LastBoards},
        play_link::{self, TemplateSource},
    },
    shared::{links::fragment::Fragment, text},
    t,
    templates::{
        SavedTemplates, TemplatesEvent,
        builtin::{self, ListedTemplate},
        id_of, template_file,
        template_record::PREFIX,
    },
};
use engine::{Scenario, Template};
use futures::future::try_join_all;
use leptos::prelude::*;
use llm::shorten;
use study::{Collection, Design};

use crate::{
    browser::{fetch, storage::Storage},
    shared::{Notices, StoredRecords, loading::NotLoaded, spawn},
};

/// Compression is needed only for a template that is not built in.
#[derive(Clone, Copy)]
pub struct Packing {
    pub pack: fn(&Template) -> Result<TemplateSource, String>,
    unpack: fn(&str) -> Result<Template, String>,
}

split_point!(packing: pub fn load_packing() -> Packing = Packing { pack: TemplateSource::pack, unpack: play_link::unpack_template });

#[derive(Clone, Copy)]
pub struct AllTemplates {
    originals: RwSignal<Vec<Arc<Template>>>,
    /// In the interface's language first.
    pub listings: RwSignal<Arc<Vec<ListedTemplate>>>,
    listed_for: StoredValue<&'static str>,
    pub saved_templates: RwSignal<SavedTemplates>,
    stored_records: StoredRecords,
    notices: Notices,
}

impl AllTemplates {
    pub fn new(opening: Arc<Template>, stored_records: StoredRecords, notices: Notices) -> Self {
        Self {
            originals: RwSignal::new(vec![opening]),
            listings: RwSignal::default(),
            listed_for: StoredValue::new(""),
            saved_templates: RwSignal::default(),
            stored_records,
            notices,
        }
    }

    pub async fn builtin(self, id: &str) -> Result<Arc<Template>, String> {
        if let Some(known) = self.originals.read_untracked().iter().find(|template| template.id == id) {
            return Ok(known.clone());
        }
        let template = fetch::own_file(&builtin::path(id)).await.and_then(|text| template_file::parse(&text).ok());
        let template = Arc::new(template.ok_or_else(|| t!("common.not-fetched", name = id))?);
        self.originals.write().push(template.clone());
        Ok(template)
    }

    /// A built-in template that has translations, in the interface's language.
    pub async fn translated(self, id: &str) -> Result<Arc<Template>, String> {
        self.builtin(&builtin::translation(id, text::language().code)).await
    }

    /// The board that a saved template was last seen on.
    pub fn last_board(self, template: &Arc<Template>) -> Option<Scenario> {
        last_boards().of(&self.saved_id(template)?, template.clone())
    }

    pub fn note_board(self, scenario: &Scenario) {
        if let Some(id) = self.saved_id(&scenario.template) {
            // The address holds the board too, so a browser that will not store this loses little.
            _ = Storage::Lasting.set(last_boards::SETTING, Some(&last_boards().with(&id, scenario).0));
        }
    }

    fn saved_id(self, template: &Arc<Template>) -> Option<String> {
        self.saved_templates.read_untracked().holding(template).map(|saved| id_of(saved).to_owned())
    }

    /// The template that a link names or holds.
    pub async fn linked(self, fragment: &Fragment) -> Result<Arc<Template>, String> {
        match TemplateSource::of(fragment)? {
            TemplateSource::Builtin(id) => self.builtin(&id).await,
            TemplateSource::Packed(packed) => {
                (load_packing().await.map_err(NotLoaded::advice)?.unpack)(&packed).map(Arc::new)
            }
        }
    }

    /// The templates that a study runs on.
    pub async fn chosen(self, design: &Design) -> Result<Vec<Arc<Template>>, String> {
        let absent = |id: &String| Err(t!("study.unknown-template", id = shorten::excerpt(id, 40)));
        if design.set == Collection::Builtin {
            let ids = if design.only.is_empty() { builtin::ids() } else { design.only.clone() };
            if let Some(unknown) = ids.iter().find(|id| builtin::language(id).is_none()) {
                return absent(unknown);
            }
            if design.only.is_empty() {
                self.fetch_all().await?;
            }
            return try_join_all(ids.iter().map(|id| self.builtin(id))).await;
        }
        self.reload().await;
        let mut templates = self.own_templates();
        if let Some(unknown) = design.only.iter().find(|id| templates.iter().all(|template| template.id != **id)) {
            return absent(unknown);
        }
        templates.retain(|template| design.only.is_empty() || design.only.contains(&template.id));
        Ok(templates)
    }

    /// Fetches the English templates in one request, unless they are all here.
    async fn fetch_all(self) -> Result<(), String> {
        let is_here = |id: &String| self.originals.read_untracked().iter().any(|template| template.id == *id);
        if builtin::ids().iter().all(is_here) {
            return Ok(());
        }
        let templates = fetch::own_file(builtin::ALL_PATH).await.and_then(|text| builtin::read_all(&text));
        let mut templates = templates.ok_or_else(|| t!("common.not-fetched", name = builtin::ALL_PATH))?;
        templates.retain(|template| !is_here(&template.id));
        self.originals.write().extend(templates.into_iter().map(Arc::new));
        Ok(())
    }

    pub fn own_templates(self) -> Vec<Arc<Template>> {
        self.saved_templates.read_untracked().entries().iter().map(|saved| saved.template.clone()).collect()
    }

    pub fn is_original(self, template: &Arc<Template>) -> bool {
        self.originals.read().contains(template)
    }

    /// Calling this from Play's first screen would put compression in the first load.
    pub fn source(self, template: &Arc<Template>) -> Result<TemplateSource, String> {
        if self.is_original(template) {
            Ok(TemplateSource::Builtin(template.id.clone()))
        } else {
            TemplateSource::pack(template)
        }
    }

    pub fn play_link(self, scenario: &Scenario) -> Result<Fragment, String> {
        Ok(play_link::write(scenario, &self.source(&scenario.template)?))
    }

    pub fn fetch_listings(self) {
        let language = text::language().code;
        if self.listed_for.get_value() == language {
            return;
        }
        self.listed_for.set_value(language);
        spawn(async move {
            let mut listings = Vec::new();
            let codes = if language == "en" { vec!["en"] } else { vec![language, "en"] };
            for code in codes {
                let index = fetch::own_file(&builtin::index_path(code)).await;
                match index.and_then(|text| builtin::read_index(&text).ok()) {
                    Some(index) => listings.extend(index),
                    None => {
                        self.listed_for.set_value("");
                        self.notices.refuse(t!("common.not-fetched", name = t!("picker.built-in")));
                    }
                }
            }
            self.listings.set(Arc::new(listings));
        });
    }

    /// Reads the saved templates again, since another tab may have changed them.
    pub async fn reload(self) {
        let reading = self.stored_records.read(PREFIX).await;
        if reading.failure.is_some() && !self.saved_templates.read_untracked().entries().is_empty() {
            return;
        }
        let read = SavedTemplates::read(&reading.records);
        if let Some(first) = read.damaged.first() {
            let count = read.damaged.len();
            self.notices.refuse(t!("storage.damaged", count = count, key = first.key, cause = first.cause));
        }
        if *self.saved_templates.read_untracked() != read.saved_templates {
            self.saved_templates.set(read.saved_templates);
        }
        self.stored_records.save(read.repairs);
    }

    pub fn send(self, event: TemplatesEvent) {
        let changes = self.saved_templates.write().apply(event);
        self.stored_records.save(changes);
    }
}

fn last_boards() -> LastBoards {
    LastBoards(Storage::Lasting.get(last_boards::SETTING).unwrap_or_default())
}
