//! Which tasks an audit's headline counts, and what each of the others lacks.

use engine::{Case, Label, signed};
use llm::shorten::excerpt;
use study::{LayoutRange, Results};

use crate::{shared::text::list, t};

/// The tasks on which a wrong decision under this condition can be blamed on the memory.
pub(super) fn counted(results: Results, condition: usize) -> Vec<usize> {
    (0..results.plan.cases.len()).filter(|&task| lack(results, task, condition).is_none()).collect()
}

/// What keeps a task out of the headline, and what to do about it.
pub(super) fn lack(results: Results, task: usize, condition: usize) -> Option<String> {
    lack_in_labels(&results.plan.cases[task]).or_else(|| {
        let layouts = 0..results.plan.design.layouts.len();
        let accuracies: Vec<Option<f64>> = layouts.map(|layout| results.accuracy(task, layout, condition)).collect();
        LayoutRange::of_all(&accuracies).is_none().then(|| t!("audit.unscored"))
    })
}

fn lack_in_labels(case: &Case) -> Option<String> {
    let numbers = |is_so: fn(&Label) -> bool| {
        let facts = case.labels.iter().zip(1_usize..).filter(|(label, _)| is_so(label));
        let numbers: Vec<String> = facts.map(|(_, number)| number.to_string()).collect();
        (!numbers.is_empty()).then(|| (numbers.len(), list(&numbers)))
    };
    let unlabelled = numbers(|label| !label.is_known());
    let unchecked = numbers(|label| label.is_unchecked);
    let sentences = [
        unlabelled.map(|(count, facts)| t!("audit.unlabelled", count = count, facts = facts)),
        unchecked.map(|(count, facts)| t!("audit.unchecked", count = count, facts = facts)),
    ];
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    if sentences.is_empty() { lack_of_lead(case) } else { Some(sentences.join(" ")) }
}

fn lack_of_lead(case: &Case) -> Option<String> {
    let scores = case.scores(&mut (0..case.labels.len()))?;
    let correct = case.template.correct;
    let rival = scores.best().into_iter().find(|&option| option != correct)?;
    Some(t!(
        "audit.unsound",
        correct = excerpt(&case.template.options[correct], 60),
        own = signed(scores.each()[correct]),
        rival = excerpt(&case.template.options[rival], 60),
        other = signed(scores.each()[rival])
    ))
}
