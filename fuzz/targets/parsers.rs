//! `cargo fuzz run parsers --sanitizer none`. The native tests put seeded mutations through the same function.

#![no_main]

#[path = "../../tests/native/every_parser.rs"]
mod every_parser;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| every_parser::survives(bytes));
