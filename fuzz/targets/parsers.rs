//! `cargo fuzz run parsers --sanitizer none`. The native tests put seeded mutations through the same function.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| testing::every_parser::survives(bytes));
