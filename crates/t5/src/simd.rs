//! The three steps that took four fifths of a decision in wasm, where candle has no fused multiply-add and a scalar `exp`.

use std::array;

use candle_core::{D, Device, Result, Storage, Tensor, bail};
use wide::{f32x4, i16x8, i32x4};

/// The product is worked out in tiles of so many rows by so many columns, which fit in sixteen registers.
const TILE: [usize; 2] = [2, 4];
/// Beyond this, `exp` leaves the range of `f32`.
const MAX_EXPONENT: f32 = 80.0;

/// `rows` times the transpose of `matrix`, in 16-bit integers, of which wasm multiplies and adds eight at once.
pub(crate) fn product(rows: &Tensor, matrix: &Tensor) -> Result<Tensor> {
    let left = Rounded::of(rows)?;
    let right = Rounded::of(matrix)?;
    let height = left.steps.len();
    let width = right.steps.len();
    let mut result = vec![0.0; height * width];
    for column in (0..width).step_by(TILE[1]) {
        for row in (0..height).step_by(TILE[0]) {
            for (row, sums) in (row..height).zip(tile(left.rows_from(row), right.rows_from(column))) {
                for (column, sum) in (column..width).zip(sums) {
                    result[row * width + column] = sum.reduce_add() as f32 * left.steps[row] * right.steps[column];
                }
            }
        }
    }
    Tensor::from_vec(result, (height, width), &Device::Cpu)
}

#[inline(never)]
fn tile(left: [&[i16x8]; TILE[0]], right: [&[i16x8]; TILE[1]]) -> [[i32x4; TILE[1]]; TILE[0]] {
    // With one length in view, the compiler drops the bounds checks.
    let length = left[0].len();
    let left = left.map(|row| &row[..length]);
    let right = right.map(|row| &row[..length]);
    let mut sums = [[i32x4::ZERO; TILE[1]]; TILE[0]];
    for position in 0..length {
        for (sums, left) in sums.iter_mut().zip(left) {
            sums.iter_mut().zip(right).for_each(|(sum, right)| *sum += left[position].dot(right[position]));
        }
    }
    sums
}

/// Each row is scaled to a Euclidean length of 2^15, so no product of two rows can overflow 32 bits. The rounding is some
/// fifty times finer than the weights' own.
struct Rounded {
    values: Vec<i16x8>,
    /// What one unit of each row stands for.
    steps: Vec<f32>,
}

impl Rounded {
    fn of(matrix: &Tensor) -> Result<Self> {
        let mut rounded = Self { values: Vec::with_capacity(matrix.elem_count() / 8), steps: Vec::new() };
        each_row(matrix, 0.0, |row| {
            let length = row.iter().map(|&four| four * four).sum::<f32x4>().reduce_add().sqrt();
            let step = length.max(1e-20) / f32::from(i16::MAX);
            let round = |four: f32x4| (four * (1.0 / step)).fast_round_int();
            let eight = |pair: &[f32x4]| i16x8::from_i32x8_saturate(bytemuck::cast([round(pair[0]), round(pair[1])]));
            rounded.values.extend(row.chunks_exact(2).map(eight));
            rounded.steps.push(step);
        })?;
        Ok(rounded)
    }

    /// Past the end, the last row stands in.
    fn rows_from<const COUNT: usize>(&self, first: usize) -> [&[i16x8]; COUNT] {
        let width = self.values.len() / self.steps.len();
        array::from_fn(|row| &self.values[(first + row).min(self.steps.len() - 1) * width..][..width])
    }
}

/// The tanh form, which T5 was trained with.
pub(crate) fn gelu(rows: &Tensor) -> Result<Tensor> {
    let slope = -2.0 * (2.0 / std::f32::consts::PI).sqrt();
    map_rows(rows, 0.0, |row| row.iter_mut().for_each(|x| *x /= 1.0 + exp(slope * (*x + 0.044_715 * *x * *x * *x))))
}

