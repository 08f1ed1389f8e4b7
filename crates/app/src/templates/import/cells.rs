//! The many ways in which people write an option, a stance, a role, a weight, a yes or a set of holders.

use engine::{AGENTS, FACT_WEIGHTS, Holders, Importance, Role, Stance, same_name};

/// How each month's name begins.
const MONTHS: &str =
    "jan,янв feb,фев mar,мар apr,апр may,мая,май jun,июн jul,июл aug,авг sep,сен oct,окт nov,ноя dec,дек";

/// A spreadsheet may make "20.00%" or 0.2 of "20%", and a date of "3 May". Such a cell is the one option with its value.
pub fn option(cell: &str, options: &[String]) -> Option<usize> {
    let by_value = || {
        let mut equal =
            (0..options.len()).filter(|&option| is_amount(cell, &options[option]) || is_date(cell, &options[option]));
        equal.next().filter(|_| equal.next().is_none())
    };
    options.iter().position(|option| same_name(option, cell)).or_else(by_value)
}

fn is_amount(cell: &str, option: &str) -> bool {
    let stored = amounts(cell).into_iter().next();
    stored.is_some_and(|stored| amounts(option).iter().any(|value| (value - stored).abs() < 1e-9))
}

/// What a figure is worth if its commas set thousands apart, and if its comma is the decimal mark.
fn amounts(text: &str) -> Vec<f64> {
    let figure = text.trim_matches(|mark: char| mark.is_whitespace() || "%$€£¥₽".contains(mark));
    let figure: String = figure.chars().filter(|mark| !mark.is_whitespace()).collect();
    let scale = if text.contains('%') { 100.0 } else { 1.0 };
    let with_decimal_comma = text.contains(',').then(|| figure.replace('.', "").replace(',', "."));
    let readings = [figure.replace(',', "")].into_iter().chain(with_decimal_comma);
    readings.filter_map(|figure| figure.parse::<f64>().ok()).map(|value| value / scale).collect()
}

fn is_date(cell: &str, option: &str) -> bool {
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|mark: char| !mark.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    };
    let Some([year, month, day]) =
        cell.strip_prefix("#DATE!").and_then(|date| <[usize; 3]>::try_from(numbers(date)).ok())
    else {
        return false;
    };
    let lower = option.to_lowercase();
    let mut written = numbers(option);
    let is_named = |names: &str| {
        lower.split(|mark: char| !mark.is_alphabetic()).any(|word| names.split(',').any(|name| word.starts_with(name)))
    };
    written.extend(MONTHS.split(' ').position(is_named).map(|month| month + 1));
    written.retain(|&number| number != year);
    written == [day, month] || written == [month, day]
}

pub fn role(cell: &str) -> Option<Role> {
    let spellings = [
        (Role::Support, "support supports supporting поддержка"),
        (Role::Decoy, "decoy decoys приманка"),
        (Role::Irrelevant, "irrelevant neutral лишний"),
        (Role::Background, "background фон"),
    ];
    spellings.into_iter().find(|(_, spellings)| is_one_of(cell, spellings)).map(|(role, _)| role)
}

fn is_one_of(cell: &str, spellings: &str) -> bool {
    let cell = without_zero_decimals(cell).to_lowercase();
    spellings.split(' ').any(|spelling| spelling == cell)
}

pub fn stance(cell: &str) -> Option<Stance> {
    let against = || is_one_of(cell, "against - − – -1 −1 con negative против").then_some(Stance::Against);
    is_one_of(cell, "for + +1 1 pro positive за").then_some(Stance::For).or_else(against)
}

pub fn yes_or_no(cell: &str) -> Option<bool> {
    let no = || is_one_of(cell, "no n false f 0 0,0 - irrelevant нет ложь").then_some(false);
    is_one_of(cell, "yes y true t 1 1,0 + x relevant да истина").then_some(true).or_else(no)
}

pub fn weight(cell: &str) -> Option<u8> {
    let spellings = [
        (Importance::Ordinary, "ordinary обычный"),
        (Importance::Major, "major важный"),
        (Importance::DealBreaker, "dealbreaker решающий"),
    ];
    let letters: String = cell.chars().filter(|mark| !mark.is_whitespace() && !"-‐‑–_".contains(*mark)).collect();
    let named = spellings.into_iter().find(|(_, spellings)| is_one_of(&letters, spellings));
    let number = || u8::try_from(whole_number(cell)?).ok().filter(|weight| FACT_WEIGHTS.contains(weight));
    named.map(|(importance, _)| importance.weight()).or_else(number)
}

pub fn whole_number(cell: &str) -> Option<usize> {
    without_zero_decimals(cell).parse().ok()
}

/// A spreadsheet or a data frame may have turned 2 into "2.0" or "2.00".
fn without_zero_decimals(cell: &str) -> &str {
    cell.trim_end_matches('0').strip_suffix('.').filter(|_| cell.ends_with('0')).unwrap_or(cell)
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
