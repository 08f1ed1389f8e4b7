//! Templates: the built-in ones, their files, and the user's own.

mod arrivals;
pub mod builtin;
pub mod import;
pub mod intake;
pub mod labelling;
mod problems;
mod saved_templates;
pub mod template_file;
pub mod template_record;
pub mod template_table;

pub use arrivals::{Arrivals, Clash, with_free_ids};
pub use problems::title_problem;
pub use saved_templates::{SavedTemplates, TemplatesEvent, id_of, new_entries};
