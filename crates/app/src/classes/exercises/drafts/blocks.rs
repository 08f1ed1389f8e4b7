//! Cuts a handout into blocks by its shape: a heading, the prose under it, and then a list.

use super::place::{Place, has_teachers_label};
use crate::shared::files::clean;

const BULLETS: [char; 12] = ['•', '·', '▪', '■', '◦', '●', '○', '➢', '✓', '☐', '\u{f0b7}', '\u{f0a7}'];
const LONGEST_HEADING_WORDS: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub heading: Option<String>,
    pub prose: Vec<String>,
    pub items: Vec<String>,
    /// A first line that heads no list.
    pub may_be_title: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Heading,
    Prose,
    Bulleted,
    Numbered,
}

struct Line {
    text: String,
    shape: Shape,
    follows_gap: bool,
}

impl Block {
    pub(super) fn is_bare(&self) -> bool {
        self.prose.is_empty() && self.items.is_empty()
    }

    /// Such as "Time: 30 minutes", which says all that it has to say.
    pub(super) fn has_value(&self) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.trim_end_matches(':').contains(':'))
    }

    fn takes(&self, line: &Line, has_lists: bool) -> bool {
        match line.shape {
            _ if self.may_be_title => false,
            Shape::Heading => false,
            Shape::Bulleted | Shape::Numbered => self.heading.is_some() || self.prose.is_empty(),
            Shape::Prose if !line.follows_gap => self.items.is_empty(),
            // With no lists the facts are prose, and only a gap tells them from what comes after.
            Shape::Prose if !has_lists && self.heading.is_some() => self.is_bare() && !self.has_value(),
            Shape::Prose => self.items.is_empty() && !self.has_value(),
        }
    }
}

pub(super) fn blocks_in(text: &str) -> Vec<Block> {
    let mut lines = lines_in(text);
    number_headings(&mut lines);
    let has_lists = lines.iter().any(|line| matches!(line.shape, Shape::Bulleted | Shape::Numbered));
    if !has_lists {
        find_short_facts(&mut lines);
    }
    let heads_list = lines.get(1).is_some_and(|next| matches!(next.shape, Shape::Bulleted | Shape::Numbered));
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines {
        let is_first = blocks.is_empty();
        let mut block = blocks.pop_if(|block| block.takes(&line, has_lists)).unwrap_or_default();
        match line.shape {
            Shape::Heading => {
                block.may_be_title = is_first && !heads_list && Place::marked_by(&line.text).is_none();
                block.heading = Some(line.text);
            }
            Shape::Prose => block.prose.push(line.text),
            Shape::Bulleted | Shape::Numbered => block.items.push(line.text),
        }
        blocks.push(block);
    }
    blocks
}

/// A list item's text, if the line has a bullet or a dash.
pub(super) fn without_bullet(line: &str) -> Option<&str> {
    let after_dash = line.strip_prefix(['-', '*', '–', '—', 'o']).filter(|rest| rest.starts_with(char::is_whitespace));
    line.strip_prefix(BULLETS).or(after_dash).map(str::trim)
}

pub(super) fn is_short(line: &str) -> bool {
    !ends_sentence(line) && line.split_whitespace().count() <= LONGEST_HEADING_WORDS
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '”', '»', ')']).ends_with(['.', '?', '!'])
}

fn lines_in(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut follows_gap = true;
    for typed in text.lines().map(|line| clean(&line.replace("**", ""))) {
        let is_blank = !typed.contains(char::is_alphanumeric);
        let (shape, text) = shape_of(&typed);
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // Text that is copied from a PDF breaks where the page did.
        let is_wrapped = !follows_gap && typed == text && text.starts_with(char::is_lowercase);
        match lines.last_mut() {
            _ if is_blank => {}
            Some(last) if is_wrapped && last.shape != Shape::Heading && !ends_sentence(&last.text) => {
                last.text.extend([" ", &text]);
            }
            _ => lines.push(Line { text, shape, follows_gap }),
        }
        follows_gap = is_blank;
    }
    lines
}

fn shape_of(line: &str) -> (Shape, &str) {
    let unnumbered = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let after_number = unnumbered.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace));
    if let Some(text) = without_bullet(line) {
        (Shape::Bulleted, text)
    } else if let Some(text) = after_number.filter(|_| unnumbered != line) {
        (Shape::Numbered, text)
    } else if is_short(line) || has_teachers_label(line) || (line.starts_with('#') && !line.ends_with('?')) {
        (Shape::Heading, line.trim_start_matches('#'))
    } else {
        (Shape::Prose, line.trim_start_matches('#'))
    }
}

/// A short numbered line is a heading if it stands alone, or above bullets.
fn number_headings(lines: &mut [Line]) {
    let shapes: Vec<Shape> = lines.iter().map(|line| line.shape).collect();
    for (at, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.shape == Shape::Numbered) {
        let is_first = at == 0 || shapes[at - 1] != Shape::Numbered;
        let heads_text = match shapes.get(at + 1) {
            Some(Shape::Bulleted) => true,
            Some(Shape::Prose) => is_first,
            _ => false,
        };
        if heads_text && is_short(&line.text) {
            line.shape = Shape::Heading;
        }
    }
}

/// In a handout that has lost its bullets, a short line among others is a fact.
fn find_short_facts(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let heads_sentence = lines.get(at + 1).is_some_and(|next| !next.follows_gap && ends_sentence(&next.text));
        let line = &mut lines[at];
        let is_marked = line.text.contains(':') || Place::marked_by(&line.text).is_some();
        if !line.follows_gap && !heads_sentence && !is_marked {
            line.shape = Shape::Prose;
        }
    }
}
