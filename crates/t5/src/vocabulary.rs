//! Text as the model's tokens.

use tokenizers::Tokenizer;

use crate::Error;

pub(crate) struct Pieces(Tokenizer);

impl Pieces {
    pub(crate) fn read(json: &[u8]) -> Result<Self, Error> {
        let mut tokenizer = Tokenizer::from_bytes(json)?;
        tokenizer.with_truncation(None)?;
        Ok(Self(tokenizer))
    }

    pub(crate) fn id(&self, token: &str) -> Result<u32, Error> {
        self.0.token_to_id(token).ok_or_else(|| Error::Lacks(format!("the token {token}")))
    }

    /// What the decoder is fed, so that its next token is a letter.
    pub(crate) fn answer_start(&self) -> Result<[u32; 2], Error> {
        Ok([self.id("<pad>")?, self.id("▁(")?])
    }

    /// The tokens, and the pieces that have none. A user's `</s>` is such a piece, and does not end the prompt.
    pub(crate) fn encode(&self, text: &str) -> Result<(Vec<u32>, Vec<String>), Error> {
        // The official slow tokenizer treats any run of white space as one space.
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let encoding = self.0.encode(text.as_str(), false)?;
        let unknown = self.id("<unk>")?;
        let control = self.0.get_added_vocabulary().get_added_tokens_decoder();
        let mut tokens = encoding.get_ids().to_vec();
        let mut unread = Vec::new();
        for (token, &(start, end)) in tokens.iter_mut().zip(encoding.get_offsets()) {
            if control.contains_key(token) {
                *token = unknown;
                let piece = text.get(start..end).unwrap_or_default().trim().to_owned();
                unread.extend(Some(piece).filter(|piece| !piece.is_empty() && !unread.contains(piece)));
            }
        }
        tokens.push(self.id("</s>")?);
        Ok((tokens, unread))
    }
}
