//! What the Templates view needs of the board in Play, which may have a saved template open.

use app::templates::TemplatesEvent;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct BoardLink {
    /// Changes a saved template, in the list and on the board.
    pub revise: Callback<TemplatesEvent>,
    pub is_editing: RwSignal<bool>,
}
