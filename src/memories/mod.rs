//! The user's own memories and pipelines, in a study.

mod opened;
mod own;
mod own_list;
mod saved_corrections;
mod saved_sets;

pub use opened::OpenedMemory;
pub use own::OwnSteps;
pub use own_list::OwnList;
pub use saved_corrections::SavedCorrections;
pub use saved_sets::{ChosenMemories, SavedSets};
