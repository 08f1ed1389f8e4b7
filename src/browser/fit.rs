//! Makes a slide's type as large as its screen allows.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const SMALLEST: f64 = 0.3;
const HALVINGS: usize = 6;

/// Sets the style variable `--fit` to the largest value up to 1 at which nothing spills out of the element,
/// and no word out of its box.
pub fn shrink(element: &HtmlElement) {
    let list = element.query_selector_all("li, h3").ok();
    let nodes = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    let boxes: Vec<Element> = nodes.map(JsCast::unchecked_into).collect();
    let is_wide_enough = |element: &Element| element.scroll_width() <= element.client_width();
    let fits = |scale: f64| {
        _ = element.style().set_property("--fit", &scale.to_string());
        element.scroll_height() <= element.client_height() && boxes.iter().chain([&**element]).all(is_wide_enough)
    };
    if !fits(1.0) {
        let halve = |(small, large): (f64, f64), _| {
            let middle = small.midpoint(large);
            if fits(middle) { (middle, large) } else { (small, middle) }
        };
        fits((0..HALVINGS).fold((SMALLEST, 1.0), halve).0);
    }
}
