//! The built-in templates. Only the opening one is in the bundle; the rest are files under `templates/`.

use engine::Template;
use serde::Deserialize;

use super::template_file;
use crate::shared::files::json;
use crate::shared::text::LANGUAGES;

pub const OPENING_ID: &str = "scanners-1";
pub const DOMAINS: [&str; 12] = [
    "scanners",
    "lunch",
    "bus",
    "warehouse",
    "hosting",
    "clinic",
    "candidate",
    "venue",
    "bridge",
    "irrigation",
    "library",
    "shelter",
];
/// The English templates in one file, which the build writes.
pub const ALL_PATH: &str = "templates/all-en.json";
const PER_DOMAIN: usize = 5;

/// What a list shows of a template before it is loaded.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct ListedTemplate {
    pub id: String,
    pub title: String,
    pub task: String,
    pub options: Vec<String>,
}

pub fn opening() -> Template {
    template_file::parse(include_str!("../../../../public/templates/scanners-1.json"))
        .expect("a test reads every template")
}

/// The sixty English templates, in the order of studies.
pub fn ids() -> Vec<String> {
    DOMAINS.iter().flat_map(|domain| (1..=PER_DOMAIN).map(move |number| format!("{domain}-{number}"))).collect()
}

/// The language of a built-in template, or none if no template has this id. A translation is `scanners-1-ru`.
pub fn language(id: &str) -> Option<&'static str> {
    if ids().iter().any(|known| known == id) {
        return Some("en");
    }
    let (_, code) = id.split_once("-1-").filter(|(domain, _)| DOMAINS.contains(domain))?;
    let translations = LANGUAGES.iter().skip(1);
    translations.map(|language| language.code).find(|known| *known == code)
}

pub fn domain(id: &str) -> &str {
    id.split('-').next().unwrap_or_default()
}

/// The opening example in a language.
pub fn opening_id(language: &str) -> String {
    if language == "en" { OPENING_ID.to_owned() } else { [OPENING_ID, "-", language].concat() }
}

pub fn index_path(language: &str) -> String {
    format!("templates/index-{language}.json")
}

pub fn path(id: &str) -> String {
    format!("templates/{id}.json")
}

pub fn read_index(text: &str) -> serde_json::Result<Vec<ListedTemplate>> {
    serde_json::from_str(text)
}

/// The templates in the file at [`ALL_PATH`].
pub fn read_all(text: &str) -> Option<Vec<Template>> {
    json::items(&json::parse(text).ok()?).iter().map(|template| template_file::read(template).ok()).collect()
}
