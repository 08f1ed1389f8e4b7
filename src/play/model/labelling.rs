//! Labels the board's facts. All that is accepted in one go is one step to undo.

use engine::{Action, TemplateEdit};
use leptos::prelude::*;

use crate::{play::open_board::OpenBoard, shared::Notices, templates::Labeller};

#[component]
pub fn BoardLabeller() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    on_cleanup(move || open_board.end_gesture());
    view! {
        <Labeller
            template=Signal::derive(move || open_board.template())
            on_edit=move |edit: TemplateEdit| notices.report(open_board.try_act(Action::Edit(edit), Some("labelling".to_owned())))
            on_done=move || open_board.is_labelling.set(false)
        />
    }
}
