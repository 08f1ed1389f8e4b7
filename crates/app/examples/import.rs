//! Reads a file as the Templates view does, and prints its templates as JSON: `cargo run --example import -- FILE`.

use std::{env, error::Error, fs, process::ExitCode};

use app::{
    shared::files::Content,
    templates::{import, template_file},
};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the path of a file")?;
    let bytes = fs::read(&path)?;
    let import = import::from_content(&Content::of(&hidden_profile_import::read(&bytes)));
    import.notes.iter().chain(&import.problems).for_each(|message| eprintln!("{message}"));
    if !import.problems.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    println!("{:#}", import.templates.iter().map(template_file::write).collect::<serde_json::Value>());
    Ok(ExitCode::SUCCESS)
}
