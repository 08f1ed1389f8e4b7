//! Scores the matcher, or a judge, on labelled summaries. `docs/own-memory.md` has the figures.
//!
//!     cargo run --example summaries                                       the matcher's figures
//!     cargo run --example summaries -- requests MODEL [RESULTS.jsonl]…    the judge's calls that are lacking, as a batch file
//!     cargo run --example summaries -- judged MODEL RESULTS.jsonl…        the judge's figures

use std::{env, error::Error, fs};

use app::{
    runs::{Entry, RunState, batch_file},
    studies::Study,
};
use engine::Unhurried;
use futures::executor::block_on;
use testing::summaries::{MatcherScore, Summaries};

const HELD_OUT: &str = "held-out";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if arguments.is_empty() {
        print_header();
        for name in ["early", "development", HELD_OUT] {
            let summaries = Summaries::read(name);
            let study = block_on(Study::with_memories(summaries.plan.clone(), summaries.memories.clone(), &Unhurried));
            print_row(name, &summaries.figures(study.report().results.outcomes));
        }
        return Ok(());
    }
    let [command, model, results @ ..] = &arguments[..] else { return Err("name a command and a model".into()) };

    let summaries = Summaries::read(HELD_OUT);
    let run = summaries.judged_by(model);
    let mut run_state = RunState::of(&run);
    for path in results {
        for line in fs::read_to_string(path)?.lines().filter(|line| !line.trim().is_empty()) {
            run_state.enter(Entry::Call(batch_file::read_result(&run, line, &mut Vec::new(), &|_| None)?));
        }
    }
    let mut lacking = Vec::new();
    block_on(run_state.settle_all(&Unhurried, &mut |call| lacking.push(call)));
    match command.as_str() {
        "requests" => {
            for call in lacking {
                print!("{}", batch_file::request_line(&run, &call, run_state.next_attempt(call.key)));
            }
        }
        "judged" => {
            print_header();
            print_row(&format!("{HELD_OUT}, judged by {model}"), &summaries.figures(run_state.results().outcomes));
        }
        _ => return Err("the commands are `requests` and `judged`".into()),
    }
    Ok(())
}

fn print_header() {
    println!(
        "| Summaries | Count | Missing | Margin exact | Gate wrong | Cannot tell | Range holds | Mean error | Mean width |"
    );
}

fn print_row(name: &str, figures: &MatcherScore) {
    let MatcherScore { all, missing, mean_error, mean_width, .. } = *figures;
    let share = |count: usize| format!("{count} ({:.0}%)", 100.0 * count as f64 / all as f64);
    let shares = [figures.exact, figures.gate_wrong, figures.cannot_tell, figures.in_range].map(share).join(" | ");
    println!("| {name} | {all} | {missing} | {shares} | {mean_error:.2} | {mean_width:.2} |");
}
