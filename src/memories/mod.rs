//! The user's own memories, in a study.

mod opened;
mod own;
mod own_list;
mod saved_corrections;
mod saved_sets;

pub use opened::OpenedMemory;
pub use own::OwnMemory;
pub use saved_corrections::SavedCorrections;
pub use saved_sets::{ChosenMemories, SavedSets};
