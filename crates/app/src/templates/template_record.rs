//! The user's saved templates, as stored records. `saved_templates` gives them their keys.

use std::sync::Arc;

use engine::Template;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::template_file;
use crate::shared::files::{VERSION, check_version, json};

pub const PREFIX: &str = "template/";

#[derive(Clone, Debug, PartialEq)]
pub struct SavedTemplate {
    pub key: String,
    /// When it was first saved, in milliseconds since 1970. It orders the list.
    pub added: f64,
    /// How many times it has been edited, which tells the later of two versions.
    pub revision: u64,
    pub template: Arc<Template>,
}

/// The fields are in alphabetical order, as every release has written them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredTemplate {
    added: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u64>,
    template: Value,
    #[serde(skip_deserializing)]
    version: u64,
}

/// Tells one version of a template from every other.
pub fn fingerprint(template: &Template) -> String {
    format!("{:016x}", xxh64(template_file::write(template).to_string().as_bytes(), 0))
}

impl SavedTemplate {
    pub fn new(template: Arc<Template>, added: f64) -> Self {
        Self { key: [PREFIX, &fingerprint(&template)].concat(), added, revision: 0, template }
    }

    pub fn write(&self) -> String {
        json::write(&StoredTemplate {
            added: self.added,
            revision: (self.revision > 0).then_some(self.revision),
            template: template_file::write(&self.template),
            version: VERSION,
        })
    }

    pub fn read(key: &str, text: &str) -> Result<Self, String> {
        let record = json::parse(text)?;
        check_version(&record["version"])?;
        let stored: StoredTemplate = serde_json::from_value(record).unwrap_or_default();
        let template = template_file::read(&stored.template).map_err(|problems| problems.join(" "))?;
        Ok(Self {
            key: key.to_owned(),
            added: stored.added,
            revision: stored.revision.unwrap_or_default(),
            template: Arc::new(template),
        })
    }
}
