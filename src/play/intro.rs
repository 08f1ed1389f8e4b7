//! The title, and the story in three presses.

use app::{
    lesson::progress::SETTING,
    play::Scene,
    shared::{
        links::fragment::{PagePart, View},
        text::{self, Named},
    },
    t,
};
use engine::{Action, Choice};
use leptos::prelude::*;

use super::open_board::OpenBoard;
use crate::{
    browser::storage::Storage,
    shared::{Job, Navigation, Notices},
    templates::AllTemplates,
};

/// The story sets all of these, so a link that hides one has no story.
const CHANGED_BY_STORY: [PagePart; 4] = [PagePart::Picker, PagePart::Switches, PagePart::Policy, PagePart::Budget];

#[component]
pub fn Intro() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let navigation = expect_context::<Navigation>();
    let scene =
        Memo::new(move |_| Scene::of(&open_board.scenario.read(), all_templates.is_original(&open_board.template())));
    let sentence = Memo::new(move |_| match scene.get() {
        Some(scene) => {
            let board_result = open_board.board_result.get();
            let correct = &board_result.names[board_result.case.template.correct];
            let decoy = &board_result.names[board_result.case.rival];
            text::filled(&["story.", scene.id(), ".hint"].concat(), &[("correct", correct), ("decoy", decoy)])
        }
        None => t!("intro.text"),
    });
    let is_new_here = Storage::Lasting.get(SETTING).is_none();
    let invites =
        move || is_new_here && scene.get().and_then(Scene::next).is_none() && open_board.hidden.read().is_empty();
    view! {
        <section class="intro">
            <h1 tabindex="-1">{t!("intro.title")}</h1>
            <Show when=move || CHANGED_BY_STORY.iter().all(|&part| open_board.shows(part))>
                <ol class="story" aria-label=t!("story.title")>
                    {Scene::ALL.iter().zip(1..).map(|(&own, number)| view! { <SceneButton own number scene /> }).collect_view()}
                </ol>
            </Show>
            <p class="telling">
                <span role="status" aria-label=t!("story.title")>{sentence}</span>
                " "
                <Show when=invites>
                    <a href=navigation.link_to(View::Learn).to_string()>{t!("intro.lesson")}</a>
                </Show>
            </p>
        </section>
    }
}

#[component]
fn SceneButton(own: Scene, number: usize, scene: Memo<Option<Scene>>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let play = move |_| {
        job.start(async move |_| {
            notices.report(
                all_templates.opening().await.map(|template| open_board.act(Action::Replace(own.on(template)))),
            );
        });
    };
    view! {
        <li>
            <button
                type="button"
                class=["button scene-", own.id()].concat()
                class:primary=move || scene.get().and_then(Scene::next) == Some(own)
                aria-current=move || (scene.get() == Some(own)).then_some("step")
                on:click=play
            >
                <span class="count">{number.to_string()}</span>
                " "
                {own.name()}
            </button>
        </li>
    }
}
