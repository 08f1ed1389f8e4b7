//! The open class, and where the teacher is in it.

use std::sync::Arc;

use hidden_profile_core::{
    app::classes::{
        Class, ClassEvent, Header,
        clock::{Clock, ClockEvent},
        register::Register,
        turnout::Turnout,
    },
    choices,
    classroom::{cohort::Cohort, returns, round::Round, summary::GroupResult},
    formats::fragment::{Fragment, View},
    t,
    text::Choice,
};
use leptos::prelude::*;

use super::opening::{NEW, Opener};
use crate::{
    browser::{address::HistoryWrite, clock},
    ui::state::{
        job::Job,
        navigation::{Navigation, public_address},
        notices::Notices,
        vault::Vault,
    },
};

/// Another window may store many reports a second.
const QUIET_MILLISECONDS: f64 = 50.0;

choices! {
    Tab in "class-tab" {
        Prepare = "prepare",
        HandOut = "handout",
        Run = "run",
        Results = "debrief",
        Second = "second",
    }
}

/// What fills the projector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Timer,
    Slide(usize),
}

#[derive(Clone, Copy)]
pub struct Room {
    pub class: RwSignal<Class>,
    pub register: RwSignal<Register>,
    pub header: Memo<Header>,
    pub cohort: Memo<Arc<Cohort>>,
    pub clock: Memo<Clock>,
    /// The round that the teacher is looking at, which need not be the one that the room is in.
    pub round: Memo<usize>,
    pub shown: Memo<Round>,
    pub results: Memo<Vec<GroupResult>>,
    pub turnout: Memo<Turnout>,
    pub tab: RwSignal<Tab>,
    pub screen: RwSignal<Option<Screen>>,
    /// The address that students' links begin with.
    pub site: RwSignal<String>,
    /// When it was opened. A class that was live then stays so, however long the page is left.
    pub opened: f64,
    wanted_round: RwSignal<usize>,
    /// Counts changes, so that a slow read never undoes one.
    changes: StoredValue<usize>,
    vault: Vault,
    notices: Notices,
    navigation: Navigation,
}

pub fn link_to(id: u32) -> Fragment {
    Fragment::new(View::Class).with("class", format!("{id:08x}"))
}

pub fn link_to_new() -> Fragment {
    Fragment::new(View::Class).with("class", NEW)
}

impl Room {
    pub fn new(class: Class, register: Register, link: Fragment) -> Self {
        let number = |key: &str| link.get(key)?.parse::<usize>().ok()?.checked_sub(1);
        let screen = link
            .get("screen")
            .filter(|_| class.is_stored)
            .map(|_| number("screen").map_or(Screen::Timer, Screen::Slide));
        let (wanted_round, class) = (RwSignal::new(number("round").unwrap_or(class.clock.round)), RwSignal::new(class));
        let header = Memo::new(move |_| class.read().header.clone());
        let cohort = Memo::new(move |_| header.read().cohort.clone());
        let round = Memo::new(move |_| wanted_round.get().min(cohort.read().rounds.len() - 1));
        let results = Memo::new(move |_| {
            let round = round.get();
            class.read().results(round)
        });
        let room = Self {
            class,
            register: RwSignal::new(register),
            header,
            cohort,
            clock: Memo::new(move |_| class.read().clock),
            round,
            shown: Memo::new(move |_| cohort.get().rounds[round.get()].clone()),
            results,
            turnout: Memo::new(move |_| Turnout::of(&results.read())),
            tab: RwSignal::new(link.get("show").and_then(Tab::from_id).unwrap_or(Tab::Prepare)),
            screen: RwSignal::new(screen),
            site: RwSignal::new(public_address()),
            opened: clock::date(),
            wanted_round,
            changes: StoredValue::new(0),
            vault: expect_context(),
            notices: expect_context(),
            navigation: expect_context(),
        };
        room.keep_address(link);
        room.follow_other_windows();
        room
    }

