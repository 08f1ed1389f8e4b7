//! Keeps the keyboard's place when the focused control is removed, moved or disabled.

use std::cell::RefCell;

use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MutationObserverInit};

use super::{observer, page, property};

/// An element with this attribute is the same thing to the user as any later one with the same value.
const IDENTITY: &str = "data-focus";

thread_local! {
    /// The focused element, and then each one round it.
    static TRAIL: RefCell<Vec<Element>> = const { RefCell::new(Vec::new()) };
}

pub fn keep_place() {
    page::intercept("focusin", |event| {
        TRAIL.set(std::iter::successors(page::closest(&event, "*"), |element| element.parent_element()).collect());
    });
    // A press on the background is the user's own choice to focus nothing.
    page::intercept("pointerdown", |event| {
        let pressed = page::closest(&event, "*");
        TRAIL.with_borrow_mut(|trail| {
            if !trail.first().is_some_and(|focused| focused.contains(pressed.as_deref())) {
                trail.clear();
            }
        });
    });
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    options.set_attribute_filter(&Array::of1(&"disabled".into()));
    _ = observer(Box::new(|_, _| restore())).observe_with_options(&page::document(), &options);
}

pub fn give_up() {
    if let Some(focused) = TRAIL.take().first() {
        _ = focused.unchecked_ref::<HtmlElement>().blur();
    }
}

/// Goes to the lost control's twin if it has one, and otherwise to the nearest thing round it that is still there.
fn restore() {
    let Some(lost) = TRAIL.with_borrow(|trail| trail.first().filter(|element| !is_usable(element)).cloned()) else {
        return;
    };
    let trail = TRAIL.take();
    let document = page::document();
    if document.active_element().is_some_and(|active| active != lost && active.tag_name() != "BODY") {
        return;
    }
    let identity = trail.iter().find_map(|element| element.get_attribute(IDENTITY));
    let twin = identity.and_then(|identity| page::find(&format!("[{IDENTITY}=\"{identity}\"] {}", lost.tag_name())));
    let surroundings =
        || trail.into_iter().skip(1).find(|element| element.is_connected() && element.tag_name() != "BODY");
    let Some(next) = twin.filter(is_usable).or_else(surroundings).or_else(|| page::find("main")) else { return };
    let next: HtmlElement = next.unchecked_into();
    if next.tab_index() < 0 {
        next.set_tab_index(-1);
    }
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = next.focus_with_options(&options);
}

fn is_usable(element: &Element) -> bool {
    element.is_connected() && !property(element, "disabled").is_truthy()
}
