//! A file of JSON lines, cut into lines as its pieces arrive.
//!
//! The standard library decodes it, since a decoder from `encoding_rs` links the tables of every encoding.

use futures::future::LocalBoxFuture;

const UTF16_LITTLE: &[u8] = &[b'\n', 0];
const UTF16_BIG: &[u8] = &[0, b'\n'];

/// It takes UTF-8, and the UTF-16 that Windows PowerShell writes when output is sent to a file.
#[derive(Default)]
pub struct Lines {
    /// The bytes that end a line, which also stand for the encoding. The first piece decides them.
    newline: &'static [u8],
    unfinished: Vec<u8>,
    count: usize,
}

impl Lines {
    /// The lines that this piece completes, with their numbers and without the blank ones.
    /// The error is the number of a line in some other encoding.
    pub fn add(&mut self, piece: &[u8], is_last: bool) -> Result<Vec<(usize, String)>, usize> {
        if self.newline.is_empty() {
            self.newline = match piece {
                [0xff, 0xfe, ..] => UTF16_LITTLE,
                [0xfe, 0xff, ..] => UTF16_BIG,
                _ => b"\n",
            };
        }
        let width = self.newline.len();
        let searched = self.unfinished.len() / width * width;
        self.unfinished.extend_from_slice(piece);

        let mut lines = Vec::new();
        let mut start = 0;
        let mut position = searched;
        while let Some(&first) = self.unfinished.get(position) {
            position += width;
            let is_newline = first == self.newline[0] && self.unfinished[position - width..].starts_with(self.newline);
            if is_newline {
                lines.extend(self.line(start, position)?);
                start = position;
            }
        }
        if is_last {
            lines.extend(self.line(start, self.unfinished.len())?);
        }
        self.unfinished.drain(..start);
        Ok(lines)
    }

    fn line(&mut self, start: usize, end: usize) -> Result<Option<(usize, String)>, usize> {
        self.count += 1;
        let bytes = &self.unfinished[start..end];
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        };
        let text = match (self.newline, std::str::from_utf8(bytes)) {
            (UTF16_LITTLE, _) => utf16(u16::from_le_bytes),
            (UTF16_BIG, _) => utf16(u16::from_be_bytes),
            (_, Ok(text)) => text.to_owned(),
            (_, Err(error)) if error.error_len().is_some() => return Err(self.count),
            // The file stops inside a character. The line's reader reports it, and the lines before still count.
            _ => String::from_utf8_lossy(bytes).into_owned(),
        };
        let text = text.trim_start_matches('\u{feff}').trim();
        Ok((!text.is_empty()).then(|| (self.count, text.to_owned())))
    }
}

pub type NumberedLines = Vec<(usize, String)>;

/// A file of JSON lines, read a piece at a time.
pub trait LineSource {
    /// The next lines that are not blank, with their numbers. None at the end.
    fn more(&mut self) -> LocalBoxFuture<'_, Result<Option<NumberedLines>, String>>;

    fn problem_at(&self, line: usize, problem: String) -> String;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], piece_size: usize) -> Result<Vec<(usize, String)>, usize> {
        let mut reader = Lines::default();
        let mut lines = Vec::new();
        for (position, piece) in bytes.chunks(piece_size).enumerate() {
            lines.extend(reader.add(piece, (position + 1) * piece_size >= bytes.len())?);
        }
        Ok(lines)
    }

    #[test]
    fn every_encoding_and_piece_size_gives_the_same_lines() {
        // In UTF-16, Њ and ਅ each have a byte that equals a line feed.
        let text = "\u{feff}[\"Њ ਅĀਅ\"]\r\n\r\n  [\"да 🙂\"]\n[3]";
        let expected = [(1, "[\"Њ ਅĀਅ\"]"), (3, "[\"да 🙂\"]"), (4, "[3]")].map(|(at, line)| (at, line.to_owned()));
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            for piece_size in 2..=bytes.len() {
                assert_eq!(read(&bytes, piece_size), Ok(expected.to_vec()));
            }
        }
    }

    #[test]
    fn a_line_in_a_windows_code_page_is_named_and_not_misread() {
        assert_eq!(read(b"[1]\n[\"caf\xe9\"]\n", 64), Err(2));
    }

    #[test]
    fn a_file_cut_inside_a_character_keeps_its_whole_lines() {
        assert_eq!(read(b"[1]\n[\"\xd0", 64), Ok(vec![(1, "[1]".to_owned()), (2, "[\"\u{fffd}".to_owned())]));
    }
}