    pub fn send(self, event: ClassEvent) {
        let mut class = self.class.get_untracked();
        let (old, changes) =
            (class.header.clone(), class.apply(event, &self.register.read_untracked(), clock::stamp()));
        if changes.is_empty() {
            return;
        }
        *self.changes.write_value() += 1;
        self.vault.save(changes);
        if self.register.read_untracked().get(class.header.id) != Some(&class.header) {
            self.register.write().note(&class.header);
        }
        if class.header.id != old.id {
            let (navigation, text) = (self.navigation, t!("class.forked", new = class.header.name, old = old.name));
            self.notices.offer(text, t!("class.go-back"), move || navigation.go(link_to(old.id)));
            self.wanted_round.set(0);
        }
        self.class.set(class);
    }

    /// The teacher's entry for a group, in the round that is shown.
    pub fn entry(self, group: usize) -> returns::TeacherEntry {
        let round = self.round.get();
        self.class.read().returns[round].entries.get(&group).cloned().unwrap_or_default()
    }

    pub fn enter(self, group: usize, change: impl FnOnce(&mut returns::TeacherEntry)) {
        let mut entry = untrack(|| self.entry(group));
        change(&mut entry);
        self.send(ClassEvent::Enter { round: self.round.get_untracked(), group, entry });
    }

    pub fn show_round(self, round: usize) {
        self.wanted_round.set(round);
    }

    /// Takes the room to the round that is shown, and projects it.
    pub fn project(self) {
        self.send(ClassEvent::Clock(ClockEvent::Round(self.round.get_untracked())));
        self.screen.set(Some(Screen::Timer));
    }

    /// A stored class's link holds only its id, so a printed footer gives nothing away. Back closes the projector.
    fn keep_address(self, first: Fragment) {
        let has_origin = self.header.read_untracked().origin.is_some();
        let id = Memo::new(move |_| self.class.with(|class| class.is_stored.then_some(class.header.id)));
        Effect::new(move |before: Option<(Option<u32>, bool)>| {
            let (id, screen) = (id.get(), self.screen.get());
            let link =
                id.map_or_else(|| if has_origin { first.clone().without("show") } else { link_to_new() }, link_to);
            let link = link.with_unless("show", self.tab.get().id(), Tab::Prepare.id());
            let link =
                if self.cohort.read().rounds.len() > 1 { link.with("round", self.round.get() + 1) } else { link };
            let link = match screen {
                Some(Screen::Timer) => link.with("screen", "timer"),
                Some(Screen::Slide(slide)) => link.with("screen", slide + 1),
                None => link,
            };
            let is_step = before
                .is_some_and(|(old, had_screen)| (old.is_some() && old != id) || (screen.is_some() && !had_screen));
            untrack(|| {
                self.navigation.publish(Ok(link), if is_step { HistoryWrite::Push } else { HistoryWrite::Replace })
            });
            (id, screen.is_some())
        });
    }

    /// The teacher may have the same class open in a second window, for the projector.
    fn follow_other_windows(self) {
        let (opener, job, is_stale) = (Opener::new(), Job::new(), StoredValue::new(false));
        let read = async move || {
            let (before, own) = (self.changes.get_value(), self.header.get_untracked());
            let (register, true) = opener.register().await else { return };
            let twin = || register.classes.iter().find(|other| own.origin.is_some() && other.origin == own.origin);
            let stored = match register.get(own.id).or_else(twin) {
                Some(header) => Some(opener.class(header.clone()).await),
                None => None,
            };
            if self.changes.get_value() != before {
                return is_stale.set_value(true);
            }
            self.register.set(register);
            match stored {
                Some((class, None)) if *self.class.read_untracked() != class => self.class.set(class),
                None if self.class.read_untracked().is_stored => self.navigation.go(link_to_new()),
                _ => {}
            }
        };
        Effect::new(move |is_later: Option<()>| {
            self.vault.changed_elsewhere.track();
            is_stale.set_value(is_later.is_some());
            if !untrack(|| job.is_running()) {
                job.start(async move |_| {
                    while is_stale.get_value() {
                        clock::sleep(QUIET_MILLISECONDS).await;
                        is_stale.set_value(false);
                        read().await;
                    }
                });
            }
        });
    }
}
