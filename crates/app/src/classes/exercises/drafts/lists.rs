//! Gives each block of a handout its place, and makes the exercise that those places describe.

use engine::{Holders, same_name};
use llm::reading::names::spaced_words;

use super::{
    blocks::{Block, is_short},
    draft::{Draft, DraftFact},
    place::{Part, Place, option_name, role_marks, series},
};
use crate::{shared::choosing::Answer, t};

/// One for each block. A suggestion follows the places above it, so one correction can set several blocks right.
pub(super) fn parts(blocks: &[Block], answer: &Answer) -> Vec<Part> {
    let mut places = Vec::new();
    let mut parts = Vec::new();
    for (position, block) in blocks.iter().enumerate() {
        let id = format!("block-{position}");
        let place = Place::chosen(&id, answer).unwrap_or_else(|| suggestion(blocks, &places));
        parts.push(part(id, block, place.clone()));
        places.push(place);
    }
    parts
}

pub(super) fn part(id: String, block: &Block, place: Place) -> Part {
    let mut offered = vec![Place::Story, Place::Options, Place::Above, Place::Everyone];
    offered.extend(block.heading.iter().flat_map(|heading| [Place::role(heading), Place::Option]));
    offered.extend((block.heading.is_some() && block.is_bare()).then_some(Place::Title));
    let label = block.heading.clone().unwrap_or_else(|| t!("place.no-heading"));
    Part { id, label, lines: lines(block), place, offered }
}

fn lines(block: &Block) -> Vec<String> {
    block.prose.iter().cloned().chain(block.items.iter().map(|item| ["• ", item].concat())).collect()
}

fn is_holder(place: &Place) -> bool {
    matches!(place, Place::Everyone | Place::Role(_))
}

fn is_on_sheets(place: &Place) -> bool {
    is_holder(place) || matches!(place, Place::Option | Place::Above)
}

/// For the block after those that have `places`. What cannot be placed is the teacher's.
fn suggestion(blocks: &[Block], places: &[Place]) -> Place {
    let block = &blocks[places.len()];
    let previous = blocks.iter().zip(places).next_back();
    let Some(heading) = &block.heading else {
        let awaits_facts = |above: &Block| above.items.is_empty() && (above.is_bare() || !block.items.is_empty());
        let may_be_story = block.items.is_empty() && !places.iter().any(is_holder);
        return match previous {
            Some((above, place)) if is_on_sheets(place) && awaits_facts(above) => Place::Above,
            None | Some((_, Place::Title | Place::Story | Place::Options)) if may_be_story => Place::Story,
            _ => Place::Teacher,
        };
    };
    let place = by_heading(heading, blocks, places);
    let Some((above, Place::Teacher)) = previous else { return place };
    // A teacher's notes have headings of their own, so only someone new ends them.
    let is_under_notes = above.heading.is_some() && above.is_bare() && !above.has_value();
    let is_new = !places.contains(&place) && (is_holder(&place) || !places.iter().any(is_holder));
    if is_new && !is_under_notes && !matches!(place, Place::Option | Place::Above) { place } else { Place::Teacher }
}

fn by_heading(heading: &str, blocks: &[Block], places: &[Place]) -> Place {
    let block = &blocks[places.len()];
    let placed = || blocks.iter().zip(places).rev();
    let is_same = |other: &Block| other.heading.as_ref().is_some_and(|other| same_name(other, heading));
    let last_role = || places.iter().rfind(|place| matches!(place, Place::Role(_))).cloned();
    let marked = Place::marked_by(heading);
    if marked == Some(Place::Role(String::new())) {
        return last_role().unwrap_or(Place::Teacher);
    }
    if let Some((_, place)) = placed().find(|(other, _)| is_same(other)) {
        return place.clone();
    }
    let name = spaced_words(heading);
    let is_named_in = |kind: Place| {
        let mut texts = placed().filter(|(_, place)| **place == kind).flat_map(|(other, _)| lines(other));
        texts.any(|text| spaced_words(&text).contains(&name))
    };
    let is_in_series =
        |other: &Block| series(heading).is_some() && other.heading.as_deref().and_then(series) == series(heading);
    let in_series = placed().find(|(other, _)| is_in_series(other)).map(|(_, place)| place);
    let is_repeated = blocks.iter().filter(|other| is_same(other)).count() > 1;
    // Straight under another heading, its facts can belong nowhere else.
    let is_subheading = blocks.windows(2).enumerate().any(|(at, pair)| {
        let place = || places.get(at).cloned().or_else(|| Place::marked_by(pair[0].heading.as_ref()?));
        is_same(&pair[1]) && pair[0].is_bare() && place().as_ref().is_some_and(is_on_sheets)
    });
    match marked {
        Some(Place::Options) if !lines(block).iter().all(|line| is_short(line)) => Place::Teacher,
        Some(Place::Role(_)) if is_odd_one_out(heading, blocks) => Place::Teacher,
        Some(place) => place,
        None if block.may_be_title => Place::Title,
        None if matches!(in_series, Some(Place::Role(_))) => Place::role(heading),
        None if in_series == Some(&Place::Option) => Place::Option,
        None if is_named_in(Place::Options) => Place::Option,
        None if block.is_bare() => Place::Teacher,
        None if is_repeated && is_named_in(Place::Story) => Place::Option,
        None if is_subheading => Place::Above,
        None => Place::Teacher,
    }
}

