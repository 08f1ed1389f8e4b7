//! Reads a file as the Templates view does, and prints its templates as JSON: `cargo run --example import -- FILE`.
//! For a workbook, first `cargo build --bin xlsx`.

use std::{env, error::Error, fs::{self, File}, process::{Command, ExitCode}};

use hidden_profile_core::formats::{import, template_file};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the path of a file")?;
    let bytes = fs::read(&path)?;
    let import = if import::is_workbook(&bytes) {
        let reader = env::current_exe()?.with_file_name("../xlsx");
        import::from_workbook(&String::from_utf8(Command::new(reader).stdin(File::open(&path)?).output()?.stdout)?)
    } else {
        import::from_bytes(&bytes)
    };
    import.notes.iter().chain(&import.problems).for_each(|message| eprintln!("{message}"));
    if !import.problems.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    println!("{:#}", import.templates.iter().map(template_file::write).collect::<serde_json::Value>());
    Ok(ExitCode::SUCCESS)
}
