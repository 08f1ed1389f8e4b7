//! Reads a teacher's exercise as Class does, and prints it with its open questions: `cargo run --example exercise -- FILE`.

use std::{env, error::Error, fs};

use hidden_profile_core::formats::import::exercise;

fn main() -> Result<(), Box<dyn Error>> {
    let (draft, notes) = exercise::from_bytes(&fs::read(env::args().nth(1).ok_or("give the path of a file")?)?)?;
    notes.iter().for_each(|note| eprintln!("{note}"));
    println!("{:#}\n{:?}", draft.write(), draft.questions());
    Ok(())
}
