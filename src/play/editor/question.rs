//! "Still for Hallum?", on the card of a reworded fact, with one press for each answer.

use app::{
    play::{FactId, rewording},
    t,
    templates::labelling::label_name,
};
use engine::{Action, Choice, Label, Stance, TemplateEdit};
use leptos::prelude::*;
use llm::{
    scoring::{self, labels::stance_question},
    stated_task,
};

use crate::{browser::clock, components::Button, local_model::TabModel, play::open_board::OpenBoard, shared::Job};

/// The small model is asked once the typing has paused for this long.
const QUIET_MILLISECONDS: f64 = 600.0;

#[derive(Clone, PartialEq)]
struct Answer {
    name: String,
    label: Label,
}

#[component]
pub fn Question(id: FactId) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let fact = Memo::new(move |_| open_board.fact_ids.read().iter().position(|other| *other == id));
    let own = move || open_board.case.read().labels.get(fact.get()?).copied();
    let question = move || Some(rewording::question(own()?, &open_board.board_result.read().names));
    let answers = Memo::new(move |_| {
        let Some((fact, own)) = fact.get().zip(own()) else { return Vec::new() };
        let board_result = open_board.board_result.get();
        let others = rewording::other_answers(&board_result.case.template, fact).into_iter();
        let others = others.map(|label| Answer { name: label_name(label, &board_result.names), label });
        [Answer { name: t!("reworded.yes"), label: own }].into_iter().chain(others).collect()
    });
    let button = move |Answer { name, label }: Answer| {
        let answer = move || {
            if let Some(fact) = fact.get() {
                open_board.act(Action::Edit(TemplateEdit::FactLabel(fact, label)));
            }
        };
        view! { <Button on_press=answer>{name}</Button> }
    };
    let suggested = suggestion(fact);
    let hint = move || {
        Some(t!("reworded.suggestion", label = label_name(suggested.get()?, &open_board.board_result.read().names)))
    };
    view! {
        <div role="group" aria-label=question>
            <p class="strong">{question}</p>
            <div class="row">{move || answers.get().into_iter().map(button).collect_view()}</div>
            <p class="note">{hint}</p>
        </div>
    }
}

/// The small model's side for the fact, if that model is running and the fact is about one option. It is never applied unasked.
fn suggestion(fact: Memo<Option<usize>>) -> RwSignal<Option<Label>> {
    let open_board = expect_context::<OpenBoard>();
    let tab_model = expect_context::<TabModel>();
    let suggested = RwSignal::new(None);
    let asked = Memo::new(move |_| {
        let template = open_board.template();
        let fact = fact.get().filter(|&fact| fact < template.facts.len() && tab_model.is_ready.get())?;
        let [option] = rewording::subjects(&template, fact)[..] else { return None };
        Some((option, stance_question(&stated_task(&template), &template.facts[fact].text, &template.options[option])))
    });
    let job = Job::new();
    Effect::new(move || {
        suggested.set(None);
        let Some((option, prompt)) = asked.get() else { return job.cancel() };
        job.start(async move |_| {
            clock::sleep(QUIET_MILLISECONDS).await;
            let Ok(scores) = scoring::score(&*tab_model.model(), &prompt).await else { return };
            let likelier = scores.probabilities.iter().zip(Stance::ALL).find(|(chance, _)| **chance > 0.5);
            suggested.set(likelier.map(|(_, &stance)| Label::relevant(option, stance)));
        });
    });
    suggested
}
