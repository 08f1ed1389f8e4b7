//! What rarest-first retains of HiddenBench's facts, with no model: `cargo run --example hiddenbench -- FILE`.

use std::{env, error::Error, fs, sync::Arc};

use app::{
    shared::{
        files::Content,
        report::figures::{points, published},
        text::Sentence,
    },
    templates::import,
};
use engine::{Pattern, Policy, Settings, Unhurried, tokens::Basis};
use futures::executor::block_on;
use study::{Analysis, Design, Plan, Results, Retention, paper, simulate};

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("give the path of HiddenBench's JSON file")?)?;
    let import = import::from_content(&Content::pasted(&text));
    if !import.problems.is_empty() {
        return Err(import.problems.join(" ").into());
    }
    let facts = || import.templates.iter().flat_map(|template| &template.facts);
    let private = facts().filter(|fact| fact.holders.is_some_and(|holders| holders.count() == 1)).count();
    println!(
        "{} tasks, {} facts: {} shared, {private} private",
        import.templates.len(),
        facts().count(),
        facts().count() - private
    );

    let design = Design {
        layouts: vec![Pattern::Given],
        policies: vec![Policy::RAREST],
        budgets: vec![60],
        shared: Settings { basis: Basis::Held, ..Settings::default() },
        ..Design::default()
    };
    let plan = Plan::new(design, import.templates.into_iter().map(Arc::new).collect())
        .map_err(|problem| problem.sentence())?;
    let outcomes = block_on(simulate(&plan, &Unhurried));
    let Retention { private, shared, .. } =
        block_on(Analysis::of(Results { plan: &plan, outcomes: &outcomes }, &Unhurried)).rows[0].retention;
    for (kind, kept) in [("private", private), ("shared", shared)] {
        let figure = paper::figure("hiddenbench", &format!("{kind} facts retained at 60%"), "rarest", "given");
        println!("Rarest-first at 60% retains {}% of {kind} facts. The paper: {}", points(kept), published(figure));
    }
    Ok(())
}
