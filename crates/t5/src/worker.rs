//! What `public/scripts/reader-worker.js` calls. A failure is thrown as its text.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Error, FlanT5, Loader};

/// The tokenizer, the largest part while it is copied, and the activations of the longest prompt.
const WORKING_BYTES: usize = 96 << 20;

#[wasm_bindgen]
pub struct Parts(Loader);

#[wasm_bindgen]
impl Parts {
    /// Claims all the memory at once, since an allocation that fails later can only abort. None if there is too little.
    pub fn with_room(bytes: usize) -> Option<Self> {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(bytes.saturating_add(WORKING_BYTES)).ok()?;
        // Wasm memory never shrinks, so the room stays when the vector goes.
        drop(std::hint::black_box(room));
        Some(Self(Loader::default()))
    }

    pub fn add(&mut self, part: &[u8]) -> Result<(), JsError> {
        Ok(self.0.add(part)?)
    }

    pub fn finish(self) -> Result<Model, JsError> {
        Ok(Model(self.0.finish()?))
    }
}

#[wasm_bindgen]
pub struct Model(FlanT5);

#[wasm_bindgen]
impl Model {
    /// The scores as JSON, or the length of a prompt that is too long.
    pub fn score(&self, prompt: &str, options: usize) -> Result<String, JsError> {
        match self.0.score(prompt, options) {
            Err(Error::TooLong(tokens)) => Ok(json!({ "too_long": tokens }).to_string()),
            scores => Ok(serde_json::to_string(&scores?)?),
        }
    }
}
