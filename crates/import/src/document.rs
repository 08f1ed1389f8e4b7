//! A Word document as text: a line for each paragraph, with "#" before a heading, "-" before an item, and tabs between cells.

use std::io::{BufReader, Read};

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

pub const PART: &str = "word/document.xml";
/// Text that the page does not show, and the second copy of a text box.
const UNSEEN: [&str; 4] = ["del", "moveFrom", "pPrChange", "Fallback"];

#[derive(Default)]
struct Document {
    text: String,
    paragraph: String,
    mark: &'static str,
    /// The paragraphs of each cell in the open row.
    row: Option<Vec<Vec<String>>>,
    is_in_text: bool,
    is_hidden: bool,
}

pub fn read(part: impl Read) -> Option<String> {
    let mut reader = Reader::from_reader(BufReader::new(part));
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document::default();
    let mut buffer = Vec::new();
    loop {
        let is_shown = document.is_in_text && !document.is_hidden;
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) if UNSEEN.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end_into(tag.name(), &mut Vec::new()).ok()?;
            }
            Event::Start(tag) => document.open(&tag),
            Event::End(tag) => document.close(tag.local_name().as_ref()),
            Event::Text(text) if is_shown => document.paragraph += &text,
            Event::GeneralRef(name) if is_shown => document.paragraph += &unescape(&format!("&{};", &*name)).ok()?,
            Event::Eof => return Some(document.text),
            _ => {}
        }
        buffer.clear();
    }
}

impl Document {
    fn open(&mut self, tag: &BytesStart) {
        let value = tag.try_get_attribute("w:val").ok().flatten().map(|value| value.value.to_lowercase());
        match (tag.local_name().as_ref(), value.as_deref()) {
            ("pStyle", Some(style)) if style.starts_with("heading") || style == "title" => self.mark = "# ",
            ("pStyle", Some(style)) if style.starts_with("listbullet") || style.starts_with("listnumber") => {
                self.mark = "- "
            }
            ("numId", Some(list)) if list != "0" && self.mark.is_empty() => self.mark = "- ",
            ("r", _) => self.is_hidden = false,
            ("vanish", None | Some("1" | "true")) => self.is_hidden = true,
            ("t", _) => self.is_in_text = true,
            ("tab", None) => self.paragraph.push(' '),
            ("noBreakHyphen", _) => self.paragraph.push('-'),
            ("br", _) => self.paragraph.push('\n'),
            ("tr", _) => self.row = self.row.take().or(Some(Vec::new())),
            ("tc", _) => self.row.iter_mut().for_each(|row| row.push(Vec::new())),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.is_in_text = false,
            "p" => {
                let text = std::mem::take(&mut self.paragraph);
                let mark = std::mem::take(&mut self.mark);
                match self.row.as_mut().and_then(|row| row.last_mut()) {
                    Some(cell) => cell.push(text),
                    None => self.text.extend([if text.trim().is_empty() { "" } else { mark }, text.trim(), "\n"]),
                }
            }
            "tr" => {
                let cells: Vec<String> = self.row.take().unwrap_or_default().iter().map(|lines| cell(lines)).collect();
                self.text.extend([&cells.join("\t"), "\n"]);
            }
            "tbl" => self.text.push('\n'),
            _ => {}
        }
    }
}

fn cell(lines: &[String]) -> String {
    let text = lines.join("\n").trim().to_owned();
    if text.contains(['\n', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
