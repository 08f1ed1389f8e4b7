//! The list of the small model's files, which `scripts/add-model` puts in a site.

use serde_json::Value;

use crate::shared::files::{VERSION, json};

pub const FOLDER: &str = "model/";
pub const PATH: &str = "model/manifest.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    pub name: String,
    /// Names the source and the quantisation. Replies from other weights never join a run.
    pub weights: String,
    /// The code that runs the model. It changes with the site, and the parts do not.
    pub engine: ModelFile,
    pub parts: Vec<ModelFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelFile {
    /// Named after its hash, so that a stored copy is never stale.
    pub file: String,
    pub bytes: u32,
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
    let part = |ModelFile { file, bytes, sha256 }: &ModelFile| {
        json::object(vec![
            ("file", file.as_str().into()),
            ("bytes", (*bytes).into()),
            ("sha256", sha256.as_str().into()),
        ])
    };
    let fields = vec![
        ("version", VERSION.into()),
        ("name", manifest.name.as_str().into()),
        ("weights", manifest.weights.as_str().into()),
        ("engine", part(&manifest.engine)),
        ("parts", manifest.parts.iter().map(part).collect()),
    ];
    json::object(fields).to_string()
}

/// None for a site without the model.
pub fn read(text: &str) -> Option<Manifest> {
    let manifest = json::parse(text).ok()?;
    let part = |part: &Value| {
        let is_plain = |file: &&str| file.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
        let file = part["file"].as_str().filter(is_plain)?.to_owned();
        Some(ModelFile { file, bytes: json::count(&part["bytes"])?, sha256: json::string(&part["sha256"]) })
    };
    Some(Manifest {
        name: json::string(&manifest["name"]),
        weights: json::string(&manifest["weights"]),
        engine: part(&manifest["engine"])?,
        parts: json::items(&manifest["parts"]).iter().map(part).collect::<Option<_>>()?,
    })
}
