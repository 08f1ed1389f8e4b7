//! The small model in this tab.

mod offer;
mod tab_model;

pub use offer::LocalOffer;
pub use tab_model::TabModel;
