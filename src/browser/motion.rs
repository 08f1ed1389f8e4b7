//! Lets things glide to their new places, so that one sees what changed.

use std::cell::{Cell, RefCell};

use js_sys::{Function, JSON};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::Element;

use super::{page, property, window};

/// Elements with the same value of this attribute are the same thing, before a change and after it.
const IDENTITY: &str = "data-glide";
const TIMING: &str = r#"{"duration":450,"easing":"cubic-bezier(0.2,0,0,1)"}"#;
/// Past this many, the motion would be a blur, and slow.
const MOST_ELEMENTS: u32 = 150;

struct Place {
    element: Element,
    identity: String,
    x: f64,
    y: f64,
}

thread_local! {
    static IS_WAITING: Cell<bool> = const { Cell::new(false) };
    static ANIMATIONS: RefCell<Vec<JsValue>> = const { RefCell::new(Vec::new()) };
}

fn is_reduced() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}

/// Call just before a change. What has moved by the next frame glides there, and what is new fades in.
pub fn follow_change() {
    if is_reduced() || IS_WAITING.replace(true) {
        return;
    }
    let before = places();
    _ = window().request_animation_frame(Closure::once_into_js(move || glide_from(&before)).unchecked_ref());
}

fn glide_from(before: &[Place]) {
    IS_WAITING.set(false);
    for animation in ANIMATIONS.take() {
        _ = property(&animation, "cancel").unchecked_into::<Function>().call0(&animation);
    }
    if before.is_empty() {
        return;
    }
    for now in places() {
        let offsets =
            before.iter().filter(|old| old.identity == now.identity).map(|old| (old.x - now.x, old.y - now.y));
        let nearest = offsets.map(|(x, y)| (x as i32, y as i32)).min_by_key(|(x, y)| x.abs() + y.abs());
        let frames = match nearest {
            Some((0, 0)) => continue,
            Some((x, y)) => format!(r#"{{"translate":["{x}px {y}px","0 0"],"zIndex":[2,2]}}"#),
            None => r#"{"opacity":[0,1]}"#.to_owned(),
        };
        let [frames, timing] = [&frames, TIMING].map(|json| JSON::parse(json).unwrap_or_default());
        let animate: Function = property(&now.element, "animate").unchecked_into();
        if let Ok(animation) = animate.call2(&now.element, &frames, &timing) {
            ANIMATIONS.with_borrow_mut(|running| running.push(animation));
        }
    }
}

fn places() -> Vec<Place> {
    let found = page::document().query_selector_all(&format!("[{IDENTITY}]")).ok();
    let Some(found) = found.filter(|found| found.length() <= MOST_ELEMENTS) else { return Vec::new() };
    let place = |element: Element| {
        let bounds = element.get_bounding_client_rect();
        let identity = element.get_attribute(IDENTITY)?;
        Some(Place { element, identity, x: bounds.left(), y: bounds.top() })
    };
    (0..found.length()).filter_map(|position| place(found.get(position)?.unchecked_into())).collect()
}
