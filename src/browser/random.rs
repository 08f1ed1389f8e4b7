//! Numbers that must not be guessed. Unlike the rest of WebCrypto, this works on a page served over plain http.

use wasm_bindgen::UnwrapThrowExt;

use super::window;

pub fn bytes<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).unwrap_throw();
    bytes
}
