//! One step of the lesson.

use super::{Page, stage_view};
use crate::{
    browser::page,
    engine::scenario::Action,
    lesson::{
        scene,
        steps::{Step, Task},
    },
    ui::{play::Control, prelude::*},
};

pub fn view(page: &Page, step: &'static Step) -> AnyView {
    page.set_board(step.start, step.parts);
    let (stage, is_done, verdict) = (&app().lesson, RwSignal::new(false), RwSignal::new(String::new()));
    let own = page.clone();
    let finish: Setter<String> = Arc::new(move |text| {
        verdict.set(text);
        is_done.set(true);
        own.finish();
    });
    if let Task::Act(_, test) = step.task {
        let finish = finish.clone();
        watch(move || {
            let now = stage.now.get();
            if now.judgement.as_ref().is_some_and(|judgement| test(&now.scenario.settings, judgement.margin))
                && !is_done.get_untracked()
            {
                finish(String::new());
            }
        });
    }

    let page = page.clone();
    let card = move || {
        let (before, after, finish) = (page.clone(), page.clone(), finish.clone());
        let explanation = move || {
            let text = after.text("after");
            let paragraphs = text.split(" // ").map(|paragraph| sentence(paragraph.to_owned())).collect();
            html! { <div class="stack after" tabindex="-1">{span("strong", verdict.get())}{all(paragraphs)}</div> }
        };
        let task = when(move || !is_done.get(), move || question(&before, step, &finish));
        let control = if let Task::Act(Some(part), _) = step.task {
            group("stack control", vec![html! { <Control stage=*stage part /> }])
        } else {
            nothing()
        };
        page.card(
            vec![task, control, status(t!("learn.explanation"), "", when(move || is_done.get(), explanation))],
            is_done,
        )
    };
    // In the first step, the board would give the answer away.
    let hides_board = move || usize::from(matches!(step.task, Task::Choose) && !is_done.get());
    remount(
        hides_board,
        move |hides_board| if hides_board == 1 { group("narrow", vec![card()]) } else { stage_view(card()) },
    )
}

fn question(page: &Page, step: &'static Step, finish: &Setter<String>) -> AnyView {
    let answer = |label: String, verdict: String, then: Option<Action>| {
        let finish = finish.clone();
        button(label, move || {
            then.clone().into_iter().for_each(|action| app().lesson.act(action));
            finish(verdict.clone());
            page::focus_soon(".after".to_owned());
        })
    };
    let (template, mut parts) = (&page.template, vec![sentence(page.text("before"))]);
    let answers = match step.task {
        Task::Choose => {
            let now = app().lesson.now.get_untracked();
            let held = now.draws.speech[0].iter().filter(|&&fact| now.holders[fact].contains(0));
            parts.extend([
                paragraph("big", words(template.task.clone())),
                list("own-facts", held.map(|&fact| words(template.facts[fact].text.clone())).collect()),
            ]);
            let option = |(option, name): (usize, &String)| {
                answer(
                    name.clone(),
                    if option == template.correct {
                        t!("learn.lucky", option = name)
                    } else {
                        t!("learn.misled", option = name)
                    },
                    None,
                )
            };
            template.options.iter().enumerate().map(option).collect()
        }
        Task::Predict { right, then } => {
            let prediction = |choice: usize| {
                let verdict = if choice == right { t!("learn.right") } else { t!("learn.wrong") };
                answer(
                    page.text(["first", "second", "third"][choice]),
                    verdict,
                    Some(Action::Replace(scene(template, then.0, then.1))),
                )
            };
            (0..3).map(prediction).collect()
        }
        Task::Act(..) => Vec::new(),
    };
    parts.extend([paragraph("strong", words(page.text("ask"))), row(answers)]);
    stack(parts)
}
