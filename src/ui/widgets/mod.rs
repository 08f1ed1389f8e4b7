//! Building blocks that every view shares. They take boxed closures, so each is compiled once.

pub mod buttons;
pub mod dialog;
pub mod document;
pub mod exchange;
pub mod fields;
pub mod layout;
pub mod notices;
pub mod reactive;
pub mod template_export;
pub mod template_picker;
pub mod upload;
