//! Everything that the Play view does not open with.
//!
//! `scripts/build` moves whatever can only be reached through [`Later`] into a second wasm file. The only way to get a
//! `Later` is to wait for that file.

use futures::future::LocalBoxFuture;

use super::{
    class, learn, model_settings, play,
    prelude::*,
    state::{
        models::{self, Connection, Question},
        navigation::Visit,
        stage::Stage,
    },
    study, templates, transcript,
};
use crate::{browser::page, formats::fragment::View};

pub type Answering = LocalBoxFuture<'static, Result<(), String>>;

pub struct Later {
    pub other_view: fn(Visit) -> AnyView,
    pub live_discussion: fn(&'static Stage) -> AnyView,
    pub labelling: fn(&'static Stage) -> AnyView,
    pub model_settings: fn() -> AnyView,
    pub answer: fn(Question, Connection) -> Answering,
    pub resume_run: fn(String),
}

/// The build finds this function by its name, and does not follow what it refers to.
#[inline(never)]
fn second_wasm_file() -> &'static Later {
    std::hint::black_box(&Later {
        other_view,
        live_discussion: play::live_discussion,
        labelling: play::labelling,
        model_settings: model_settings::form,
        answer: |question, connection| Box::pin(models::answer(question, connection)),
        resume_run: |id| app().runs.start(id, false),
    })
}

pub async fn load() -> Result<&'static Later, String> {
    page::load_second_wasm_file()
        .await
        .map(|()| second_wasm_file())
        .ok_or_else(|| t!("common.not-fetched", name = t!("app.name")))
}

/// Shows a view once its code is here.
pub fn on_demand(view: impl Fn(&'static Later) -> AnyView + Send + Sync + 'static) -> AnyView {
    let (later, failure) = (RwSignal::new(None), RwSignal::new(None));
    spawn(async move {
        match load().await {
            Ok(loaded) => _ = later.try_set(Some(loaded)),
            Err(problem) => _ = failure.try_set(Some(problem)),
        }
    });
    all(vec![problem(failure), when(move || later.get().is_some(), move || later.get().map_or_else(nothing, &view))])
}

fn other_view(visit: Visit) -> AnyView {
    match visit.fragment.view {
        View::Play => nothing(),
        View::Learn => learn::view(visit),
        View::Class => class::view(visit),
        View::Role => class::role_view(&visit.fragment),
        View::Study => study::view(&visit.fragment),
        View::Templates => templates::view(),
        View::Transcript => transcript::view(visit),
    }
}
