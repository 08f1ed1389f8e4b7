//! What comes of importing a file, and the limits on it.

use engine::{MAX_TITLE_CHARACTERS, Template};
use llm::shorten::excerpt;

use crate::{
    shared::{files::Problems, text::number::grouped},
    t,
};

pub const MAX_FILE_BYTES: usize = 20 << 20;

pub const MAX_TEMPLATES: usize = 5_000;

/// Of the keys or columns that were passed over, this many are named.
pub const MAX_UNKNOWN_NAMES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// Those that had no problem.
    pub templates: Vec<Template>,
    pub problems: Problems,
    /// What was passed over or guessed, so that nothing happens in silence.
    pub notes: Vec<String>,
    /// It has a column or a key for weights. Otherwise a weight of 1 says nothing, and saved weights stand.
    pub gives_weights: bool,
}

impl Import {
    pub fn refused(problem: String) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }

    pub fn too_large() -> Self {
        Self::refused(t!("import.too-large", limit = MAX_FILE_BYTES >> 20))
    }

    pub(crate) fn too_many() -> Self {
        Self::refused(t!("import.too-many", limit = grouped(MAX_TEMPLATES)))
    }

    pub(crate) fn with_short_titles(mut self) -> Self {
        for template in
            self.templates.iter_mut().filter(|template| template.title.chars().count() > MAX_TITLE_CHARACTERS)
        {
            template.title = excerpt(&template.title, MAX_TITLE_CHARACTERS - 1);
            self.notes.push(t!("import.long-title", name = excerpt(&template.title, 40), limit = MAX_TITLE_CHARACTERS));
        }
        self
    }

    pub fn extend(&mut self, other: Import) {
        self.templates.extend(other.templates);
        self.problems.extend(other.problems);
        self.notes.extend(other.notes);
        self.gives_weights |= other.gives_weights;
        if self.templates.len() > MAX_TEMPLATES {
            *self = Self::too_many();
        }
    }
}
