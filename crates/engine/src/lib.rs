//! The science, in the order of the pipeline:
//!
//! ```text
//! template + layout -> discussion -> claims -> policy + budget -> memory -> margin -> decider
//! ```

mod balance;
mod choice;
mod decider;
mod discussion;
pub mod draws;
mod flip;
mod funnel;
mod holders;
mod label;
mod landscape;
mod layout;
mod lead;
mod margin;
pub mod memory;
mod mention;
mod number;
mod pace;
mod policy;
mod scenario;
pub mod sweep;
mod template;
pub mod tokens;
mod trial;
mod verifier;

pub use balance::keep_balance;
pub use choice::Choice;
pub use decider::{Impression, Weights};
pub use discussion::{Claim, Discussion, Statement};
pub use flip::{Flip, Goal, Search, single_drags};
pub use funnel::{Funnel, Stage, Trail};
pub use holders::{Drag, Holders, Place};
pub use label::{FACT_WEIGHTS, Importance, Label, Stance};
pub use landscape::{Landscape, MarginBar};
pub use layout::{GROUPS, Layout, Pattern, Spread, spread_of};
pub use margin::{Profile, Scores};
pub use mention::{mentions, mentions_apart};
pub use number::{fixed, parse_decimal, signed};
pub use pace::{Pace, Unhurried};
pub use policy::{MAX_NAME_CHARACTERS, NameProblem, Needs, Policy};
pub use scenario::{Action, Scenario, TemplateEdit};
pub use template::{
    AGENTS, FACTS, Fact, MAX_FACT_CHARACTERS, MAX_OPTIONS, MAX_TITLE_CHARACTERS, OPTIONS, Role, Template,
    TemplateProblem, TemplateText, same_name,
};
pub use trial::{AgentMessage, Case, FactPool, Judgement, Lacks, Meeting, Settings};
pub use verifier::{Warning, verify};
