//! Figures that take a while, and so follow the board a moment behind.

use app::t;
use engine::Pace;
use leptos::prelude::*;

use crate::{browser::clock, play::open_board::OpenBoard, shared::Job};

/// Runs `work` whenever `inputs` change, just after the board has been drawn. The job is running until it is done.
pub fn follow<I: Clone + PartialEq + Send + Sync + 'static>(
    inputs: impl Fn() -> I + Send + Sync + 'static,
    work: impl AsyncFn(I, &dyn Pace) + Copy + 'static,
) -> Job {
    let job = Job::new();
    let inputs = Memo::new(move |_| inputs());
    Effect::new(move || {
        let inputs = inputs.get();
        job.start(async move |pace| {
            clock::after_paint().await;
            work(inputs, pace).await;
        });
    });
    job
}

#[component]
pub fn Following(
    #[prop(optional)] title: Option<String>,
    job: Job,
    kind: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <div class=["stack ", kind].concat() aria-busy=move || job.is_running().to_string()>
            {title.map(|title| view! { <h2>{title}</h2> })}
            {children()}
        </div>
    }
}

/// For figures that rest on the simulated decider.
#[component]
pub fn FitNote() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    move || {
        open_board.template().has_weights().then(|| view! { <p class="note">{t!("report.simulated-on-weights")}</p> })
    }
}
