//! Templates: the built-in ones, their files, and the user's own.

pub mod builtin;
pub mod import;
pub mod intake;
pub mod labelling;
mod problems;
mod saved_templates;
pub mod template_file;
pub mod template_record;
pub mod template_table;

pub use problems::title_problem;
pub use saved_templates::{SavedTemplates, TemplatesEvent, id_of, new_entries};
