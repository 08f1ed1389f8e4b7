//! The counters for a show of hands, on the projector and among the results.

use app::{
    classes::{ClassEvent, HandQuestion, HandRow, hand_rows},
    shared::whole_number,
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open_class::OpenClass;
use crate::components::TextField;

#[component]
pub fn HandCounters(round: usize) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let shape = Memo::new(move |_| {
        let seating = open_class.seating.get();
        let options = seating.rounds.get(round)?.exercise.template.options.clone();
        Some((hand_rows(&seating, round), options))
    });
    move || {
        let (rows, options) = shape.get()?;
        let heading = |name: &String| view! { <th scope="col">{excerpt(name, 40)}</th> };
        Some(view! {
            <table class="hands" aria-label=t!("way.hands")>
                <thead><tr><td></td>{options.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(|row| view! { <CounterRow round row options=options.clone() /> }).collect_view()}</tbody>
            </table>
        })
    }
}

#[component]
fn CounterRow(round: usize, row: HandRow, options: Vec<String>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let HandRow { question, title, voters } = row;
    let counts = Memo::new(move |_| hands(open_class, round, question));
    let total = move || counts.read().iter().sum::<usize>();
    let is_too_many = move || total() > voters;
    let last_filled = move || counts.read().iter().rposition(|&count| count > 0);
    let counter = |(option, name): (usize, &String)| {
        let commit = move |typed: String| {
            let count = if typed.trim().is_empty() { Ok(0) } else { whole_number(&typed, 0..=voters as u32) };
            // Each keystroke is stored, so a refused "500" must not leave its "50" behind.
            let stored = count.as_ref().map_or(0, |&count| count as usize);
            open_class.send(ClassEvent::CountHands { round, question, option, count: stored });
            count.map(drop).map_err(|problem| problem.to_string())
        };
        let refusal = Signal::derive(move || {
            (last_filled() == Some(option) && is_too_many())
                .then(|| t!("hands.too-many", total = total(), voters = voters))
        });
        // A zero in the field would join the digits that are typed beside it.
        let count = move || counts.read().get(option).copied().filter(|&count| count > 0);
        let value = Signal::derive(move || count().map(|count| count.to_string()).unwrap_or_default());
        view! { <td><TextField kind="bare" label=format!("{title}: {name}") placeholder="0".to_owned() value commit refusal input_mode="numeric" /></td> }
    };
    view! {
        <tr>
            <th scope="row">
                {title.clone()}
                <span class="detail" class:bad=is_too_many>{move || t!("reveal.count", part = total(), whole = voters)}</span>
            </th>
            {options.iter().enumerate().map(counter).collect_view()}
        </tr>
    }
}

fn hands(open_class: OpenClass, round: usize, question: HandQuestion) -> Vec<usize> {
    open_class.class.read().round_results[round].hands.get(&question).cloned().unwrap_or_default()
}
