//! Short codes that people copy or type, such as `HP-7K3M-9QXD-04AB`, found again in any text.
//!
//! The letters are Crockford's base 32, which has no I, L, O or U. The last three are a CRC, which catches any one
//! wrong letter and any swap of two neighbours before it.

use crc::{CRC_15_CAN, Crc};

use super::surroundings::Surroundings;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LETTERS_IN_BLOCK: usize = 4;
const CHECK_LETTERS: usize = 3;
const MAX_BLOCKS: usize = 16;
/// What chats and editors slip into a text unseen.
const INVISIBLE: &str = "\u{ad}\u{200b}\u{200e}\u{200f}\u{202a}\u{202c}\u{2060}\u{2066}\u{2069}\u{feff}";
/// A chat quotes a message soon after it.
const MOST_QUOTABLE: usize = 1_000;
/// What is typed for a letter: its look-alikes in Latin, and then in Cyrillic.
const LOOK_ALIKES: [&str; 2] = ["OILАВСЕНКМОРТХУЗ", "011ABCEHKM0PTXY3"];

/// A row of bits, filled and emptied from the front.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits(std::collections::VecDeque<bool>);

impl Bits {
    pub fn put(&mut self, value: usize, width: usize) {
        self.0.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    /// Past the end there are zeros.
    pub fn take(&mut self, width: usize) -> usize {
        (0..width).fold(0, |value, _| value << 1 | usize::from(self.0.pop_front().unwrap_or(false)))
    }

    /// The places of the ones among the bits that are left.
    pub fn ones(self) -> Vec<usize> {
        self.0.into_iter().enumerate().filter_map(|(place, bit)| bit.then_some(place)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// As it was typed.
    pub text: String,
    /// None if it is mistyped.
    pub bits: Option<Bits>,
    pub surroundings: Surroundings,
}

/// `prefix` is two letters that say what kind of code it is. Zeros at the end take no room.
pub fn write(prefix: &str, mut bits: Bits) -> String {
    let used = bits.0.iter().rposition(|&bit| bit).map_or(0, |last| last / 5 + 1);
    let length = (used + CHECK_LETTERS).next_multiple_of(LETTERS_IN_BLOCK).max(2 * LETTERS_IN_BLOCK);
    let mut values: Vec<u8> = (CHECK_LETTERS..length).map(|_| bits.take(5) as u8).collect();
    values.extend(check(prefix, &values));
    let block = |block: &[u8]| block.iter().map(|&value| char::from(ALPHABET[usize::from(value)])).collect();
    [prefix.to_owned()].into_iter().chain(values.chunks(LETTERS_IN_BLOCK).map(block)).collect::<Vec<String>>().join("-")
}

/// Everything that looks like such a code, in any letter case, and with dashes, spaces or nothing between its blocks.
/// One that has its dashes may lack its prefix. A chat's quotation of an earlier code is not a code again.
pub fn find(prefix: &str, text: &str) -> Vec<Found> {
    let text = plain(text);
    let mut found: Vec<Found> = Vec::new();
    let mut above = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let words = words(line);
        let mut next = 0;
        let mut last_end = 0;
        let count_before = found.len();
        while next < words.len() {
            let (length, bits) = candidate(prefix, line, &words[next..]);
            if let Some([start, end]) = length.checked_sub(1).map(|last| [words[next][0], words[next + last][1]]) {
                let text = line[start..end].to_owned();
                let surroundings = Surroundings::new(&above, &line[last_end..start], &line[end..]);
                let mut earlier = found.iter().rev().take(MOST_QUOTABLE);
                if !(surroundings.is_quotation() && earlier.any(|other| other.text.starts_with(&text))) {
                    found.push(Found { text, bits, surroundings });
                }
                last_end = end;
            }
            next += length.max(1);
        }
        if found.len() > count_before {
            above.clear();
        } else if last_end == 0 {
            above.push(line);
        }
    }
    found
}

/// Without unseen marks, and with plain hyphens for typeset or escaped ones. Joiners stay in the names that need them.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for mark in text.replace("\\-", "-").chars() {
        let is_stray_joiner = "\u{200c}\u{200d}".contains(mark) && plain.ends_with(|last: char| last.is_ascii());
        match mark {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            _ if INVISIBLE.contains(mark) || is_stray_joiner => {}
            _ => plain.push(mark),
        }
    }
    plain
}

