//! Links in and out: opens what the address names, and keeps the address current.

use super::records;
use crate::{
    browser::{
        address::{self, Entry},
        fetch, page,
    },
    engine::{scenario::Scenario, template::Template},
    formats::{
        builtin,
        fragment::{Fragment, Part, View},
        play_link,
    },
    text::{self, LANGUAGES, Language},
    ui::{
        later::{self, Later},
        prelude::*,
    },
};

/// A link that has been opened.
#[derive(Clone)]
pub struct Visit {
    /// Views are built afresh when this changes.
    pub number: usize,
    pub fragment: Fragment,
    /// The link's template, in the views that have one.
    pub template: Option<Arc<Template>>,
    /// The code of every view but Play.
    pub later: Option<&'static Later>,
}

pub struct Navigation {
    pub visit: RwSignal<Option<Visit>>,
    /// The latest link of each view, so that the menu returns to where the user was.
    latest: RwSignal<Vec<Fragment>>,
    opened: StoredValue<usize>,
    /// Whether links should name the language, as they do once one has.
    names_language: StoredValue<bool>,
    /// Why the present state has no link, if it has none.
    unlinkable: RwSignal<Option<String>>,
}

impl Navigation {
    pub fn new() -> Self {
        Self {
            visit: RwSignal::new(None),
            latest: RwSignal::default(),
            opened: StoredValue::new(0),
            names_language: StoredValue::new(false),
            unlinkable: RwSignal::new(None),
        }
    }

    pub fn view(&self) -> View {
        self.visit.read().as_ref().map_or(View::Play, |visit| visit.fragment.view)
    }

    pub fn hidden(&self) -> Vec<Part> {
        self.visit.read().as_ref().map(|visit| visit.fragment.hidden()).unwrap_or_default()
    }

    pub fn link_to(&self, view: View) -> Fragment {
        let latest = self.latest.read().iter().find(|link| link.view == view).cloned();
        self.in_language(latest.unwrap_or_else(|| Fragment::new(view)))
    }

    pub fn in_language(&self, link: Fragment) -> Fragment {
        if self.names_language.get_value() { link.with("lang", text::language().code) } else { link }
    }

    pub fn go(&self, link: Fragment) {
        address::go(&self.in_language(link).to_string());
    }

    pub fn open_in_play(&self, scenario: &Scenario) {
        app().notices.report(app().library.play_link(scenario).map(|link| self.go(link)));
    }

    /// The whole address of the present state.
    pub fn address(&self) -> Result<String, String> {
        self.unlinkable
            .get_untracked()
            .map_or_else(|| Ok(address::base() + &self.link_to(self.view()).to_string()), Err)
    }

    /// Remembers a view's link, without touching the address bar.
    pub fn note(&self, link: Fragment) {
        let mut latest = self.latest.write();
        latest.retain(|other| other.view != link.view);
        latest.push(link);
    }

    /// Notes a view's present state, and shows it in the address bar if that view is open.
    pub fn publish(&self, link: Result<Fragment, String>, entry: Entry) {
        self.unlinkable.set(link.clone().err());
        let link = match link {
            Ok(link) => link,
            Err(problem) => return app().notices.refuse(problem),
        };
        let is_open = untrack(|| self.view()) == link.view;
        let link = if is_open { link.hiding(&untrack(|| self.hidden())) } else { link };
        self.note(link.clone());
        if is_open {
            address::show(self.in_language(link).to_string(), entry);
        }
    }

    pub fn switch_language(&self, language: &'static Language) {
        records::save_setting("language", Some(language.code));
        address::go(&untrack(|| self.link_to(self.view())).with("lang", language.code).to_string());
    }

    /// A bad link gets a message and a usable page. Its text stays in the address bar until the next change.
    pub fn open(&'static self, address: String) {
        address::forget_waiting();
        let number = self.opened.get_value() + 1;
        self.opened.set_value(number);
        let is_first = self.visit.read_untracked().is_none();
        if !is_first {
            app().notices.clear();
        }
        spawn(async move {
            let parsed = Fragment::parse(&address);
            let linked = parsed.as_ref().ok().and_then(|fragment| Language::of(fragment.get("lang")?));
            *self.names_language.write_value() |= linked.is_some();
            adopt(linked.unwrap_or_else(|| if is_first { preferred_language() } else { text::language() })).await;

            // Parsed again, so that its messages are in the language just adopted.
            let visit = match prepare(&address, number).await {
                _ if self.opened.get_value() != number => return,
                Ok(visit) => visit,
                Err(problem) => {
                    app().notices.refuse(problem);
                    if is_first {
                        // A student whose sheet fails must not land on the board, which shows the answer.
                        let fragment =
                            Fragment::new(if address.starts_with("#/role") { View::Role } else { View::Play });
                        self.visit.set(Some(Visit { number, fragment, template: None, later: None }));
                        app().play.link().into_iter().for_each(|link| self.note(link));
                        app().restore();
                    }
                    return;
                }
            };
            let is_other_view = untrack(|| self.view()) != visit.fragment.view;
            self.visit.set(Some(visit.clone()));
            self.unlinkable.set(None);
            self.note(visit.fragment.clone());
            if let (View::Play, Some(template)) = (visit.fragment.view, visit.template) {
                let (scenario, problems) = play_link::read(&visit.fragment, template);
                app().notices.refuse_all(problems);
                app().play.follow_link(scenario, is_first);
            }
            if is_first {
                app().restore();
            } else if is_other_view {
                page::arrive();
            }
        });
    }
}

async fn prepare(address: &str, number: usize) -> Result<Visit, String> {
    let fragment = Fragment::parse(address)?;
    let later = if fragment.view == View::Play { None } else { Some(later::load().await?) };
    let library = &app().library;
    let names_template = fragment.get("t").or(fragment.get("d")).is_some();
    let template = match fragment.view {
        View::Study | View::Templates | View::Role => None,
        View::Transcript if !names_template => Some(app().play.scenario.get_untracked().template),
        // With nothing to reproduce, the opening example is the one in the reader's language.
        view if view == View::Learn || (fragment.is_bare() && view == View::Class) || !address.contains('/') => {
            Some(library.builtin(&builtin::opening_id(text::language().code)).await?)
        }
        _ => Some(library.linked(&fragment).await?),
    };
    Ok(Visit { number, fragment, template, later })
}

fn preferred_language() -> &'static Language {
    let wishes = records::setting("language").into_iter().chain(page::preferred_languages());
    wishes.filter_map(|tag| Language::of(&tag)).next().unwrap_or(&LANGUAGES[0])
}

async fn adopt(language: &'static Language) {
    if language.code != text::language().code {
        let source = match language.code {
            "en" => Some(String::new()),
            code => fetch::own_file(&format!("locales/{code}.txt")).await,
        };
        match source {
            Some(source) => text::switch_to(language, source.leak()),
            None => app().notices.refuse(t!("common.not-fetched", name = language.name)),
        }
    }
    page::set_language(text::language().code);
}
