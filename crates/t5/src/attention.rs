//! T5's attention, which is unscaled and knows positions only through a bias.

use candle_core::{Device, Result, Tensor};

use crate::{
    Error,
    simd::softmax,
    weights::{Linear, Norm, Tensors},
};

pub(crate) const BUCKETS: usize = 32;
pub(crate) const MAX_DISTANCE: usize = 128;

pub(crate) struct Attention {
    norm: Norm,
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
}

impl Attention {
    pub(crate) fn take(weights: &mut Tensors, layer: &str, kind: &str) -> std::result::Result<Self, Error> {
        let norm = weights.norm(&format!("{layer}.layer_norm"))?;
        let mut linear = |name: &str| weights.linear(&format!("{layer}.{kind}.{name}"));
        Ok(Self { norm, query: linear("q")?, key: linear("k")?, value: linear("v")?, output: linear("o")? })
    }

    /// `bias` has a square for each head.
    pub(crate) fn to_itself(&self, states: &Tensor, bias: &Tensor) -> Result<Tensor> {
        let normed = self.norm.apply(states)?;
        let heads = bias.dim(0)?;
        let project = |linear: &Linear| split_heads(&linear.apply(&normed)?, heads);
        let scores = (project(&self.query)?.matmul(&project(&self.key)?.t()?)? + bias)?;
        self.add_to(states, &softmax(&scores)?.matmul(&project(&self.value)?)?)
    }

    /// The answer has two tokens and the prompt hundreds. So the key and value matrices are applied on the answer's
    /// side of each product, which gives the same result for a fraction of the work.
    pub(crate) fn to_prompt(&self, states: &Tensor, prompt: &Tensor, heads: usize) -> Result<Tensor> {
        let (length, width) = states.dims2()?;
        let by_head = |linear: &Linear| linear.matrix()?.reshape((heads, (), width));
        let queries = split_heads(&self.query.apply(&self.norm.apply(states)?)?, heads)?;
        let scores = queries.matmul(&by_head(&self.key)?)?.reshape(((), width))?.matmul(&prompt.t()?)?;
        let attended = softmax(&scores)?.matmul(prompt)?.reshape((heads, length, width))?;
        self.add_to(states, &attended.matmul(&by_head(&self.value)?.t()?)?)
    }

    fn add_to(&self, states: &Tensor, by_head: &Tensor) -> Result<Tensor> {
        states + self.output.apply(&by_head.transpose(0, 1)?.flatten_from(1)?)?
    }
}

fn split_heads(rows: &Tensor, heads: usize) -> Result<Tensor> {
    rows.reshape((rows.dim(0)?, heads, ()))?.transpose(0, 1)?.contiguous()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    BothWays,
    Backward,
}

/// What each head adds to the score between any two positions. `table` has a row for each bucket.
pub(crate) fn position_bias(table: &Tensor, length: usize, sight: Sight) -> Result<Tensor> {
    let mut bias = Vec::with_capacity(table.dim(1)? * length * length);
    let offsets = 1 - length as isize..length as isize;
    for head in table.t()?.to_vec2::<f32>()? {
        let value = |offset: isize| bucket(offset, sight).map_or(f32::NEG_INFINITY, |bucket| head[bucket]);
        let by_offset: Vec<f32> = offsets.clone().map(value).collect();
        by_offset.windows(length).rev().for_each(|row| bias.extend_from_slice(row));
    }
    Tensor::from_vec(bias, ((), length, length), &Device::Cpu)
}

/// Near offsets have a bucket each, and far ones share on a logarithmic scale. None for what is out of sight.
fn bucket(offset: isize, sight: Sight) -> Option<usize> {
    let (first, count) = match (sight, offset > 0) {
        (Sight::BothWays, is_ahead) => (usize::from(is_ahead) * BUCKETS / 2, BUCKETS / 2),
        (Sight::Backward, false) => (0, BUCKETS),
        (Sight::Backward, true) => return None,
    };
    let distance = offset.unsigned_abs();
    let exact = count / 2;
    let share = (distance as f64 / exact as f64).log2() / (MAX_DISTANCE as f64 / exact as f64).log2();
    let far = (exact + (share * (count - exact) as f64) as usize).min(count - 1);
    Some(first + if distance < exact { distance } else { far })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_positions_share_the_last_bucket_on_their_side() {
        let buckets =
            [0, -7, -8, -16, -32, -64, -127, -128, -500, 1, 12, 500].map(|offset| bucket(offset, Sight::BothWays));
        assert_eq!(buckets, [0, 7, 8, 10, 12, 14, 15, 15, 15, 17, 25, 31].map(Some));
        assert_eq!([-1, 0, 1].map(|offset| bucket(offset, Sight::Backward)), [Some(1), Some(0), None]);
    }

    #[test]
    fn a_row_of_the_bias_is_one_position_looking_at_all() {
        let table = Tensor::arange(0_f32, 32.0, &Device::Cpu).unwrap().reshape((32, 1)).unwrap();
        let bias = position_bias(&table, 3, Sight::BothWays).unwrap().to_vec3::<f32>().unwrap();
        assert_eq!(bias, [[[0.0, 17.0, 18.0], [1.0, 0.0, 17.0], [2.0, 1.0, 0.0]]]);
    }
}
