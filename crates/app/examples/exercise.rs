//! Reads a teacher's exercise as Teach does: `cargo run --example exercise -- FILE`.
//!
//! It prints the place suggested for each part, the exercise that those give, and its open questions.

use std::{env, error::Error, fs};

use app::{classes::drafts::ExerciseImport, shared::files::Content};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(env::args().nth(1).ok_or("give the path of a file")?)?;
    let mut import = ExerciseImport::begin(&Content::of(&hidden_profile_import::read(&bytes)))?;
    let reading = import.reading().ok();
    import.notes.iter().chain(reading.iter().flat_map(|reading| &reading.notes)).for_each(|note| eprintln!("{note}"));
    for menu in reading.iter().flat_map(|reading| &reading.question).flat_map(|question| &question.menus) {
        eprintln!("{} → {}", menu.label, menu.chosen);
    }
    if import.has_places() {
        import.confirm()?;
    }
    println!("{:#}\n{:?}", import.draft.write(), import.draft.questions());
    Ok(())
}
