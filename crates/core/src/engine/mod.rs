//! The science, in the order of the pipeline:
//!
//! ```text
//! template + layout -> discussion -> claims -> policy + budget -> memory -> margin -> decider
//! ```

pub mod template;

pub mod verifier;

pub mod draws;

pub mod layout;

pub mod discussion;

pub mod tokens;

pub mod policy;

pub mod memory;

pub mod margin;

pub mod decider;

pub mod trial;

pub mod funnel;

pub mod scenario;

pub mod history;

pub mod sweep;

pub mod landscape;

pub mod flip;

pub mod pace;
