//! Chooses an exercise: a built-in case, one of the teacher's own, or the board in Play.

use std::sync::Arc;

use app::{
    classes::{CASES, Exercise, exercise_file},
    shared::text::member,
    t,
};
use futures::future::try_join_all;
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{cases, import::ExerciseImport, open_class::OpenClass};
use crate::{
    browser::files,
    components::Button,
    play::OpenBoard,
    shared::{Job, Notices},
};

#[component]
pub fn ExercisePicker(
    #[prop(into)] current: Signal<Option<Arc<Exercise>>>,
    #[prop(into)] on_choose: Callback<Arc<Exercise>>,
    /// One that the class has had already.
    #[prop(optional, into)]
    except: MaybeProp<Arc<Exercise>>,
) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let notices = expect_context::<Notices>();
    let open_board = expect_context::<OpenBoard>();
    let built_in = RwSignal::new(Vec::new());
    Job::new().start(async move |_| {
        notices.report(try_join_all(CASES.map(cases::in_language)).await.map(|all| built_in.set(all)))
    });
    let offered = Memo::new(move |_| {
        let mut all = [built_in.get(), open_class.class_list.read().own_exercises()].concat();
        all.extend(current.get().filter(|current| !all.contains(current)));
        all.retain(|exercise| except.get().is_none_or(|had| had.template.id != exercise.template.id));
        all
    });
    let tile = move |exercise: Arc<Exercise>| {
        let template = exercise.template.clone();
        let own = exercise.clone();
        let chosen = exercise.clone();
        let newest = offered.read().iter().find(|other| other.template.title == template.title).cloned();
        let kind = match exercise.case {
            Some(_) => member("case", &template.id),
            None if newest.as_ref() == Some(&exercise) => t!("class.own-exercise"),
            None => t!("class.own-earlier"),
        };
        view! {
            <button type="button" aria-pressed=move || (current.get().as_ref() == Some(&own)).to_string() on:click=move |_| on_choose.run(chosen.clone())>
                <span class="strong">{excerpt(&template.title, 60)}</span>
                <span class="detail">{t!("class.case-detail", kind = kind, facts = template.facts.len(), roles = exercise.roles.len())}</span>
            </button>
        }
    };
    let from_play = move || {
        let scenario = open_board.scenario.get_untracked();
        on_choose.run(Exercise::dealt(&scenario.template, scenario.template.agents, &scenario.holders()).into());
    };
    let export = move || {
        let file = current.get().map(|exercise| serde_json::to_string_pretty(&exercise_file::write(&exercise)));
        if let Some(Ok(text)) = file {
            files::download("exercise.json", &text);
        }
    };
    view! {
        <div class="answers" role="group" aria-label=t!("class.case")>{move || offered.get().into_iter().map(tile).collect_view()}</div>
        <div class="row tight">
            <ExerciseImport current on_finish=on_choose />
            <Button kind="quiet" on_press=from_play>{t!("class.from-play")}</Button>
            <Show when=move || current.get().is_some_and(|exercise| exercise.case.is_none())>
                <Button kind="quiet" on_press=export>{t!("templates.export-json")}</Button>
            </Show>
        </div>
    }
}

/// Whether a round is a true hidden profile, without saying for which option.
#[component]
pub fn ProfileCheck(round: usize) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let state = Memo::new(move |_| open_class.seating.read().rounds.get(round).map(|round| round.is_hidden()));
    move || {
        let (kind, text) = match state.get()? {
            Some(true) => ("note good", t!("class.is-hidden")),
            Some(false) => ("warning", t!("class.not-hidden")),
            None => ("warning", t!("class.unlabelled")),
        };
        Some(view! { <p class=kind>{text}</p> })
    }
}
