//! Keeps the second half of a double click from doing a second thing.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::UiEvent;

use super::page;

const CONTROLS: &str = "button, a, summary, label, input, select, textarea";

/// A repeated click counts only on the control that took the first, and not there either if it has `data-once`.
pub fn guard_repeats() {
    let first = RefCell::new(None);
    page::intercept("click", move |event| {
        // A label passes its click on to its field, which is the same press.
        let control = page::closest(&event, "label").or_else(|| page::closest(&event, CONTROLS));
        if event.unchecked_ref::<UiEvent>().detail() < 2 {
            first.replace(control);
        } else if control != *first.borrow() || control.is_some_and(|control| control.has_attribute("data-once")) {
            event.prevent_default();
            event.stop_propagation();
        }
    });
}
