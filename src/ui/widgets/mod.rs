//! The older building blocks, which Learn, Class, Study, Templates and the model panels are still written in.
//! New views use `components`.

pub mod adapters;
pub mod buttons;
pub mod document;
pub mod fields;
pub mod layout;
pub mod reactive;