/// Over the last dimension.
pub(crate) fn softmax(rows: &Tensor) -> Result<Tensor> {
    map_rows(rows, f32::MIN, |row| {
        let greatest = row.iter().copied().fold(f32x4::splat(f32::MIN), f32x4::fast_max);
        let greatest = greatest.to_array().into_iter().fold(f32::MIN, f32::max);
        // Smaller shares would be denormal, and slow.
        row.iter_mut().for_each(|four| *four = exp((*four - greatest).fast_max(f32x4::splat(-MAX_EXPONENT / 2.0))));
        let scale = 1.0 / row.iter().sum::<f32x4>().reduce_add();
        row.iter_mut().for_each(|four| *four *= scale);
    })
}

fn exp(four: f32x4) -> f32x4 {
    four.fast_max(f32x4::splat(-MAX_EXPONENT)).fast_min(f32x4::splat(MAX_EXPONENT)).exp()
}

fn map_rows(rows: &Tensor, filler: f32, change: impl Fn(&mut [f32x4])) -> Result<Tensor> {
    let mut result = Vec::<f32>::with_capacity(rows.elem_count());
    let width = rows.dim(D::Minus1)?;
    each_row(rows, filler, |row| {
        change(row);
        result.extend_from_slice(&bytemuck::cast_slice(row)[..width]);
    })?;
    Tensor::from_vec(result, rows.shape(), &Device::Cpu)
}

/// Visits a copy of each row, filled up to a multiple of eight.
fn each_row(rows: &Tensor, filler: f32, mut visit: impl FnMut(&mut [f32x4])) -> Result<()> {
    let (rows, width) = (rows.contiguous()?, rows.dim(D::Minus1)?);
    let (storage, layout) = rows.storage_and_layout();
    let Storage::Cpu(storage) = &*storage else { bail!("the tensor is not on the CPU") };
    let mut copy = vec![f32x4::ZERO; 2 * width.div_ceil(8)];
    for row in storage.as_slice::<f32>()?[layout.start_offset()..][..rows.elem_count()].chunks(width) {
        let (own, rest) = bytemuck::cast_slice_mut::<_, f32>(&mut copy).split_at_mut(width);
        own.copy_from_slice(row);
        rest.fill(filler);
        visit(&mut copy);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wavy(height: usize, width: usize, size: f32) -> Tensor {
        let values = (0..height * width).map(|position| size * (position as f32 * 1.7).sin()).collect();
        Tensor::from_vec(values, (height, width), &Device::Cpu).unwrap()
    }

    fn gap(ours: Result<Tensor>, candles: Result<Tensor>) -> f32 {
        (ours.unwrap() - candles).unwrap().abs().unwrap().max_all().unwrap().to_scalar().unwrap()
    }

    #[test]
    fn each_step_agrees_with_candles_at_sizes_that_fill_no_tile() {
        for (height, depth, width) in [(1, 1, 1), (3, 13, 5), (7, 256, 10)] {
            let rows = wavy(height, depth, 1.0);
            let matrix = wavy(width, depth, 1.0);
            assert!(gap(product(&rows, &matrix), rows.matmul(&matrix.t().unwrap())) < 1e-4 * depth as f32);
            for rows in [wavy(height, depth, 3.0), wavy(height, depth, 300.0)] {
                assert!(gap(gelu(&rows), rows.gelu()) < 1e-4);
                assert!(gap(softmax(&rows), candle_nn::ops::softmax_last_dim(&rows)) < 1e-5);
            }
        }
    }

    #[test]
    fn the_largest_product_does_not_overflow_and_zeros_stay_zero() {
        let rows = Tensor::cat(&[wavy(1, 2048, 1e5), wavy(1, 2048, 0.0)], 0).unwrap();
        let [ours, exact] =
            [product(&rows, &rows), rows.matmul(&rows.t().unwrap())].map(|own| own.unwrap().to_vec2::<f32>().unwrap());
        assert!((ours[0][0] / exact[0][0] - 1.0).abs() < 1e-3);
        assert_eq!([ours[0][1], ours[1][1]], [0.0; 2]);
    }
}
