//! The teacher's link to a class, and the class that such a link means.

use super::{class::Class, class_list::ClassList, header::ClassHeader};
use crate::shared::{
    links::fragment::{Fragment, View},
    storage::Change,
};

/// In place of an id, in a link to a class that is not stored yet.
const NEW: &str = "new";

#[derive(Debug, PartialEq)]
pub enum LinkedClass {
    /// Its results are still to be read.
    Stored(Box<ClassHeader>),
    /// A class of the first release, with what to store for it.
    Converted {
        class: Box<Class>,
        changes: Vec<Change>,
    },
    New,
    /// The link is to a class that this browser does not have.
    Missing,
}

pub fn link_to(id: u32) -> Fragment {
    Fragment::new(View::Class).with("class", format!("{id:08x}"))
}

pub fn link_to_new() -> Fragment {
    Fragment::new(View::Class).with("class", NEW)
}

impl ClassList {
    /// A link that names no class means the newest.
    pub fn follow_link(&self, link: &Fragment) -> LinkedClass {
        let stored = |header: &ClassHeader| LinkedClass::Stored(Box::new(header.clone()));
        match link.get("class") {
            None => self.classes.last().map_or(LinkedClass::New, stored),
            Some(NEW) => LinkedClass::New,
            Some(id) => {
                let header = u32::from_str_radix(id, 16).ok().and_then(|id| self.get(id));
                header.map_or(LinkedClass::Missing, stored)
            }
        }
    }
}
