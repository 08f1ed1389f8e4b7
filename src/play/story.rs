//! The story of the template on the board: its sentence, and its steps.

use app::{
    play::{Beat, Rightness, Scene, Story, Verdict},
    shared::{
        links::fragment::PagePart,
        text::{self, Named},
    },
    t,
    templates::builtin,
};
use engine::{Action, Case, Choice};
use leptos::prelude::*;

use super::{board::WithName, open_board::OpenBoard, own_decision::OwnButton};
use crate::{components::Button, shared::Job, templates::AllTemplates};

/// The story sets these, so a link that hides one has no steps.
const CHANGED_BY_STORY: [PagePart; 2] = [PagePart::Policy, PagePart::Budget];

#[component]
pub fn Telling() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let story = Memo::new(move |_| Story::of(&open_board.case.get()));
    let pressed = RwSignal::new(None::<Beat>);
    let beat = Memo::new(move |_| story.read().as_ref().ok()?.beat_of(&open_board.scenario.read(), pressed.get()));
    let sentence = Memo::new(move |_| match (&*story.read(), beat.get()) {
        (Ok(story), Some(beat)) => story.sentence(beat, &open_board.board_result.get()),
        (Ok(_), None) => t!("intro.text"),
        (Err(why), _) => why.sentence(&open_board.case.get()),
    });
    let told = move || {
        let board_result = open_board.board_result.get_untracked();
        let name = board_result.names[board_result.case.template.correct].clone();
        view! { <WithName text=sentence.get() name /> }
    };

    let scenes = Memo::new(move |_| {
        let has_steps = CHANGED_BY_STORY.iter().all(|&part| open_board.shows(part));
        story.get().ok().filter(|_| has_steps).map(|story| story.scenes).unwrap_or_default()
    });
    let all_templates = expect_context::<AllTemplates>();
    let job = Job::new();
    let play = move |scene: Scene| {
        job.start(async move |_| {
            let scene = translated(all_templates, &scene).await.unwrap_or(scene);
            pressed.set(Some(scene.beat));
            open_board.act(Action::Replace(scene.scenario));
        });
    };
    let dot = move |(scene, number): (Scene, usize)| {
        let own = scene.beat;
        view! {
            <li>
                <button
                    type="button"
                    aria-label=format!("{number} {}", own.name())
                    aria-current=move || (beat.get() == Some(own)).then_some("step")
                    data-focus=["scene-", own.id()].concat()
                    on:click=move |_| play(scene.clone())
                ></button>
            </li>
        }
    };
    let next = Memo::new(move |_| {
        let story = story.get().ok().filter(|_| !scenes.read().is_empty())?;
        story.after(beat.get()).cloned()
    });
    // Until the team is saved, nothing should draw the reader away from the board.
    let is_right =
        move || Verdict::of(&open_board.board_result.get()).is_some_and(|verdict| verdict.outcome == Rightness::Right);
    let is_over = move || next.read().is_none() && (beat.get() != Some(Beat::Rescue) || is_right());
    view! {
        <p class="telling support" role="status" aria-label=t!("story.title")>{told}</p>
        <div class="steps" class:under-way=move || beat.get().is_some() && !open_board.is_being_edited() class:ended=is_over data-focus="steps">
            <ol class="dots" aria-label=t!("story.title")>{move || scenes.get().into_iter().zip(1..).map(dot).collect_view()}</ol>
            <Show when=move || open_board.shows(PagePart::Editor)><OwnButton /></Show>
            <Show when=move || next.read().is_some()>
                <Button kind="primary next" on_press=move || next.get().into_iter().for_each(play)>
                    {move || next.get().map(|scene| scene.beat.name())}
                </Button>
            </Show>
        </div>
    }
}

/// A change of language leaves the board alone, but a built-in story goes on in the new language if it can.
async fn translated(all_templates: AllTemplates, scene: &Scene) -> Option<Scene> {
    let template = Some(&scene.scenario.template).filter(|template| all_templates.is_original(template))?;
    let id = builtin::counterpart(&template.id, text::language().code)?;
    let story = Story::of(&Case::new(all_templates.builtin(&id).await.ok()?)).ok()?;
    story.scenes.into_iter().find(|other| other.beat == scene.beat)
}
