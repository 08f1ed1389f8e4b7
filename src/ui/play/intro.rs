//! The title, and the story in three presses.

use hidden_profile_core::{
    app::story::Scene,
    engine::scenario::Action,
    formats::fragment::{Part, View},
    t,
    text::{self, Choice},
};
use leptos::prelude::*;

use crate::{
    browser::storage::Storage,
    ui::state::{job::Job, library::Library, navigation::Navigation, notices::Notices, stage::Stage},
};

/// The story sets all of these, so a link that hides one has no story.
const CHANGED_BY_STORY: [Part; 4] = [Part::Picker, Part::Switches, Part::Policy, Part::Budget];

#[component]
pub fn Intro() -> impl IntoView {
    let (stage, library, navigation) =
        (expect_context::<Stage>(), expect_context::<Library>(), expect_context::<Navigation>());
    let scene = Memo::new(move |_| Scene::of(&stage.scenario.read(), library.is_original(&stage.template())));
    let sentence = Memo::new(move |_| match scene.get() {
        Some(scene) => {
            let outlook = stage.outlook.get();
            let (correct, decoy) = (&outlook.names[outlook.case.template.correct], &outlook.names[outlook.case.rival]);
            text::filled(&["story.", scene.id(), ".hint"].concat(), &[("correct", correct), ("decoy", decoy)])
        }
        None => t!("intro.text"),
    });
    let is_new_here = Storage::Lasting.get(hidden_profile_core::app::learning::progress::SETTING).is_none();
    let invites = move || is_new_here && scene.get().and_then(Scene::next).is_none() && stage.hidden.read().is_empty();
    view! {
        <section class="intro">
            <h1 tabindex="-1">{t!("intro.title")}</h1>
            <Show when=move || CHANGED_BY_STORY.iter().all(|&part| stage.shows(part))>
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
    let (stage, library, notices) =
        (expect_context::<Stage>(), expect_context::<Library>(), expect_context::<Notices>());
    let job = Job::new();
    let play = move |_| {
        job.start(async move |_| {
            notices.report(library.opening().await.map(|template| stage.act(Action::Replace(own.on(template)))));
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