/// Where each run of letters and digits starts and ends.
fn words(line: &str) -> Vec<[usize; 2]> {
    let mut words: Vec<[usize; 2]> = Vec::new();
    for (start, letter) in line.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
        match words.last_mut().filter(|[_, end]| *end == start) {
            Some([_, end]) => *end += letter.len_utf8(),
            None => words.push([start, start + letter.len_utf8()]),
        }
    }
    words
}

/// How many of these words make a code, which may be none, and what it holds.
fn candidate(prefix: &str, line: &str, words: &[[usize; 2]]) -> (usize, Option<Bits>) {
    let spelt = |[start, end]: [usize; 2]| line[start..end].chars().flat_map(char::to_uppercase).map(usual);
    if let Some((length, bits)) = without_prefix(prefix, line, words) {
        return (length, Some(bits));
    } else if !spelt(words[0]).take(prefix.len()).eq(prefix.chars()) {
        return (0, None);
    }
    let mut letters = Vec::new();
    let mut length = 0;
    let mut has_dash = false;
    let mut longest = None;
    for (position, &word) in words.iter().enumerate().take(MAX_BLOCKS) {
        let gap = position.checked_sub(1).map_or("", |before| &line[words[before][1]..word[0]]);
        let is_dash = ["-", "_"].contains(&gap.trim());
        let is_block = gap.trim().is_empty() && spelt(word).count() == LETTERS_IN_BLOCK;
        if position > 0 && !is_dash && !is_block {
            break;
        }
        letters.extend(spelt(word).skip(if position == 0 { prefix.len() } else { 0 }));
        // After dashes, a space more likely begins the next word than the next block.
        if is_dash || !has_dash {
            length = position + 1;
        }
        has_dash |= is_dash;
        // The start of a longer code could pass the check by chance.
        let goes_on = is_dash && words.get(position + 1).is_some_and(|next| line[word[1]..next[0]] == *gap);
        if let Some(bits) = read(prefix, &letters).filter(|_| !goes_on) {
            longest = Some((position + 1, bits));
        }
    }
    if let Some((length, bits)) = longest {
        return (length, Some(bits));
    }
    let looks_like_one = letters.len() > LETTERS_IN_BLOCK && (has_dash || letters.iter().any(char::is_ascii_digit));
    (if looks_like_one { length } else { 0 }, None)
}

/// A whole row of blocks with dashes between them. Only its check can tell it from an order number.
fn without_prefix(prefix: &str, line: &str, words: &[[usize; 2]]) -> Option<(usize, Bits)> {
    let (before, rest) = line.split_at(words[0][0]);
    let is_block = |text: &str| text.chars().count() == LETTERS_IN_BLOCK;
    let last_word = |text| str::rsplit(text, |mark: char| !mark.is_alphanumeric()).next();
    if before.strip_suffix('-').and_then(last_word).is_some_and(is_block) {
        return None;
    }
    let row = rest.split(|mark: char| !mark.is_alphanumeric() && mark != '-').next()?;
    let blocks: Vec<&str> = row.split('-').take(MAX_BLOCKS).collect();
    let is_code = blocks.len() > 1 && blocks.iter().all(|block| is_block(block));
    let letters: Vec<char> = is_code.then(|| blocks.concat())?.to_uppercase().chars().map(usual).collect();
    Some((blocks.len(), read(prefix, &letters)?))
}

fn usual(letter: char) -> char {
    LOOK_ALIKES[0].chars().zip(LOOK_ALIKES[1].chars()).find(|(typed, _)| *typed == letter).map_or(letter, |pair| pair.1)
}

fn read(prefix: &str, letters: &[char]) -> Option<Bits> {
    let value = |&letter: &char| ALPHABET.iter().position(|&known| char::from(known) == letter).map(|at| at as u8);
    let values: Vec<u8> = letters.iter().map(value).collect::<Option<_>>()?;
    let (content, own_check) = values.split_last_chunk::<CHECK_LETTERS>()?;
    let mut bits = Bits::default();
    for &value in content {
        bits.put(value.into(), 5);
    }
    (values.len().is_multiple_of(LETTERS_IN_BLOCK) && *own_check == check(prefix, content)).then_some(bits)
}

fn check(prefix: &str, content: &[u8]) -> [u8; CHECK_LETTERS] {
    let sum = Crc::<u16>::new(&CRC_15_CAN).checksum(&[prefix.as_bytes(), &[content.len() as u8], content].concat());
    [10, 5, 0].map(|shift| (sum >> shift & 31) as u8)
}
