//! Building blocks that every view shares. They take boxed closures, so each is compiled once.

pub mod buttons;
pub mod document;
pub mod fields;
pub mod layout;
pub mod reactive;
pub mod template_picker;
