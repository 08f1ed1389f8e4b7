//! Which view is open, each view's latest link, and keeping the address bar current. `router` opens links.

use std::sync::Arc;

use app::{
    shared::{
        links::fragment::{Fragment, PagePart, View},
        text::{self, Language},
    },
    t,
};
use engine::{Choice, Template};
use leptos::prelude::*;

use super::{drafts::Drafts, language, notices::Notices};
use crate::browser::{
    address::{self, Address, HistoryWrite},
    storage::Storage,
};

pub const PUBLIC_ADDRESS_SETTING: &str = "public-address";

/// A link that has been opened.
#[derive(Clone)]
pub struct Visit {
    /// Views are built afresh when this changes.
    pub number: usize,
    pub fragment: Fragment,
    /// The link's template, in the views that have one.
    pub template: Option<Arc<Template>>,
    /// The code of every view but Play.
    pub render: Option<fn(Visit) -> AnyView>,
}

#[derive(Clone, Copy)]
pub struct Navigation {
    pub visit: RwSignal<Option<Visit>>,
    /// A link is being followed, and its code or its template is not here yet.
    pub is_opening: RwSignal<bool>,
    /// Whether links should name the language, as they do once one has.
    pub names_language: StoredValue<bool>,
    /// Why the present state has no link, if it has none.
    unlinkable: StoredValue<Option<String>>,
    drafts: Drafts,
    notices: Notices,
}

/// Where the links that are handed to others lead: the teacher's choice, or else this page.
pub fn public_address() -> String {
    Storage::Lasting.get(PUBLIC_ADDRESS_SETTING).unwrap_or_else(address::base)
}

impl Navigation {
    pub fn new(drafts: Drafts, notices: Notices) -> Self {
        Self {
            visit: RwSignal::new(None),
            is_opening: RwSignal::new(false),
            names_language: StoredValue::new(false),
            unlinkable: StoredValue::new(None),
            drafts,
            notices,
        }
    }

    pub fn view(self) -> View {
        self.visit.read().as_ref().map_or(View::Play, |visit| visit.fragment.view)
    }

    pub fn hidden(self) -> Vec<PagePart> {
        self.visit.read().as_ref().map(|visit| visit.fragment.hidden()).unwrap_or_default()
    }

    /// Where the user last was in a view, in this tab.
    pub fn latest(self, view: View) -> Option<Fragment> {
        Some(self.noted(view).get()).filter(|link| !link.is_empty()).and_then(|link| Fragment::parse(&link).ok())
    }

    pub fn link_to(self, view: View) -> Fragment {
        self.in_language(self.latest(view).unwrap_or_else(|| Fragment::new(view)))
    }

    pub fn in_language(self, link: Fragment) -> Fragment {
        if self.names_language.get_value() { link.with("lang", text::language().code) } else { link }
    }

    pub fn go(self, link: Fragment) {
        address::go(&self.in_language(link).to_string());
    }

    /// The link to the present state.
    pub fn present(self) -> Result<Fragment, String> {
        match self.unlinkable.get_value() {
            Some(problem) => Err(problem),
            None => Ok(self.link_to(self.view())),
        }
    }

    pub fn copy_link(self) {
        match self.present() {
            Ok(link) => self.notices.copy(address::base() + &link.to_string()),
            Err(problem) => self.notices.refuse(problem),
        }
    }

    pub fn arrive(self, visit: Visit) {
        self.unlinkable.set_value(None);
        self.note(&visit.fragment);
        self.visit.set(Some(visit));
    }

    /// Remembers a view's link, without touching the address bar.
    fn note(self, link: &Fragment) {
        self.noted(link.view).set(link.clone().without("lang").to_string());
    }

    /// Notes a view's present state, and shows it in the address bar if that view is open.
    pub fn publish(self, link: Result<Fragment, String>, write: HistoryWrite) {
        self.publish_marked(link, write, None);
    }

    /// Until the next link is published, the present one is out of date and must not be copied.
    pub fn await_link(self) {
        self.unlinkable.set_value(Some(t!("link.not-ready")));
    }

    pub fn publish_marked(self, link: Result<Fragment, String>, write: HistoryWrite, mark: Option<String>) {
        self.unlinkable.set_value(link.clone().err());
        let link = match link {
            Ok(link) => link,
            Err(problem) => return self.notices.refuse(problem),
        };
        let is_open = self.visit.read_untracked().as_ref().is_some_and(|visit| visit.fragment.view == link.view);
        let link = if is_open { link.hiding(&untrack(|| self.hidden())) } else { link };
        self.note(&link);
        if is_open {
            address::show(Address { fragment: self.in_language(link).to_string(), mark }, write);
        }
    }

    pub fn switch_language(self, language: &'static Language) {
        // The address carries the choice too, so a browser that will not store it loses little.
        _ = Storage::Lasting.set(language::SETTING, Some(language.code));
        address::go(&untrack(|| self.link_to(self.view())).with("lang", language.code).to_string());
    }

    fn noted(self, view: View) -> ArcRwSignal<String> {
        self.drafts.text(&["link/", view.id()].concat())
    }
}
