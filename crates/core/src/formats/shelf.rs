//! The user's saved templates, as stored records. `app::shelf` gives them their keys.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use xxhash_rust::xxh64::xxh64;

use super::{VERSION, check_version, json, template_file};
use crate::engine::template::Template;

pub const PREFIX: &str = "template/";

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub key: String,
    /// When it was first saved, in milliseconds since 1970. It orders the list.
    pub added: f64,
    pub template: Arc<Template>,
}

impl Saved {
    pub fn new(template: Arc<Template>, added: f64) -> Self {
        let hash = xxh64(template_file::write(&template).to_string().as_bytes(), 0);
        Self { key: format!("{PREFIX}{hash:016x}"), added, template }
    }

    pub fn write(&self) -> String {
        let template = template_file::write(&self.template);
        json::object(vec![("version", VERSION.into()), ("added", self.added.into()), ("template", template)])
            .to_string()
    }

    pub fn read(key: &str, text: &str) -> Result<Self, String> {
        let record = json::parse(text)?;
        check_version(&record["version"])?;
        let template = template_file::read(&record["template"]).map_err(|problems| problems.join(" "))?;
        Ok(Self {
            key: key.to_owned(),
            added: record["added"].as_f64().unwrap_or_default(),
            template: Arc::new(template),
        })
    }
}

/// Imported templates, set against those already saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrivals {
    pub new: Vec<Arc<Template>>,
    pub already_saved: usize,
    /// Each has the id of a saved template that differs from it.
    pub clashes: Vec<(Arc<Template>, Saved)>,
    /// Whether it is unclear which saved template a clashing one would replace.
    pub is_ambiguous: bool,
}

impl Arrivals {
    pub fn sort(incoming: Vec<Template>, shelf: &[Saved]) -> Self {
        let mut by_id: HashMap<&str, Vec<&Saved>> = HashMap::new();
        shelf.iter().for_each(|saved| by_id.entry(&saved.template.id).or_default().push(saved));
        let (mut arrivals, mut met) = (Self::default(), HashSet::new());
        for template in incoming.into_iter().map(Arc::new) {
            let namesakes = by_id.get(template.id.as_str());
            let is_repeat = !met.insert(template.id.clone());
            arrivals.is_ambiguous |= namesakes.is_some_and(|namesakes| namesakes.len() > 1 || is_repeat);
            match namesakes {
                None => arrivals.new.push(template),
                Some(namesakes) if namesakes.iter().any(|saved| saved.template == template) => {
                    arrivals.already_saved += 1
                }
                Some(namesakes) => arrivals.clashes.push((template, namesakes[0].clone())),
            }
        }
        arrivals
    }
}

/// Numbers the id and title of each template whose id is taken, by the shelf or by one before it.
pub fn with_free_ids(templates: Vec<Arc<Template>>, taken: &mut dyn Iterator<Item = String>) -> Vec<Arc<Template>> {
    let mut taken: HashSet<String> = taken.collect();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    let rename = |mut template: Arc<Template>| {
        if !taken.insert(template.id.clone()) {
            let number = last_number.entry(template.id.clone()).or_insert(2);
            while !taken.insert(format!("{}-{number}", template.id)) {
                *number += 1;
            }
            let template = Arc::make_mut(&mut template);
            (template.id, template.title) =
                (format!("{}-{number}", template.id), format!("{} ({number})", template.title));
        }
        template
    };
    templates.into_iter().map(rename).collect()
}
