//! One pass through T5 version 1.1. candle's own `quantized_t5` is slower, and wrong on long prompts.

use candle_core::{Device, Result, Tensor, quantized::QTensor};

use crate::{
    Error,
    attention::{Attention, Sight, position_bias},
    simd::gelu,
    weights::{Linear, Norm, Tensors},
};

/// The rows of the output layer that belong to the options' letters.
pub(crate) const LETTER_HEAD: &str = "letter_head";

pub(crate) struct T5 {
    embeddings: QTensor,
    encoder: Stack,
    decoder: Stack,
    letters: Linear,
}

struct Stack {
    positions: Tensor,
    blocks: Vec<Block>,
    norm: Norm,
}

struct Block {
    own: Attention,
    /// Only the decoder has this.
    cross: Option<Attention>,
    feed_forward: FeedForward,
}

struct FeedForward {
    norm: Norm,
    gate: Linear,
    up: Linear,
    down: Linear,
}

impl T5 {
    pub(crate) fn take(mut weights: Tensors) -> std::result::Result<Self, Error> {
        Ok(Self {
            embeddings: weights.take("shared")?,
            encoder: Stack::take(&mut weights, "encoder")?,
            decoder: Stack::take(&mut weights, "decoder")?,
            letters: weights.linear(LETTER_HEAD)?,
        })
    }

    /// For the token that follows `answer`.
    pub(crate) fn letter_logits(&self, prompt: &[u32], answer: &[u32]) -> Result<Tensor> {
        let embed = |tokens: &[u32]| self.embeddings.embedding(&Tensor::new(tokens, &Device::Cpu)?);
        let prompt = self.encoder.apply(embed(prompt)?, None)?;
        self.letters.apply(&self.decoder.apply(embed(answer)?, Some(&prompt))?)?.get(answer.len() - 1)
    }
}

impl Stack {
    fn take(weights: &mut Tensors, name: &str) -> std::result::Result<Self, Error> {
        let positions = weights.take(&format!("{name}.block.0.layer.0.SelfAttention.relative_attention_bias"))?;
        let norm = weights.norm(&format!("{name}.final_layer_norm"))?;
        let mut blocks = Vec::new();
        // A block that is missing from the middle is an error, and not the end.
        while weights.has_any(&format!("{name}.block.")) {
            let layer = |number: usize| format!("{name}.block.{}.layer.{number}", blocks.len());
            let cross =
                (name == "decoder").then(|| Attention::take(weights, &layer(1), "EncDecAttention")).transpose()?;
            blocks.push(Block {
                own: Attention::take(weights, &layer(0), "SelfAttention")?,
                feed_forward: FeedForward::take(weights, &layer(1 + usize::from(cross.is_some())))?,
                cross,
            });
        }
        Ok(Self { positions: positions.dequantize(&Device::Cpu)?, blocks, norm })
    }

    fn apply(&self, mut states: Tensor, prompt: Option<&Tensor>) -> Result<Tensor> {
        let sight = if prompt.is_some() { Sight::Backward } else { Sight::BothWays };
        let bias = position_bias(&self.positions, states.dim(0)?, sight)?;
        for block in &self.blocks {
            states = block.own.to_itself(&states, &bias)?;
            if let Some((cross, prompt)) = block.cross.as_ref().zip(prompt) {
                states = cross.to_prompt(&states, prompt, bias.dim(0)?)?;
            }
            states = block.feed_forward.apply(&states)?;
        }
        self.norm.apply(&states)
    }
}

impl FeedForward {
    fn take(weights: &mut Tensors, layer: &str) -> std::result::Result<Self, Error> {
        let norm = weights.norm(&format!("{layer}.layer_norm"))?;
        let mut linear = |name: &str| weights.linear(&format!("{layer}.DenseReluDense.{name}"));
        Ok(Self { norm, gate: linear("wi_0")?, up: linear("wi_1")?, down: linear("wo")? })
    }

    fn apply(&self, states: &Tensor) -> Result<Tensor> {
        let normed = self.norm.apply(states)?;
        states + self.down.apply(&(gelu(&self.gate.apply(&normed)?)? * self.up.apply(&normed)?)?)?
    }
}
