//! Fits the simulated decider's two weights to the paper's cells: `cargo run --example fit`.

use std::{error::Error, fs, sync::Arc};

use app::{
    shared::text::Sentence,
    templates::{builtin, template_file},
};
use engine::{Choice, Weights};
use study::fit;

fn main() -> Result<(), Box<dyn Error>> {
    let mut templates = Vec::new();
    for id in builtin::ids() {
        let text = fs::read_to_string(format!("{}/../../public/{}", env!("CARGO_MANIFEST_DIR"), builtin::path(&id)))?;
        templates.push(Arc::new(template_file::parse(&text).map_err(|problems| problems.join(" "))?));
    }
    let cells = fit::cells(templates).map_err(|problem| problem.sentence())?;
    let weights = fit::least_squares(&cells);
    println!("policy  layout  paper  simulated");
    for cell in &cells {
        println!(
            "{:7} {:6} {:6.1} {:10.1}",
            cell.policy.id(),
            cell.layout.id(),
            cell.published,
            cell.simulated(weights)
        );
    }
    println!("Fitted, in hundredths: {weights:?}\nIn use:                {:?}", Weights::FITTED);
    println!("Mean absolute error over {} cells: {:.2} points", cells.len(), fit::mean_error(&cells, weights));
    Ok(())
}
