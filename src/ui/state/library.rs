//! Templates: the built-in ones, fetched on demand, and the user's shelf.

use futures::future::try_join_all;

use super::records::{self, Change};
use crate::{
    browser::{clock, fetch},
    engine::{draws::ascending, scenario::Scenario, template::Template},
    formats::{
        builtin::{self, Listing},
        fragment::Fragment,
        play_link::{self, Source, unpack_template},
        shelf::{self, Saved},
        template_file,
    },
    study::plan::{Collection, Design},
    text,
    ui::prelude::*,
};

pub struct Library {
    originals: RwSignal<Vec<Arc<Template>>>,
    /// In the interface's language first.
    pub listings: RwSignal<Arc<Vec<Listing>>>,
    listed_for: StoredValue<&'static str>,
    /// Oldest first.
    pub shelf: RwSignal<Arc<Vec<Saved>>>,
    /// Whether the shelf holds something that could not be stored, which a reload from storage would lose.
    is_unstored: StoredValue<bool>,
    /// A saved template that the last edit only happened to equal. The next edit must not take its place.
    passed_through: StoredValue<String>,
}

impl Library {
    pub fn new(opening: Arc<Template>) -> Self {
        Self {
            originals: RwSignal::new(vec![opening]),
            listings: RwSignal::default(),
            listed_for: StoredValue::new(""),
            shelf: RwSignal::default(),
            is_unstored: StoredValue::new(false),
            passed_through: StoredValue::default(),
        }
    }

    pub async fn builtin(&self, id: &str) -> Result<Arc<Template>, String> {
        if let Some(known) = self.originals.read_untracked().iter().find(|template| template.id == id) {
            return Ok(known.clone());
        }
        let text = fetch::own_file(&builtin::path(id)).await;
        let template = Arc::new(
            text.and_then(|text| template_file::parse(&text).ok())
                .ok_or_else(|| t!("common.not-fetched", name = id))?,
        );
        self.originals.write().push(template.clone());
        Ok(template)
    }

    /// The template that a link names or holds.
    pub async fn linked(&self, fragment: &Fragment) -> Result<Arc<Template>, String> {
        match Source::of(fragment)? {
            Source::Builtin(id) => self.builtin(&id).await,
            Source::Packed(packed) => unpack_template(&packed).map(Arc::new),
        }
    }

    /// The templates that a study runs on.
    pub async fn chosen(&self, design: &Design) -> Result<Vec<Arc<Template>>, String> {
        let absent = |id: &String| Err(t!("study.unknown-template", id = text::excerpt(id, 40)));
        if design.set == Collection::Builtin {
            let ids = if design.only.is_empty() { builtin::ids() } else { design.only.clone() };
            if let Some(unknown) = ids.iter().find(|id| builtin::language(id).is_none()) {
                return absent(unknown);
            }
            return try_join_all(ids.iter().map(|id| self.builtin(id))).await;
        }
        self.reload().await;
        let shelf = self.shelf.get_untracked();
        if let Some(unknown) = design.only.iter().find(|id| shelf.iter().all(|saved| saved.template.id != **id)) {
            return absent(unknown);
        }
        let templates = shelf.iter().map(|saved| saved.template.clone());
        Ok(templates.filter(|template| design.only.is_empty() || design.only.contains(&template.id)).collect())
    }

    pub fn is_original(&self, template: &Arc<Template>) -> bool {
        self.originals.read().contains(template)
    }

    pub fn source(&self, template: &Arc<Template>) -> Result<Source, String> {
        if self.is_original(template) { Ok(Source::Builtin(template.id.clone())) } else { Source::pack(template) }
    }

    pub fn play_link(&self, scenario: &Scenario) -> Result<Fragment, String> {
        Ok(play_link::write(scenario, &self.source(&scenario.template)?))
    }

    pub fn fetch_listings(&'static self) {
        let language = text::language().code;
        if std::mem::replace(&mut *self.listed_for.write_value(), language) == language {
            return;
        }
        spawn(async move {
            let mut listings = Vec::new();
            for code in [language, "en"].into_iter().skip(usize::from(language == "en")) {
                match fetch::own_file(&builtin::index_path(code)).await.and_then(|text| builtin::read_index(&text).ok())
                {
                    Some(index) => listings.extend(index),
                    None => self.listed_for.set_value(""),
                }
            }
            self.listings.set(Arc::new(listings));
        });
    }

    pub fn saved_as(&self, template: &Arc<Template>) -> Option<Saved> {
        self.shelf.read().iter().find(|saved| saved.template == *template).cloned()
    }

    /// Reads the shelf again, since another tab may have changed it.
    pub async fn reload(&self) {
        let (before, mut shelf) = (self.shelf.get_untracked(), Vec::new());
        let read =
            records::read_each(shelf::PREFIX, &mut |key, text| Saved::read(key, text).map(|saved| shelf.push(saved)))
                .await;
        // A change made meanwhile is not in what was read.
        if read.is_ok() && Arc::ptr_eq(&before, &self.shelf.get_untracked()) && !self.is_unstored.get_value() {
            let by_fraction = ascending(shelf.iter().map(|saved| (saved.added % 1000.0 * 1e4) as u32));
            let order = ascending(by_fraction.iter().map(|&position| (shelf[position].added / 1000.0) as u32));
            self.shelf.set(Arc::new(order.into_iter().map(|position| shelf[by_fraction[position]].clone()).collect()));
        }
    }

    /// Records for new templates, which will list in the order given.
    pub fn stamped(templates: Vec<Arc<Template>>) -> Vec<Saved> {
        let now = clock::date();
        templates
            .into_iter()
            .zip(0_u32..)
            .map(|(template, position)| Saved::new(template, now + f64::from(position) / 100.0))
            .collect()
    }

    /// Takes some off the shelf and puts others on, as one change.
    pub fn exchange(&'static self, removed: &[Saved], added: &[Saved]) {
        let gone: std::collections::HashSet<&str> =
            removed.iter().chain(added).map(|saved| saved.key.as_str()).collect();
        let mut shelf: Vec<Saved> =
            self.shelf.get_untracked().iter().filter(|saved| !gone.contains(saved.key.as_str())).cloned().collect();
        for saved in added {
            shelf.insert(shelf.partition_point(|other| other.added <= saved.added), saved.clone());
        }
        self.shelf.set(Arc::new(shelf));
        let removals = removed.iter().map(|saved| Change::Remove(saved.key.clone()));
        let changes = removals.chain(added.iter().map(|saved| Change::Put(saved.key.clone(), saved.write()))).collect();
        spawn(async move {
            if let Err(problem) = records::write(changes).await {
                self.is_unstored.set_value(true);
                app().notices.refuse(problem);
            }
        });
    }

    /// Keeps an edit: in place of the saved template that it was made to, or as a new one. An original needs no copy.
    pub fn revise(&'static self, before: &Arc<Template>, after: &Arc<Template>) {
        if before == after {
            return;
        }
        let passed = std::mem::take(&mut *self.passed_through.write_value());
        let old = untrack(|| self.saved_as(before)).filter(|old| old.key != passed);
        let twin = untrack(|| self.saved_as(after));
        let is_kept = twin.is_some() || untrack(|| self.is_original(after));
        self.passed_through.set_value(twin.map(|twin| twin.key).unwrap_or_default());
        let new = (!is_kept).then(|| Saved::new(after.clone(), old.as_ref().map_or_else(clock::date, |old| old.added)));
        self.exchange(old.as_slice(), new.as_slice());
    }
}
