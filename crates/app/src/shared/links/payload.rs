//! JSON inside a link: raw deflate, then base64url without padding.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use miniz_oxide::{
    deflate,
    inflate::{self, TINFLStatus},
};
use serde_json::Value;

use crate::t;

const MAX_BYTES: usize = 1 << 20;

/// Lenient at the end of the text, so that a link cut short is reported as that and not as garbled.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Refuses what no link could open again.
pub fn pack(value: &Value) -> Result<String, String> {
    let text = value.to_string();
    if text.len() > MAX_BYTES {
        return Err(t!("link.too-big-to-write"));
    }
    Ok(BASE64.encode(deflate::compress_to_vec(text.as_bytes(), 6)))
}

pub fn unpack(payload: &str) -> Result<Value, String> {
    if payload.len() > 2 * MAX_BYTES {
        return Err(t!("link.oversized"));
    }
    // One character beyond a group of four holds no whole byte.
    let length = if payload.len() % 4 == 1 { payload.len() - 1 } else { payload.len() };
    let whole_bytes = &payload.as_bytes()[..length];
    let packed = BASE64.decode(whole_bytes).map_err(|_| t!("link.garbled"))?;
    let bytes = inflate::decompress_to_vec_with_limit(&packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => t!("link.oversized"),
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => t!("link.truncated"),
        _ => t!("link.garbled"),
    })?;
    std::str::from_utf8(&bytes).ok().and_then(|text| serde_json::from_str(text).ok()).ok_or_else(|| t!("link.garbled"))
}
