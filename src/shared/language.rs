//! The language of the interface, and fetching its messages.

use app::shared::text::{self, LANGUAGES, Language};

use crate::browser::{fetch, page, storage::Storage};

pub const SETTING: &str = "language";
/// The last key of each catalogue, which the first load does not have.
const LAST_KEY: &str = "catalogue.end";

pub fn preferred() -> &'static Language {
    let wishes = Storage::Lasting.get(SETTING).into_iter().chain(page::preferred_languages());
    wishes.filter_map(|tag| Language::of(&tag)).next().unwrap_or(&LANGUAGES[0])
}

/// None if its messages could not be fetched.
pub async fn adopt(language: &'static Language) -> Option<()> {
    if language.code != text::language().code {
        text::switch_to(language, catalogue(language).await?);
    }
    page::set_language(language.code);
    Some(())
}

/// Fetches the messages that only code loaded on demand uses.
pub async fn complete() -> Option<()> {
    let is_lacking = || text::plain(LAST_KEY) == LAST_KEY;
    if is_lacking() {
        let whole = catalogue(text::language()).await?;
        // A change of language meanwhile has brought a whole catalogue of its own.
        is_lacking().then(|| text::extend(whole));
    }
    Some(())
}

async fn catalogue(language: &Language) -> Option<&'static str> {
    let source = fetch::own_file(&format!("locales/{}.txt", language.code)).await?;
    source.contains(LAST_KEY).then(|| &*source.leak())
}