/// An author heads every role alike, so "Staff only" after "Role 1" and "Role 2" is something else.
fn is_odd_one_out(heading: &str, blocks: &[Block]) -> bool {
    let names_role = |other: &&String| matches!(Place::marked_by(other), Some(Place::Role(name)) if !name.is_empty());
    let headings = blocks.iter().filter_map(|block| block.heading.as_ref()).filter(names_role);
    let others: Vec<_> = headings.filter(|other| *other != heading).map(|other| role_marks(other)).collect();
    others.len() > 1 && others.iter().all(|marks| *marks == others[0]) && others[0] != role_marks(heading)
}

/// Whom the blocks under a heading are for.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    Unknown,
    Teacher,
    Everyone,
    Role(usize),
}

/// Adds the blocks to a draft.
pub(super) fn read(draft: &mut Draft, blocks: &[Block], parts: &[Part]) -> Result<(), String> {
    let placed = || blocks.iter().zip(parts.iter().map(|part| &part.place));
    let has_lists = placed().any(|(block, place)| is_on_sheets(place) && !block.items.is_empty());
    // Roles may stand under options, as well as options under roles.
    let options_come_first = placed().map(|(_, place)| place).find(|place| is_on_sheets(place)) == Some(&Place::Option);
    let mut readers = Readers::Unknown;
    let mut option = String::new();
    for (block, place) in placed() {
        let heading = block.heading.clone().unwrap_or_default();
        // A heading with nothing under it is itself the text.
        let own_text = Some(heading.clone()).filter(|_| block.is_bare() || block.has_value());
        match place {
            Place::Title => draft.title.clone_from(&heading),
            Place::Story => own_text.into_iter().chain(lines(block)).for_each(|line| append(&mut draft.story, &line)),
            Place::Options => listed_names(block).for_each(|name| draft.add_option(name)),
            Place::Everyone => readers = Readers::Everyone,
            Place::Role(name) => readers = Readers::Role(draft.role(name)?),
            Place::Option => option = option_name(&heading),
            Place::Teacher if opens_part(block) => readers = Readers::Teacher,
            Place::Teacher | Place::Above | Place::Column(_) => {}
        }
        if is_holder(place) && !options_come_first {
            option.clear();
        }
        if !is_on_sheets(place) || readers == Readers::Teacher {
            continue;
        }
        draft.add_option(&option);
        let prose_is_facts = !has_lists || (!option.is_empty() && block.items.is_empty());
        for line in block.prose.iter().filter(|_| !prose_is_facts) {
            match readers {
                Readers::Role(role) => append(&mut draft.roles[role].briefing, line),
                _ => append(&mut draft.story, line),
            }
        }
        let holders = match readers {
            Readers::Role(role) => Some(Holders::only(role)),
            Readers::Everyone => Some(Draft::everyone()),
            Readers::Unknown | Readers::Teacher => None,
        };
        for text in block.prose.iter().filter(|_| prose_is_facts).chain(&block.items) {
            draft.add_fact(DraftFact { text: text.clone(), option: option.clone(), holders, ..DraftFact::default() });
        }
    }
    take_question(draft);
    Ok(())
}

/// Whether the subheadings that follow a block are its own, and so must not pass to the role above.
fn opens_part(block: &Block) -> bool {
    let marked = block.heading.as_deref().and_then(Place::marked_by);
    marked.as_ref().is_some_and(is_holder) || (block.is_bare() && !block.has_value() && marked != Some(Place::Option))
}

/// One on each line, or all after a colon.
fn listed_names(block: &Block) -> impl Iterator<Item = &str> {
    let after_colon = block.heading.iter().filter_map(|heading| heading.split_once(':'));
    let inline = after_colon.flat_map(|(_, names)| names.split([',', ';']));
    inline.chain(block.prose.iter().chain(&block.items).map(String::as_str)).map(str::trim)
}

/// A line that each role's sheet repeats is kept once.
fn append(text: &mut String, line: &str) {
    if !text.lines().any(|own| own == line) {
        text.extend([if text.is_empty() { "" } else { "\n" }, line]);
    }
}

/// The story's last question is the task.
fn take_question(draft: &mut Draft) {
    let Some(end) = draft.story.rfind('?').filter(|_| draft.task.is_empty()) else { return };
    let before = &draft.story[..end];
    let starts = ["\n", ". ", "! ", "? "].map(|stop| before.rfind(stop).map_or(0, |at| at + stop.len()));
    draft.task = draft.story.drain(starts.into_iter().max().unwrap_or(0)..=end).collect();
    let lines: Vec<&str> = draft.story.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    draft.story = lines.join("\n");
}
