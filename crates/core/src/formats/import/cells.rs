//! The many ways in which people write a stance, a yes or a set of holders.

use crate::engine::{
    layout::Holders,
    template::{AGENTS, Stance},
};

fn is_one_of(cell: &str, spellings: &str) -> bool {
    let cell = cell.to_lowercase();
    spellings.split(' ').any(|spelling| spelling == cell)
}

pub fn stance(cell: &str) -> Option<Stance> {
    let against = || is_one_of(cell, "against - − – -1 −1 con negative против").then_some(Stance::Against);
    is_one_of(cell, "for + +1 1 pro positive за").then_some(Stance::For).or_else(against)
}

pub fn yes_or_no(cell: &str) -> Option<bool> {
    let no = || is_one_of(cell, "no n false f 0 0.0 0,0 - irrelevant нет ложь").then_some(false);
    is_one_of(cell, "yes y true t 1 1.0 1,0 + x relevant да истина").then_some(true).or_else(no)
}

/// A spreadsheet or a data frame may have turned 2 into "2.0".
pub fn whole_number(cell: &str) -> Option<usize> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

#[derive(Clone, Copy)]
pub enum Held {
    /// Which agents those are is known only once every row has been read.
    ByAll,
    By(Holders),
}

/// "1.3", "13" and "1-3" could each mean several things, so they are not read.
pub fn holders(cell: &str) -> Option<Held> {
    if is_one_of(cell, "all everyone everybody shared * все") {
        return Some(Held::ByAll);
    } else if is_one_of(cell, "none nobody 0 [] никто") {
        return Some(Held::By(Holders::NOBODY));
    }
    let cell = cell.to_lowercase();
    let words = cell.split(|character: char| character.is_whitespace() || ",;|&+[]".contains(character));
    let mut holders = Holders::NOBODY;
    for word in words.filter(|word| !["", "and", "и", "agent", "agents", "агент"].contains(word)) {
        let number = ["agent", "a", "а"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        holders = holders.with(whole_number(number)?.checked_sub(1).filter(|agent| agent < AGENTS.end())?);
    }
    (holders != Holders::NOBODY).then_some(Held::By(holders))
}
