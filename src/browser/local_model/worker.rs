//! The worker that holds the model.

use app::{
    local_model::{Engine, Trouble},
    shared::files::json,
};
use futures::future::LocalBoxFuture;
use js_sys::{Array, ArrayBuffer};
use llm::scoring::{LetterScores, Unscored};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageChannel, Worker};

use crate::browser::{callback, error_name, module_worker, property};

pub struct ModelWorker(Worker);

impl ModelWorker {
    /// `bytes` is the size of the parts to come.
    pub async fn start(engine: ArrayBuffer, bytes: u64) -> Result<Self, Trouble> {
        let worker =
            Self(module_worker("scripts/reader-worker.js").map_err(|error| Trouble::Crashed(error_name(error)))?);
        worker.step("start", &[engine.into(), (bytes as f64).into()]).await?;
        Ok(worker)
    }

    pub async fn add(&self, part: ArrayBuffer) -> Result<(), Trouble> {
        self.step("add", &[part.into()]).await.map(drop)
    }

    pub async fn finish(&self) -> Result<(), Trouble> {
        self.step("finish", &[]).await.map(drop)
    }

    /// Buffers are handed over, and not copied.
    async fn step(&self, name: &str, values: &[JsValue]) -> Result<JsValue, Trouble> {
        let channel = MessageChannel::new().map_err(|error| Trouble::Crashed(error_name(error)))?;
        let answer = callback(&mut |done, failed| {
            channel.port1().set_onmessage(Some(&done));
            self.0.set_onerror(Some(&failed));
        });
        let buffers = values.iter().filter(|value| value.is_instance_of::<ArrayBuffer>()).cloned();
        let message: Array = [name.into()].iter().chain(values).collect();
        let sent =
            self.0.post_message_with_transfer(&message, &buffers.chain([channel.port2().into()]).collect::<Array>());
        sent.map_err(|error| Trouble::Crashed(error_name(error)))?;
        // The worker's script catches all else, so an error means that it did not load.
        let data = property(&answer.await.map_err(|_| Trouble::Unreachable)?, "data");
        channel.port1().close();
        match property(&data, "error").as_string() {
            None => Ok(property(&data, "result")),
            Some(error) if error.starts_with("RangeError") || error.contains("out of memory") => Err(Trouble::Memory),
            Some(error) if error.starts_with("CompileError") => Err(Trouble::NoSimd),
            Some(error) => Err(Trouble::Crashed(error)),
        }
    }
}

impl Engine for ModelWorker {
    fn score<'a>(
        &'a self,
        prompt: &'a str,
        options: usize,
    ) -> LocalBoxFuture<'a, Result<Result<LetterScores, Unscored>, Trouble>> {
        Box::pin(async move {
            let text = self.step("score", &[prompt.into(), options.into()]).await?.as_string().unwrap_or_default();
            let scores = json::parse(&text).map_err(Trouble::Crashed)?;
            Ok(match json::count(&scores["too_long"]) {
                Some(tokens) => Err(Unscored::TooLong(tokens as usize)),
                None => Ok(LetterScores {
                    probabilities: json::items(&scores["probabilities"])
                        .iter()
                        .filter_map(|own| own.as_f64())
                        .collect(),
                    tokens: json::count(&scores["tokens"]).unwrap_or_default(),
                    unread: json::strings(&scores["unread"]),
                }),
            })
        })
    }
}

impl Drop for ModelWorker {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
