//! The user's own memories, in a study.

mod own;
mod own_list;
mod saved_sets;

pub use own::OwnMemory;
pub use saved_sets::{ChosenMemories, SavedSets};
