//! A progress bar and a Cancel button, while a job runs.

use app::t;
use leptos::prelude::*;

use super::button::Button;
use crate::shared::Job;

#[component]
pub fn Progress(job: Job, label: String) -> impl IntoView {
    let thousandths = move || ((job.progress.get().unwrap_or(1.0) * 1000.0) as u32).to_string();
    view! {
        <Show when=move || job.is_running()>
            <div class="row working">
                <span class="note">{label.clone()}</span>
                <progress aria-label=label.clone() max="1000" value=thousandths></progress>
                <Button on_press=move || job.cancel()>{t!("common.cancel")}</Button>
            </div>
        </Show>
    }
}
