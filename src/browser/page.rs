//! The document around the app: scrolling, language, window events and the crash notice.

use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};
use web_sys::{Document, Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{clock, property, window};

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}

/// Focuses an element once the change that makes it has been drawn.
pub fn focus_soon(selector: String) {
    clock::after(0.0, move || {
        if let Some(element) = find(&selector) {
            _ = element.unchecked_into::<HtmlElement>().focus();
        }
    });
}

/// Starts a new view at its top, with a screen reader on its title.
pub fn arrive() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    focus_soon("main h1".to_owned());
}

pub fn print() {
    _ = window().print();
}

pub fn preferred_languages() -> Vec<String> {
    window().navigator().languages().iter().filter_map(|language| language.as_string()).collect()
}

pub fn set_language(code: &str) {
    if let Some(root) = document().document_element() {
        _ = root.set_attribute("lang", code);
    }
}

/// Listens for as long as the page lives.
pub fn listen(name: &str, handler: impl Fn(Event) + 'static) {
    add_listener(name, Box::new(handler), false);
}

/// Like [`listen`], ahead of the event's own target.
pub fn intercept(name: &str, handler: impl Fn(Event) + 'static) {
    add_listener(name, Box::new(handler), true);
}

fn add_listener(name: &str, handler: Box<dyn Fn(Event)>, captures: bool) {
    let handler = Closure::wrap(handler).into_js_value();
    _ = window().add_event_listener_with_callback_and_bool(name, handler.unchecked_ref(), captures);
}

/// The event's target, or the nearest element round it that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Scrolls no further than it must to show an element, in the frame that first draws the change which makes it.
/// A smooth or a later scroll would carry a control away between press and release, and the click would be lost.
pub fn reveal_soon(selector: String) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    let reveal = move || {
        if let Some(element) = find(&selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    };
    _ = window().request_animation_frame(Closure::once_into_js(reveal).unchecked_ref());
}

/// Tells `boot.js` something.
pub fn tell(name: &str, detail: &str) {
    let event = Event::new(name).unwrap_throw();
    _ = js_sys::Reflect::set(&event, &"detail".into(), &detail.into());
    _ = window().dispatch_event(&event);
}

/// Whether the event comes from a field that takes typed text.
pub fn is_typing(event: &Event) -> bool {
    let kind = event.target().and_then(|target| property(&target, "type").as_string()).unwrap_or_default();
    ["text", "textarea", "search", "password", "url", "number"].contains(&kind.as_str())
}
