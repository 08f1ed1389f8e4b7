//! What the views that call a model have in common.

pub mod connected;
mod exchange;
mod model_request;
mod settings;

pub use exchange::PromptAndReply;
pub use model_request::{ModelRequest, RequestState, Waiting};
pub use settings::ModelSettings;

use app::t;
use leptos::prelude::*;

use crate::components::Button;
use connected::Models;

#[component]
pub fn SettingsButton() -> impl IntoView {
    let models = expect_context::<Models>();
    view! { <Button kind="quiet" on_press=move || models.is_configuring.set(true)>{t!("model.settings")}</Button> }
}
