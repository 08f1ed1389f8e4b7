//! Labels the board's facts. All of one sitting is one step to undo.

use hidden_profile_core::engine::scenario::{Action, Edit};
use leptos::prelude::*;

use crate::ui::{
    labelling::Labeller,
    state::{notices::Notices, stage::Stage},
};

#[component]
pub fn BoardLabeller() -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    on_cleanup(move || stage.end_gesture());
    view! {
        <Labeller
            template=Signal::derive(move || stage.template())
            on_edit=move |edit: Edit| notices.report(stage.try_act(Action::Edit(edit), Some("labelling".to_owned())))
            on_done=move || stage.is_labelling.set(false)
        />
    }
}
