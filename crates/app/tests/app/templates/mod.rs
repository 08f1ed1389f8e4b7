//! Templates.

mod builtin;
mod import;
mod intake;
mod labelling;
mod saved;
