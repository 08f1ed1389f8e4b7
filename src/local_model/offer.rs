//! Offers the small model, and downloads, starts and removes it.

use app::{
    local_model::{Consent, ModelPhase, Trouble, megabytes, model_manifest::Manifest},
    recorded::MODEL,
    t,
};
use leptos::prelude::*;

use super::tab_model::TabModel;
use crate::{
    components::{Button, Refusal},
    shared::{StoredRecords, spawn},
};

/// What the browser needs beside the weights, at its peak. `docs/benchmarks.md` has the measurement.
const MEMORY_OVERHEAD: u64 = 300_000_000;

#[component]
pub fn LocalOffer() -> impl IntoView {
    let tab_model = expect_context::<TabModel>();
    let look = move || spawn(async move { tab_model.model().look().await });
    let stored_records = expect_context::<StoredRecords>();
    Effect::new(move || {
        stored_records.changed_elsewhere.track();
        look();
    });
    let status = tab_model.status;
    let phase = Memo::new(move |_| status.read().phase);
    let size = Memo::new(move |_| status.read().manifest.as_ref().map(Manifest::bytes));
    let trouble = Memo::new(move |_| status.read().trouble.clone().filter(|own| *own != Trouble::NotInBuild));
    let is_absent = move || phase.get() == ModelPhase::Idle && size.get().is_none() && trouble.read().is_none();
    let name = Memo::new(move |_| Some(status.read().manifest.as_ref()?.name.clone()));
    let about = move || match name.get().unwrap_or_else(|| MODEL.to_owned()) {
        usual if usual == MODEL => t!("local.about", model = usual),
        other => t!("local.about-test", model = other),
    };
    let state = move || {
        let all = size.get()?;
        let status = status.read();
        let memory = megabytes((all + MEMORY_OVERHEAD).next_multiple_of(50_000_000));
        Some(match status.phase {
            ModelPhase::Unknown | ModelPhase::Downloading => t!("local.downloading"),
            ModelPhase::Starting => t!("local.starting"),
            ModelPhase::Ready if status.is_whole => t!("local.ready"),
            ModelPhase::Ready => t!("local.ready-unstored"),
            ModelPhase::Idle if status.is_whole => t!("local.stored", size = megabytes(all), memory = memory),
            ModelPhase::Idle if status.arrived > 0 => {
                t!("local.part-stored", arrived = megabytes(status.arrived), size = megabytes(all))
            }
            ModelPhase::Idle => t!("local.size", size = megabytes(all), memory = memory),
        })
    };
    let is_working = move || matches!(phase.get(), ModelPhase::Downloading | ModelPhase::Starting);
    let can_start =
        move || phase.get() == ModelPhase::Idle && size.get().is_some() && trouble.get() != Some(Trouble::Insecure);
    view! {
        <section class="stack local" aria-label=t!("local.title")>
            <h3>{t!("local.title")}</h3>
            <p class="note">{about}</p>
            <p role="status" aria-label=t!("local.state")>{Memo::new(move |_| state())}</p>
            <Show when=is_absent><p class="note">{t!("local.not-in-build")}</p></Show>
            <Refusal text=Signal::derive(move || trouble.get().map(|trouble| trouble.to_string())) />
            <div class="row">
                <Show when=can_start><StartButton /></Show>
                <Show when=move || size.get().is_none() && trouble.read().is_some()>
                    <Button on_press=look>{t!("loading.retry")}</Button>
                </Show>
                <Show when=move || phase.get() == ModelPhase::Downloading><Arrival /></Show>
                <Show when=is_working><Button on_press=move || tab_model.model().cancel()>{t!("common.cancel")}</Button></Show>
                <Show when=move || !is_working() && (status.read().has_files || tab_model.is_ready.get())>
                    <Button kind="quiet" on_press=move || tab_model.remove()>{t!("local.remove")}</Button>
                </Show>
            </div>
        </section>
    }
}

/// It may download only what its words say, even if the files have gone since.
#[component]
fn StartButton() -> impl IntoView {
    let tab_model = expect_context::<TabModel>();
    let start =
        move || tab_model.start(if tab_model.status.read().is_whole { Consent::StoredOnly } else { Consent::Download });
    let words = move || {
        let status = tab_model.status.read();
        let size = megabytes(status.manifest.as_ref().map_or(0, Manifest::bytes).saturating_sub(status.arrived));
        match (status.is_whole, status.arrived) {
            (true, _) => t!("local.start"),
            (false, 0) => t!("local.download", size = size),
            (false, _) => t!("local.resume", size = size),
        }
    };
    view! { <Button kind="primary" on_press=start>{words}</Button> }
}

#[component]
fn Arrival() -> impl IntoView {
    let status = expect_context::<TabModel>().status;
    let all = status.read_untracked().manifest.as_ref().map_or(0, Manifest::bytes);
    view! {
        <progress aria-label=t!("local.downloading") max=all.to_string() value=move || status.read().arrived.to_string()></progress>
        <span class="note">{move || t!("local.arrived", arrived = megabytes(status.read().arrived), size = megabytes(all))}</span>
    }
}
