//! Tabs, disks and servers that can fail.

mod board_tab;
mod model_site;
pub(crate) mod run_tab;

pub(crate) use board_tab::{Disk, Health, Tab, apply, connect, original};
pub(crate) use model_site::{MILLISECONDS_A_PROMPT, Site, manifest};
