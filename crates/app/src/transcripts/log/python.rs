//! What Python prints for lists, dictionaries and objects, as JSON. `AIMessage(content='Hi')` gets the `type` AIMessage.

use serde_json::{Map, Value};

const DEEPEST: usize = 64;

/// Whether it opens as `['…`, `[Name(key=`, `Name(key=` or `key=[` does.
pub(super) fn is_printed(text: &str) -> bool {
    let mut parser = Parser { rest: text.strip_prefix('[').unwrap_or(text) };
    if parser.word().is_empty() {
        return text.starts_with("['");
    }
    parser.rest.starts_with("=[") || (parser.take("(") && parser.keyword().is_some())
}

/// Each value that was printed. None if any is broken.
pub(super) fn parse_all(text: &str) -> Option<Vec<Value>> {
    let mut parser = Parser { rest: text };
    let mut values = Vec::new();
    while !parser.rest.is_empty() {
        // Pydantic prints a model as its fields, with no brackets.
        let mut fields = Map::new();
        while let Some(name) = parser.keyword() {
            if fields.insert(name.to_owned(), parser.value(DEEPEST)?).is_some() {
                return None;
            }
        }
        values.push(if fields.is_empty() { parser.value(DEEPEST)? } else { fields.into() });
        // People draw a rule between the steps of a stream.
        parser.rest = parser.rest.trim_start_matches(|next: char| next.is_whitespace() || "-=".contains(next));
    }
    Some(values)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn take(&mut self, mark: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// A name or a number.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|next: char| !next.is_alphanumeric() && !"_.+-".contains(next)).unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    /// Takes `name=`, or nothing.
    fn keyword(&mut self) -> Option<&'a str> {
        let mut ahead = Self { rest: self.rest };
        let name = Some(ahead.word()).filter(|name| name.starts_with(char::is_alphabetic))?;
        self.rest = ahead.rest.strip_prefix('=')?;
        Some(name)
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(['\'', '"']) {
            return self.text().map(Value::from);
        }
        if self.take("<") {
            // An enum's member, or an object that does not show its fields.
            let (inside, rest) = self.rest.split_once('>')?;
            self.rest = rest;
            return Some(inside.rsplit(": ").next()?.trim_matches('\'').into());
        }
        for (open, close) in [("[", "]"), ("(", ")"), ("{", "}")] {
            if self.take(open) {
                let (items, fields) = self.members(close, depth)?;
                let is_list = fields.is_empty() && (open != "{" || !items.is_empty());
                return Some(if is_list { items.into() } else { fields.into() });
            }
        }
        match self.word() {
            "" => None,
            "None" => Some(Value::Null),
            "True" => Some(true.into()),
            "False" => Some(false.into()),
            "b" if self.rest.starts_with(['\'', '"']) => self.text().map(Value::from),
            class if self.rest.starts_with('(') => {
                self.take("(");
                let (_, mut fields) = self.members(")", depth)?;
                fields.entry("type").or_insert(class.into());
                Some(fields.into())
            }
            word => Some(serde_json::from_str(word).unwrap_or_else(|_| word.into())),
        }
    }

    /// Those without a key, and those with one.
    fn members(&mut self, close: &str, depth: usize) -> Option<(Vec<Value>, Map<String, Value>)> {
        let mut items = Vec::new();
        let mut fields = Map::new();
        while !self.take(close) {
            let keyword = self.keyword();
            let value = self.value(depth)?;
            if let Some(name) = keyword {
                fields.insert(name.to_owned(), value);
            } else if self.take(":") {
                fields.insert(value.as_str().map_or_else(|| value.to_string(), str::to_owned), self.value(depth)?);
            } else {
                items.push(value);
            }
            if !self.take(",") && !self.rest.trim_start().starts_with(close) {
                return None;
            }
        }
        Some((items, fields))
    }

    /// `pprint` breaks a long text into several, side by side.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        while self.rest.trim_start().starts_with(['\'', '"']) {
            let mut characters = self.rest.trim_start().chars();
            let quote = characters.next()?;
            loop {
                match characters.next()? {
                    '\\' => text.push(escaped(&mut characters)?),
                    character if character == quote => break,
                    character => text.push(character),
                }
            }
            self.rest = characters.as_str();
        }
        Some(text)
    }
}

fn escaped(characters: &mut std::str::Chars) -> Option<char> {
    let digits = match characters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some(other),
    };
    let code = u32::from_str_radix(&characters.take(digits).collect::<String>(), 16).ok()?;
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
