//! Reads a teacher's exercise as Class does, and prints it with its open questions: `cargo run --example exercise -- FILE`.

use std::{env, error::Error, fs};

use app::{classes::drafts, shared::files::Content};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(env::args().nth(1).ok_or("give the path of a file")?)?;
    let (draft, notes) = drafts::read(&Content::of(&hidden_profile_import::read(&bytes)))?;
    notes.iter().for_each(|note| eprintln!("{note}"));
    println!("{:#}\n{:?}", draft.write(), draft.questions());
    Ok(())
}
