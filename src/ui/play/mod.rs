//! The Play view. The lesson shows the same stage with fewer parts.

mod ask;
mod board;
mod curves;
mod decision;
mod discussion;
mod editor;
mod flip;
mod focus_link;
mod labelling;
mod landscape;
mod live_discussion;
mod matrix;
mod memory;
mod pin;
mod settings;

pub use board::gestures::listen;
pub use focus_link::view as focus_link;
pub use labelling::form as labelling;
pub use live_discussion::view as live_discussion;
pub use settings::control;

use super::{
    prelude::*,
    state::{records, stage::Stage},
    widgets::template_picker::template_picker,
};
use crate::{
    browser::clock,
    engine::{
        layout::{Layout, Pattern},
        pace::Pace,
        scenario::Action,
    },
    formats::fragment::{Part, View},
};

pub fn view() -> AnyView {
    let stage = &app().play;
    let title = when(|| !stage.shows(Part::Intro), || group("unseen", vec![page_title(t!("app.name"))]));
    stage_view(stage, all(vec![stage.part(Part::Intro, intro), title]))
}

/// `lead` stands above the board.
pub fn stage_view(stage: &'static Stage, lead: AnyView) -> AnyView {
    let job = Job::new();
    stage.painted.notify();
    watch(move || {
        stage.now.get();
        job.start(async |_| {
            clock::after_paint().await;
            stage.painted.notify();
        });
    });
    let left = vec![lead, task(stage), board::view(stage)];
    let right = vec![stage.part(Part::Memory, memory::view), stage.part(Part::Decision, decision::view)];
    let below = vec![
        stage.part(Part::Matrix, matrix::view),
        stage.part(Part::Landscape, landscape::view),
        stage.part(Part::Discussion, discussion::view),
        stage.part(Part::Curves, curves::view),
        stage.part(Part::Pin, pin::view),
    ];
    all(vec![group("stage", vec![group("column", left), group("column side", right)]), group("explore", below)])
}

fn intro(stage: &'static Stage) -> AnyView {
    let is_swapped = || stage.scenario.read().layout == Layout::Pattern(Pattern::Spp);
    let swap =
        move || stage.act(Action::SetLayout(Layout::Pattern(if is_swapped() { Pattern::Psp } else { Pattern::Spp })));
    let text =
        move || if is_swapped() { t!("intro.swapped") } else { t!("intro.text", agents = stage.template().agents) };
    let invitation = match records::setting("lesson") {
        None => link("", t!("intro.lesson"), app().navigation.link_to(View::Learn).to_string()),
        Some(_) => nothing(),
    };
    let can_swap = move || stage.case.get().unlabelled == 0 && stage.shows(Part::Switches);
    let swap_button = move || {
        let label = live_text(move || if is_swapped() { t!("intro.swap-back") } else { t!("intro.swap") });
        Button::new("button accent", label, swap).view()
    };
    group(
        "intro",
        vec![
            group("", vec![page_title(t!("intro.title")), paragraph("", live_text(text))]),
            group("actions", vec![when(can_swap, swap_button), invitation]),
        ],
    )
}

fn task(stage: &'static Stage) -> AnyView {
    let picker = |stage: &'static Stage| {
        template_picker("field bare picker", bind(|| stage.template(), |new| stage.open_template(new)))
    };
    let text = html! { <p class="task-text" tabindex="0">{live_text(|| stage.template().task.clone())}</p> };
    group(
        "panel task",
        vec![
            row(vec![stage.part(Part::Picker, picker), text, stage.part(Part::Editor, editor::toggle)]),
            stage.part(Part::Editor, editor::view),
        ],
    )
}

/// A panel's title with its place in the pipeline.
fn step_title(step: &'static str, title: String) -> AnyView {
    group("step-title", vec![span("step", step.to_owned()), heading(title)])
}

/// Runs `work` whenever `inputs` change, just after the board has been drawn.
fn follow<I: Clone + PartialEq + Send + Sync + 'static>(
    inputs: impl Fn() -> I + Send + Sync + 'static,
    work: impl AsyncFn(I, &dyn Pace) + Copy + 'static,
) -> Job {
    let (job, inputs) = (Job::new(), Memo::new(move |_| inputs()));
    watch(move || {
        let inputs = inputs.get();
        job.start(async move |pace| {
            clock::after_paint().await;
            work(inputs, pace).await;
        });
    });
    job
}

/// A panel whose figures may be a moment behind the board.
fn following_panel(class: &'static str, title: String, job: Job, children: Vec<AnyView>) -> AnyView {
    html! { <div class=class aria-busy=move || job.is_running().to_string()>{heading(title)}{children}</div> }
}
