//! What the views that call a model have in common.

mod exchange;
mod local;
mod model_request;
mod settings;

pub use exchange::PromptAndReply;
use hidden_profile_core::t;
use leptos::prelude::*;

use super::{components::Button, state::models::Models};

pub use local::LocalOffer;
pub use model_request::{ModelRequest, RequestState, Waiting};
pub use settings::ModelSettings;

#[component]
pub fn SettingsButton() -> impl IntoView {
    let models = expect_context::<Models>();
    view! { <Button kind="quiet" on_press=move || models.is_configuring.set(true)>{t!("model.settings")}</Button> }
}
