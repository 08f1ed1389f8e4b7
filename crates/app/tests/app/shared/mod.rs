//! Text, links, records, and every format at once.

mod catalogue;
mod links;
mod parsers;
mod records;
mod released;
