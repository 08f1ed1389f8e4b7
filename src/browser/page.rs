//! The document around the app: focus, language, window events and the crash notice.

use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};
use web_sys::{AddEventListenerOptions, Document, Element, Event, HtmlElement};

use super::{clock, property, window};

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}

/// Focuses an element once the change that makes it has been drawn.
pub fn focus_soon(selector: String) {
    clock::after(0.0, move || _ = find(&selector).map(|element| element.unchecked_into::<HtmlElement>().focus()));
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
    _ = document().document_element().map(|root| root.set_attribute("lang", code));
}

/// Listens for as long as the page lives.
pub fn listen(name: &str, handler: impl Fn(Event) + 'static) {
    fn add(name: &str, handler: Box<dyn Fn(Event)>) {
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        let handler = Closure::wrap(handler).into_js_value();
        _ = window().add_event_listener_with_callback_and_add_event_listener_options(
            name,
            handler.unchecked_ref(),
            &options,
        );
    }
    add(name, Box::new(handler));
}

/// Tells `boot.js` something.
pub fn tell(name: &str, detail: &str) {
    let event = Event::new(name).unwrap_throw();
    _ = js_sys::Reflect::set(&event, &"detail".into(), &detail.into());
    _ = window().dispatch_event(&event);
}

/// Has `boot.js` fetch the second wasm file, if the build made one and it is not here yet.
pub async fn load_second_wasm_file() -> Option<()> {
    let load: js_sys::Function = property(&window(), "loadSecondWasmFile").dyn_into().ok()?;
    let loading: js_sys::Promise = load.call0(&window()).ok()?.unchecked_into();
    wasm_bindgen_futures::JsFuture::from(loading).await.ok().map(drop)
}

/// Whether the event comes from a field that takes typed text.
pub fn is_typing(event: &Event) -> bool {
    let kind = event.target().and_then(|target| property(&target, "type").as_string()).unwrap_or_default();
    ["text", "textarea", "search", "password", "url", "number"].contains(&kind.as_str())
}
