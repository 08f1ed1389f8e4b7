//! A console's lines, gathered under the headings that a format finds.

use crate::transcripts::log::{entries::Entries, roles::Aside};

pub(super) struct Turn<'a> {
    pub(super) speaker: &'a str,
    pub(super) aside: Option<Aside>,
    pub(super) lines: Vec<&'a str>,
}

/// There is always a last turn. The first is whatever comes before any heading.
pub(super) struct Turns<'a> {
    pub(super) earlier: Vec<Turn<'a>>,
    pub(super) last: Turn<'a>,
}

impl<'a> Turns<'a> {
    pub(super) fn new() -> Self {
        Self { earlier: Vec::new(), last: Turn { speaker: "", aside: Some(Aside::Outside), lines: Vec::new() } }
    }

    pub(super) fn begin(&mut self, speaker: &'a str, aside: Option<Aside>) {
        self.earlier.push(std::mem::replace(&mut self.last, Turn { speaker, aside, lines: Vec::new() }));
    }

    /// The same speaker goes on, with something else.
    pub(super) fn go_on(&mut self, aside: Option<Aside>) {
        self.begin(self.last.speaker, aside);
    }

    pub(super) fn end(&mut self) {
        self.begin("", Some(Aside::Outside));
    }

    pub(super) fn add(&mut self, line: &'a str) {
        if !line.trim().is_empty() {
            self.last.lines.push(line.trim());
        }
    }

    /// None if nobody spoke, since the marks were then not this format's.
    pub(super) fn finish(self) -> Option<Vec<Turn<'a>>> {
        let mut turns = self.earlier;
        turns.push(self.last);
        turns.iter().any(|turn| turn.aside.is_none()).then_some(turns)
    }

    pub(super) fn into_entries(self, between_lines: &str) -> Option<Entries> {
        let mut entries = Entries::default();
        for turn in self.finish()? {
            entries.add(turn.aside, turn.speaker, &turn.lines.join(between_lines));
        }
        Some(entries)
    }
}
