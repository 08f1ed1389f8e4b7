//! The model's tensors by their official names, and the two kinds of layer that hold them.

use std::{collections::HashMap, io::Cursor};

use candle_core::{
    Device, Result, Tensor,
    quantized::{QTensor, gguf_file::Content},
};

use crate::{Error, simd};

const NORM_EPSILON: f32 = 1e-6;
const FEW_ROWS: usize = 16;

#[derive(Default)]
pub(crate) struct Tensors(HashMap<String, QTensor>);

impl Tensors {
    pub(crate) fn add(&mut self, gguf: &[u8]) -> std::result::Result<(), Error> {
        let mut file = Cursor::new(gguf);
        let content = Content::read(&mut file)?;
        for name in content.tensor_infos.keys() {
            self.0.insert(name.clone(), content.tensor(&mut file, name, &Device::Cpu)?);
        }
        Ok(())
    }

    /// `layer` is a tensor's name without its `.weight`.
    pub(crate) fn take(&mut self, layer: &str) -> std::result::Result<QTensor, Error> {
        self.0.remove(&format!("{layer}.weight")).ok_or_else(|| Error::Lacks(layer.to_owned()))
    }

    pub(crate) fn linear(&mut self, layer: &str) -> std::result::Result<Linear, Error> {
        self.take(layer).map(Linear)
    }

    pub(crate) fn norm(&mut self, layer: &str) -> std::result::Result<Norm, Error> {
        Ok(Norm(self.take(layer)?.dequantize(&Device::Cpu)?))
    }

    pub(crate) fn has_any(&self, prefix: &str) -> bool {
        self.0.keys().any(|name| name.starts_with(prefix))
    }
}

/// Stays quantised, and is unpacked for each use. candle's quantised product would round the activations to
/// eight bits, and T5's have outliers that leave the rest no precision.
pub(crate) struct Linear(QTensor);

impl Linear {
    /// A row for each output.
    pub(crate) fn matrix(&self) -> Result<Tensor> {
        self.0.dequantize(&Device::Cpu)
    }

    pub(crate) fn apply(&self, rows: &Tensor) -> Result<Tensor> {
        // Rounding the matrix pays only over many rows, and only where candle has no faster way.
        let is_worth_rounding = cfg!(target_arch = "wasm32") && rows.dim(0)? > FEW_ROWS;
        if is_worth_rounding { simd::product(rows, &self.matrix()?) } else { rows.matmul(&self.matrix()?.t()?) }
    }
}

pub(crate) struct Norm(Tensor);

impl Norm {
    pub(crate) fn apply(&self, rows: &Tensor) -> Result<Tensor> {
        candle_nn::ops::rms_norm(rows, &self.0, NORM_EPSILON)
    }
}
