//! The worker's entry to the reader of files.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn read_file(bytes: &[u8]) -> String {
    hidden_profile_import::read(bytes)
}

fn main() {}
