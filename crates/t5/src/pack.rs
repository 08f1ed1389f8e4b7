//! Quantises the official weights into parts that download, verify and load one at a time.

use std::io::Cursor;

use candle_core::{
    Device, Tensor,
    quantized::{GgmlDType, QTensor, gguf_file},
    safetensors::SliceSafetensors,
};
use serde::Deserialize;

use crate::{
    Error, LETTERS,
    attention::{BUCKETS, MAX_DISTANCE},
    model::LETTER_HEAD,
    vocabulary::Pieces,
};

/// Four bits would save a third of the download, and move a probability by up to 0.16.
pub const QUANTISATION: &str = "q6k";
const QUANTISED: GgmlDType = GgmlDType::Q6K;
/// A cancelled download loses no more than one part. A larger tensor is a part by itself.
const PART_BYTES: usize = 6 << 20;

pub struct PackedPart {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Deserialize)]
struct Configuration {
    feed_forward_proj: String,
    tie_word_embeddings: bool,
    relative_attention_num_buckets: usize,
    relative_attention_max_distance: usize,
}

/// `progress` is told how many tensors are done, and of how many.
pub fn pack(
    configuration: &[u8],
    tokenizer: &[u8],
    safetensors: &[u8],
    progress: &dyn Fn(usize, usize),
) -> Result<Vec<PackedPart>, Error> {
    check(&serde_json::from_slice(configuration)?)?;
    let vocabulary = Pieces::read(tokenizer)?;
    let source = SliceSafetensors::new(safetensors)?;
    let mut names: Vec<String> = source.tensors().into_iter().map(|(name, _)| name).collect();
    // Each stack's embeddings are a copy of the shared ones.
    names.retain(|name| !name.contains("embed_tokens"));
    names.sort();

    let mut parts = vec![PackedPart { extension: "json", bytes: tokenizer.to_vec() }];
    let mut held = Vec::new();
    for (done, name) in names.iter().enumerate() {
        let tensor = source.load(name, &Device::Cpu)?;
        let (name, tensor) = match name.as_str() {
            "lm_head.weight" => (format!("{LETTER_HEAD}.weight"), letter_rows(&tensor, &vocabulary)?),
            name => (name.to_owned(), quantise(&tensor)?),
        };
        let size: usize = held.iter().map(|(_, held): &(_, QTensor)| held.storage_size_in_bytes()).sum();
        if size > 0 && size + tensor.storage_size_in_bytes() > PART_BYTES {
            parts.push(write(&std::mem::take(&mut held))?);
        }
        held.push((name, tensor));
        progress(done + 1, names.len());
    }
    parts.push(write(&held)?);
    Ok(parts)
}

/// The forward pass takes these for granted.
fn check(configuration: &Configuration) -> Result<(), Error> {
    let Configuration { relative_attention_num_buckets: buckets, relative_attention_max_distance: distance, .. } =
        *configuration;
    let is_version_1_1 = configuration.feed_forward_proj == "gated-gelu" && !configuration.tie_word_embeddings;
    let fits = is_version_1_1 && (buckets, distance) == (BUCKETS, MAX_DISTANCE);
    fits.then_some(()).ok_or_else(|| Error::Lacks("the shape of FLAN-T5".to_owned()))
}

fn quantise(tensor: &Tensor) -> candle_core::Result<QTensor> {
    let fits_blocks = tensor.dims2().is_ok_and(|(_, columns)| columns % QUANTISED.block_size() == 0);
    QTensor::quantize(tensor, if fits_blocks { QUANTISED } else { GgmlDType::F32 })
}

/// No other token's logit is ever wanted, so these few can stay exact.
fn letter_rows(head: &Tensor, vocabulary: &Pieces) -> Result<QTensor, Error> {
    let ids = LETTERS.iter().map(|letter| vocabulary.id(letter)).collect::<Result<Vec<u32>, _>>()?;
    Ok(QTensor::quantize(&head.index_select(&Tensor::new(ids, &Device::Cpu)?, 0)?, GgmlDType::F32)?)
}

fn write(tensors: &[(String, QTensor)]) -> Result<PackedPart, Error> {
    let mut file = Cursor::new(Vec::new());
    gguf_file::write(
        &mut file,
        &[],
        &tensors.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect::<Vec<_>>(),
    )?;
    Ok(PackedPart { extension: "gguf", bytes: file.into_inner() })
}
