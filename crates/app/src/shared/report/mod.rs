//! Results as plain values, which the page, a projector and a Markdown file show alike.

mod chart;
pub mod face;
pub mod figures;
pub mod funnel;
pub mod markdown;
mod section;
mod slides;
mod table;

pub use chart::{Chart, Series, Style, escape, scale_for};
pub use section::{Block, Section, resting_on};
pub use slides::{Bar, Body, Card, Column, Counter, HeldFact, Panel, ShownTwist, Slide};
pub use table::{Cell, Table, TrialSet, caption};
