//! Files in and out, and the clipboard.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, Url};

use super::{clock, page, property, window};

pub fn listed(files: Option<FileList>) -> Vec<File> {
    files.map(|files| (0..files.length()).filter_map(|index| files.get(index)).collect()).unwrap_or_default()
}

pub async fn bytes(file: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}

/// A file to download, gathered outside the wasm's own memory.
#[derive(Default)]
pub struct Download(Array);

impl Download {
    pub fn add(&self, text: &str) {
        self.0.push(&JsValue::from_str(text));
    }

    pub fn save_as(self, name: &str) {
        let options = BlobPropertyBag::new();
        options.set_type(match name.rsplit('.').next() {
            Some("csv") => "text/csv",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            Some("md") => "text/markdown",
            _ => "application/octet-stream",
        });
        let blob = Blob::new_with_str_sequence_and_options(&self.0, &options).unwrap_throw();
        let url = Url::create_object_url_with_blob(&blob).unwrap_throw();
        download_address(name, &url);
        clock::after(60_000.0, move || {
            _ = Url::revoke_object_url(&url);
        });
    }
}

pub(super) fn download_address(name: &str, address: &str) {
    let anchor: HtmlAnchorElement = page::document().create_element("a").unwrap_throw().unchecked_into();
    anchor.set_href(address);
    anchor.set_download(name);
    anchor.click();
}

pub fn download(name: &str, text: &str) {
    let file = Download::default();
    file.add(text);
    file.save_as(name);
}

/// Says whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    property(&navigator, "clipboard").is_object()
        && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}

/// The plain text of a paste.
pub fn pasted(event: &web_sys::ClipboardEvent) -> Option<String> {
    event.clipboard_data()?.get_data("text/plain").ok()
}
