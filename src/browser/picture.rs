//! Shows an SVG as an image, and saves that as a PNG.

use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, HtmlImageElement};

use super::{files, page, property};

/// An address for an `<img>`.
pub fn address(svg: &str) -> String {
    format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg))
}

pub async fn save_as_png(svg: &str, name: &str) -> Result<(), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&address(svg));
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement = page::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(image.natural_width());
    canvas.set_height(image.natural_height());
    let context = JsValue::from(canvas.get_context("2d")?);
    property(&context, "drawImage").dyn_into::<Function>()?.call3(&context, &image, &0.into(), &0.into())?;
    files::download_address(name, &canvas.to_data_url()?);
    Ok(())
}
