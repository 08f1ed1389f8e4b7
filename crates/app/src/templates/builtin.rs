//! The built-in templates. Only the opening one is in the bundle; the rest are files under `templates/`.

use engine::Template;
use serde::Deserialize;

use super::template_file;
use crate::shared::files::json;
use crate::shared::text::LANGUAGES;

/// What a link means if it names no template. The lesson uses it too.
pub const DEFAULT_ID: &str = "scanners-1";
/// What Play opens on.
pub const OPENING_ID: &str = EVERYDAY[0];
/// Decisions with short facts, which head the menu. They are not among the sixty of [`ids`].
pub const EVERYDAY: [&str; 6] = ["flat", "holiday", "dinner", "car", "dog", "school"];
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
    template_file::parse(include_str!("../../../../public/templates/flat.json")).expect("a test reads every template")
}

pub fn default() -> Template {
    template_file::parse(include_str!("../../../../public/templates/scanners-1.json"))
        .expect("a test reads every template")
}

/// The sixty English templates, in the order of studies.
pub fn ids() -> Vec<String> {
    DOMAINS.iter().flat_map(|domain| (1..=PER_DOMAIN).map(move |number| format!("{domain}-{number}"))).collect()
}

/// The language of a built-in template, or none if no template has this id. A translation is `scanners-1-ru`.
pub fn language(id: &str) -> Option<&'static str> {
    let is_numbered = |(domain, number): (&str, &str)| {
        DOMAINS.contains(&domain) && (1..=PER_DOMAIN).any(|known| known.to_string() == number)
    };
    if EVERYDAY.contains(&id) || id.split_once('-').is_some_and(is_numbered) {
        return Some("en");
    }
    let is_translated = |original: &str| {
        EVERYDAY.contains(&original) || original.strip_suffix("-1").is_some_and(|domain| DOMAINS.contains(&domain))
    };
    let (_, code) = id.rsplit_once('-').filter(|(original, _)| is_translated(original))?;
    let translations = LANGUAGES.iter().skip(1);
    translations.map(|language| language.code).find(|known| *known == code)
}

/// One of [`DOMAINS`], or `everyday`.
pub fn domain(id: &str) -> &str {
    let first = id.split('-').next().unwrap_or_default();
    if EVERYDAY.contains(&first) { "everyday" } else { first }
}

pub fn is_everyday(id: &str) -> bool {
    domain(id) == "everyday"
}

/// The id of an English template's translation.
pub fn translation(id: &str, language: &str) -> String {
    if language == "en" { id.to_owned() } else { [id, "-", language].concat() }
}

/// The same built-in template in another language, if there is one.
pub fn counterpart(id: &str, language: &str) -> Option<String> {
    let own = self::language(id).filter(|&own| own != language)?;
    let english = id.strip_suffix(&["-", own].concat()).unwrap_or(id);
    Some(translation(english, language)).filter(|other| self::language(other).is_some())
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
