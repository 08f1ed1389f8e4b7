//! Offers the small model, and downloads, starts and removes it.

use hidden_profile_core::{
    app::{
        local::{
            Consent,
            status::{Phase, Trouble, megabytes},
        },
        recorded::MODEL,
    },
    formats::model_manifest::Manifest,
    t,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Button, Refusal},
    state::{job::spawn, reader::Reader, vault::Vault},
};

/// What the browser needs beside the weights, at its peak. `docs/benchmarks.md` has the measurement.
const MEMORY_OVERHEAD: u64 = 300_000_000;

#[component]
pub fn LocalOffer() -> impl IntoView {
    let reader = expect_context::<Reader>();
    let look = move || spawn(async move { reader.model().look().await });
    let vault = expect_context::<Vault>();
    Effect::new(move || {
        vault.changed_elsewhere.track();
        look();
    });
    let status = reader.status;
    let phase = Memo::new(move |_| status.read().phase);
    let size = Memo::new(move |_| status.read().manifest.as_ref().map(Manifest::bytes));
    let trouble = Memo::new(move |_| status.read().trouble.clone().filter(|own| *own != Trouble::NotInBuild));
    let is_absent = move || phase.get() == Phase::Idle && size.get().is_none() && trouble.read().is_none();
    let name = Memo::new(move |_| Some(status.read().manifest.as_ref()?.name.clone()));
    let about = move || match name.get().unwrap_or_else(|| MODEL.to_owned()) {
        usual if usual == MODEL => t!("local.about", model = usual),
        other => t!("local.about-test", model = other),
    };
    let state = move || {
        let (all, status) = (size.get()?, status.read());
        let memory = megabytes((all + MEMORY_OVERHEAD).next_multiple_of(50_000_000));
        Some(match status.phase {
            Phase::Unknown | Phase::Downloading => t!("local.downloading"),
            Phase::Starting => t!("local.starting"),
            Phase::Ready if status.is_whole => t!("local.ready"),
            Phase::Ready => t!("local.ready-unstored"),
            Phase::Idle if status.is_whole => t!("local.stored", size = megabytes(all), memory = memory),
            Phase::Idle if status.arrived > 0 => {
                t!("local.part-stored", arrived = megabytes(status.arrived), size = megabytes(all))
            }
            Phase::Idle => t!("local.size", size = megabytes(all), memory = memory),
        })
    };
    let is_working = move || matches!(phase.get(), Phase::Downloading | Phase::Starting);
    let can_start =
        move || phase.get() == Phase::Idle && size.get().is_some() && trouble.get() != Some(Trouble::Insecure);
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
                <Show when=move || phase.get() == Phase::Downloading><Arrival /></Show>
                <Show when=is_working><Button on_press=move || reader.model().cancel()>{t!("common.cancel")}</Button></Show>
                <Show when=move || !is_working() && (status.read().has_files || reader.is_ready.get())>
                    <Button kind="quiet" on_press=move || reader.remove()>{t!("local.remove")}</Button>
                </Show>
            </div>
        </section>
    }
}

/// It may download only what its words say, even if the files have gone since.
#[component]
fn StartButton() -> impl IntoView {
    let reader = expect_context::<Reader>();
    let start =
        move || reader.start(if reader.status.read().is_whole { Consent::StoredOnly } else { Consent::Download });
    let words = move || {
        let status = reader.status.read();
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
    let status = expect_context::<Reader>().status;
    let all = status.read_untracked().manifest.as_ref().map_or(0, Manifest::bytes);
    view! {
        <progress aria-label=t!("local.downloading") max=all.to_string() value=move || status.read().arrived.to_string()></progress>
        <span class="note">{move || t!("local.arrived", arrived = megabytes(status.read().arrived), size = megabytes(all))}</span>
    }
}
