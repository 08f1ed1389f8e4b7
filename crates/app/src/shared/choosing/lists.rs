//! The lists in some JSON, and the fields of their items, each under a path that a user can name.
//!
//! `rounds[].messages` joins the messages of every round, and `rounds[0].messages` has those of the first.
//! `agents.*` joins the lists under every key of `agents`.

use std::collections::{BTreeMap, VecDeque};

use serde_json::Value;

/// The path of a list that is the whole file, and the field of an item that is only a text.
pub const WHOLE: &str = ".";
/// The field that holds what `*` stood for.
pub const KEY: &str = "(key)";

/// These bound the work on a file with thousands of keys. Shallow paths are found first.
const MOST_PATHS: usize = 2_000;
const MOST_BRANCHES: usize = 200;
const DEEPEST_FIELD: usize = 6;

#[derive(Clone, Debug)]
pub struct List<'a> {
    pub path: String,
    pub items: Vec<Item<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub value: &'a Value,
    key: Option<&'a str>,
}

/// Every list of records or of texts.
pub fn lists_in(root: &Value) -> Vec<List<'_>> {
    let mut lists = Vec::new();
    let mut places = VecDeque::from([List { path: String::new(), items: vec![Item { value: root, key: None }] }]);
    let mut room = MOST_PATHS;
    while let Some(place) = places.pop_front() {
        let members = place.members();
        if members.iter().any(|member| member.value.is_object() || member.value.is_string()) {
            let path = if place.path.is_empty() { WHOLE } else { &place.path };
            lists.push(List { path: path.to_owned(), items: members.clone() });
        }
        if room > 0 {
            let branches = place.under_positions(members).into_iter().chain(place.under_keys());
            for branch in branches.filter(List::has_containers).take(room) {
                places.push_back(branch);
                room -= 1;
            }
        }
    }
    lists
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { [path, ".", key].concat() }
}

impl<'a> List<'a> {
    fn has_containers(&self) -> bool {
        self.items.iter().any(|item| item.value.is_object() || item.value.is_array())
    }

    /// What is in those of its items that are lists.
    fn members(&self) -> Vec<Item<'a>> {
        let members =
            |item: Item<'a>| item.value.as_array().into_iter().flatten().map(move |value| Item { value, ..item });
        self.items.iter().copied().flat_map(members).collect()
    }

    fn under_positions(&self, members: Vec<Item<'a>>) -> Vec<Self> {
        let mut branches = vec![Self { path: format!("{}[]", self.path), items: members.clone() }];
        if self.items.len() == 1 && members.len() > 1 {
            let alone = |(position, item)| Self { path: format!("{}[{position}]", self.path), items: vec![item] };
            branches.extend(members.into_iter().enumerate().take(MOST_BRANCHES).map(alone));
        }
        branches
    }

    fn under_keys(&self) -> Vec<Self> {
        let mut by_key: BTreeMap<&str, Vec<Item>> = BTreeMap::new();
        let mut all = Vec::new();
        for item in &self.items {
            for (key, value) in item.value.as_object().into_iter().flatten() {
                by_key.entry(key).or_default().push(Item { value, ..*item });
                all.push(Item { value, key: Some(key) });
            }
        }
        let is_records = |item: &Item| item.value.as_array().is_some_and(|list| list.iter().all(Value::is_object));
        let is_alike = all.iter().all(is_records) || all.iter().all(|item| item.value.is_object());
        let under_any = (is_alike && by_key.len() > 1).then_some(("*", all));
        let branches = under_any.into_iter().chain(by_key.into_iter().take(MOST_BRANCHES));
        branches.map(|(key, items)| Self { path: joined(&self.path, key), items }).collect()
    }
}

impl Item<'_> {
    /// Each field that holds something. One that runs through a list, as `choices[].text` does, may hold several values.
    pub fn fields(&self) -> BTreeMap<String, Vec<Value>> {
        let mut fields = BTreeMap::new();
        add_fields(&mut fields, "", self.value, DEEPEST_FIELD);
        fields.extend(self.key.map(|key| (KEY.to_owned(), vec![key.into()])));
        fields
    }
}

fn add_fields(fields: &mut BTreeMap<String, Vec<Value>>, path: &str, value: &Value, depth: usize) {
    let is_empty = match value {
        Value::Null | Value::Bool(_) | Value::Object(_) => true,
        Value::Number(_) => false,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(members) => members.is_empty(),
    };
    if !is_empty {
        let name = if path.is_empty() { WHOLE } else { path };
        fields.entry(name.to_owned()).or_default().push(value.clone());
    }
    let Some(depth) = depth.checked_sub(1) else { return };
    match value {
        Value::Object(inner) => {
            inner.iter().for_each(|(key, value)| add_fields(fields, &joined(path, key), value, depth));
        }
        Value::Array(members) => {
            for member in members.iter().filter(|member| member.is_object()) {
                add_fields(fields, &format!("{path}[]"), member, depth);
            }
        }
        // Tracing tools keep JSON inside strings.
        Value::String(text) if text.starts_with('{') => {
            if let Ok(inner) = serde_json::from_str(text) {
                add_fields(fields, path, &inner, depth);
            }
        }
        _ => {}
    }
}
