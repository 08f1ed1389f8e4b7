//! The list of the small model's files, which `scripts/add-model` puts in a site.

use serde::{Deserialize, Serialize};

use crate::shared::files::VERSION;

pub const FOLDER: &str = "model/";
pub const PATH: &str = "model/manifest.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(default)]
    pub name: String,
    /// Names the source and the quantisation. Replies from other weights never join a run.
    #[serde(default)]
    pub weights: String,
    /// The code that runs the model. It changes with the site, and the parts do not.
    pub engine: ModelFile,
    #[serde(default)]
    pub parts: Vec<ModelFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelFile {
    /// Named after its hash, so that a stored copy is never stale.
    pub file: String,
    pub bytes: u32,
    #[serde(default)]
    pub sha256: String,
}

impl Manifest {
    pub fn files(&self) -> impl Iterator<Item = &ModelFile> {
        [&self.engine].into_iter().chain(&self.parts)
    }

    pub fn bytes(&self) -> u64 {
        self.files().map(|part| u64::from(part.bytes)).sum()
    }
}

pub fn write(manifest: &Manifest) -> String {
    let mut fields = serde_json::to_value(manifest).unwrap_or_default();
    fields["version"] = VERSION.into();
    fields.to_string()
}

/// None for a site without the model.
pub fn read(text: &str) -> Option<Manifest> {
    let manifest: Manifest = serde_json::from_str(text).ok()?;
    let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    let has_plain_names = manifest.files().all(|part| is_plain(&part.file));
    has_plain_names.then_some(manifest)
}
