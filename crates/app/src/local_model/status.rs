//! Where the small model stands in this browser, and what can go wrong with it.

use std::fmt::{self, Display};

use super::model_manifest::Manifest;
use crate::{shared::text::number::grouped, t};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModelPhase {
    /// The site and the storage have not been looked at yet.
    #[default]
    Unknown,
    Idle,
    Downloading,
    Starting,
    Ready,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelStatus {
    pub phase: ModelPhase,
    /// None if this site was built without the model.
    pub manifest: Option<Manifest>,
    /// The bytes of the manifest's files that have arrived.
    pub arrived: u64,
    /// Whether all of the weights are stored.
    pub is_whole: bool,
    /// Whether anything is stored, for this release of the site or another.
    pub has_files: bool,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    NotInBuild,
    NotDownloaded,
    Unreachable,
    /// What the site sent is not what its manifest lists.
    ArrivedDamaged,
    /// This stored file has changed or gone.
    StoredDamaged(String),
    Full,
    /// Under the browser's name for the cause.
    NoStorage(String),
    /// The page is on neither https nor localhost.
    Insecure,
    Memory,
    NoSimd,
    Crashed(String),
    /// A run was begun with this model, and the site now has another.
    OtherWeights(String),
}

/// Rounded up.
pub fn megabytes(bytes: u64) -> String {
    grouped(bytes.div_ceil(1_000_000) as usize)
}

impl Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NotInBuild => t!("local.not-in-build"),
            Self::NotDownloaded => t!("local.not-downloaded"),
            Self::Unreachable => t!("local.unreachable"),
            Self::ArrivedDamaged => t!("local.arrived-damaged"),
            Self::StoredDamaged(_) => t!("local.stored-damaged"),
            Self::Full => t!("local.full"),
            Self::NoStorage(cause) => t!("local.no-storage", cause = cause),
            Self::Insecure => t!("local.insecure"),
            Self::Memory => t!("local.memory"),
            Self::NoSimd => t!("local.no-simd"),
            Self::Crashed(cause) => t!("local.crashed", cause = cause),
            Self::OtherWeights(model) => t!("local.other-weights", model = model),
        })
    }
}
