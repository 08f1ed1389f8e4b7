//! One opening of a template, and the one saved template that its edits go to.

use std::sync::Arc;

use engine::Template;

use crate::{
    shared::storage::Stamp,
    templates::{SavedTemplates, TemplatesEvent, id_of, new_entries, template_record::SavedTemplate},
};

#[derive(Clone, Debug)]
pub(crate) struct EditSession {
    /// The built-in or linked template that it began from, which needs no copy. None if it began from a saved one.
    origin: Option<Arc<Template>>,
    copy: Option<SavedCopy>,
    former_titles: Vec<String>,
    is_edited: bool,
}

/// A session's entry among the saved templates.
#[derive(Clone, Debug)]
struct SavedCopy {
    id: String,
    /// What this board last saw there.
    version: Arc<Template>,
}

impl SavedCopy {
    fn new(entry: &SavedTemplate, version: Arc<Template>) -> Self {
        Self { id: id_of(entry).to_owned(), version }
    }
}

impl EditSession {
    pub(crate) fn new(origin: Arc<Template>) -> Self {
        Self { origin: Some(origin), copy: None, former_titles: Vec::new(), is_edited: false }
    }

    fn version(&self) -> Option<Arc<Template>> {
        self.copy.as_ref().map(|copy| copy.version.clone())
    }

    pub(crate) fn entry<'a>(&self, saved_templates: &'a SavedTemplates) -> Option<&'a SavedTemplate> {
        saved_templates.get(&self.copy.as_ref()?.id)
    }

    /// Whether this template is its latest, under any name that it has had.
    pub(crate) fn is_at(&self, template: &Arc<Template>) -> bool {
        self.version().or(self.origin.clone()) == Some(self.retitled(template))
    }

    fn needs_keeping(&self, template: &Arc<Template>) -> bool {
        self.origin.as_ref() != Some(template)
    }

    pub(crate) fn adopt_entry(&mut self, saved_templates: &SavedTemplates) {
        let origin = self.origin.as_ref().filter(|_| !self.is_edited);
        let Some(saved) = origin.and_then(|origin| saved_templates.holding(origin)) else { return };
        self.origin = None;
        self.copy = Some(SavedCopy::new(saved, saved.template.clone()));
    }

    pub(crate) fn follows_rename(&mut self, saved_templates: &SavedTemplates) -> bool {
        let (Some(saved), Some(SavedCopy { version, .. })) = (self.entry(saved_templates), &mut self.copy) else {
            return false;
        };
        let title = &saved.template.title;
        let is_renamed = *title != version.title && titled(version, title) == saved.template;
        if is_renamed {
            self.former_titles.push(version.title.clone());
            *version = saved.template.clone();
        }
        is_renamed
    }

    /// An earlier version, under the name that the template has now.
    pub(crate) fn retitled(&self, template: &Arc<Template>) -> Arc<Template> {
        match &self.copy {
            Some(SavedCopy { version, .. })
                if self.former_titles.contains(&template.title) && self.needs_keeping(template) =>
            {
                titled(template, &version.title)
            }
            _ => template.clone(),
        }
    }

    /// Saves `template` as this session's entry. An entry that has changed elsewhere is left as it is.
    pub(crate) fn keep(
        &mut self,
        template: Arc<Template>,
        saved_templates: &SavedTemplates,
        stamp: Stamp,
    ) -> Option<TemplatesEvent> {
        // When two tabs have edited at once, the other may have the id, and this version a new one.
        let unchanged = |(saved, version): (&SavedTemplate, Arc<Template>)| {
            if saved.template == version { Some(saved.clone()) } else { saved_templates.holding(&version).cloned() }
        };
        let own = self.entry(saved_templates).zip(self.version()).and_then(unchanged);
        self.is_edited = true;
        if !self.needs_keeping(&template) {
            self.copy = None;
            return own.map(|old| TemplatesEvent::Remove(vec![old]));
        }
        Some(match own {
            Some(old) => {
                self.copy = Some(SavedCopy::new(&old, template.clone()));
                TemplatesEvent::Revise { old, template }
            }
            None => {
                let new = new_entries(vec![template.clone()], stamp);
                self.copy = Some(SavedCopy::new(&new[0], template));
                TemplatesEvent::Add(new)
            }
        })
    }
}

fn titled(template: &Template, title: &str) -> Arc<Template> {
    Arc::new(Template { title: title.to_owned(), ..template.clone() })
}
