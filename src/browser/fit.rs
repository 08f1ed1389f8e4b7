//! Makes a slide's type as large as its screen allows.

use web_sys::HtmlElement;

const SMALLEST: f64 = 0.3;
const HALVINGS: usize = 6;

/// Sets the style variable `--fit` to the largest value up to 1 at which nothing spills out of the element.
pub fn shrink(element: &HtmlElement) {
    let fits = |scale: f64| {
        _ = element.style().set_property("--fit", &scale.to_string());
        element.scroll_height() <= element.client_height() && element.scroll_width() <= element.client_width()
    };
    if !fits(1.0) {
        let halve = |(small, large): (f64, f64), _| {
            let middle = small.midpoint(large);
            if fits(middle) { (middle, large) } else { (small, middle) }
        };
        fits((0..HALVINGS).fold((SMALLEST, 1.0), halve).0);
    }
}
