//! The open class, and where the teacher is in it.

use std::sync::Arc;

use app::{
    classes::{
        Class, ClassEvent, ClassHeader, ClassList, ClassSettings, Clock, ClockEvent, Round, Seating, TeacherEntry,
        Turnout, Way, link_to, link_to_new, summary::GroupResult,
    },
    shared::links::fragment::Fragment,
    t,
};
use engine::{Choice, choices};
use leptos::prelude::*;

use super::opening::{ClassOpener, Loaded};
use crate::{
    browser::{address::HistoryWrite, clock},
    shared::{Job, Navigation, Notices, StoredRecords, public_address},
};

/// Another window may store many reports a second.
const QUIET_MILLISECONDS: f64 = 50.0;

choices! {
    ClassTab in "class-tab" {
        Prepare = "prepare",
        HandOut = "handout",
        Run = "run",
        Results = "debrief",
        Second = "second",
        Guide = "guide",
    }
}

impl ClassTab {
    /// The guide stands beside these.
    pub const STEPS: [Self; 5] = [Self::Prepare, Self::HandOut, Self::Run, Self::Results, Self::Second];
}

/// What fills the projector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Timer,
    Slide(usize),
}

#[derive(Clone, Copy)]
pub struct OpenClass {
    pub class: RwSignal<Class>,
    pub class_list: RwSignal<ClassList>,
    pub header: Memo<ClassHeader>,
    pub seating: Memo<Arc<Seating>>,
    pub way: Memo<Way>,
    pub clock: Memo<Clock>,
    /// The round that the teacher is looking at, which need not be the one that the class is in.
    pub round: Memo<usize>,
    pub shown: Memo<Round>,
    pub results: Memo<Vec<GroupResult>>,
    pub turnout: Memo<Turnout>,
    pub tab: RwSignal<ClassTab>,
    pub screen: RwSignal<Option<Screen>>,
    /// The address that students' links begin with.
    pub site: RwSignal<String>,
    /// When it was opened. A class that was live then stays so, however long the page is left.
    pub opened: f64,
    wanted_round: RwSignal<usize>,
    /// Counts changes, so that a slow read never undoes one.
    changes: StoredValue<usize>,
    stored_records: StoredRecords,
    notices: Notices,
    navigation: Navigation,
}

/// The parts of the address whose change is a step in the browser's history.
#[derive(Clone, Copy)]
struct HistoryStep {
    /// None until the class is stored.
    id: Option<u32>,
    has_screen: bool,
}

impl OpenClass {
    pub fn new(class: Class, class_list: ClassList, link: Fragment) -> Self {
        let number = |key: &str| link.get(key)?.parse::<usize>().ok()?.checked_sub(1);
        let screen = link
            .get("screen")
            .filter(|_| class.is_stored)
            .map(|_| number("screen").map_or(Screen::Timer, Screen::Slide));
        let round = number("round").unwrap_or(class.clock.round);
        let tab = link.get("show").and_then(ClassTab::from_id).unwrap_or(ClassTab::Prepare);
        let open_class = Self::at(class, class_list, round, tab, screen);
        open_class.keep_address(link);
        open_class.follow_other_windows();
        open_class
    }

    /// A copy with simulated students, on the projector's first screen. It is in no address and no store.
    pub fn rehearsal(self) -> Self {
        let round = self.round.get_untracked();
        let class = self.class.read_untracked().rehearsal(round);
        Self { site: self.site, ..Self::at(class, ClassList::default(), round, ClassTab::Run, Some(Screen::Timer)) }
    }

    fn at(class: Class, class_list: ClassList, round: usize, tab: ClassTab, screen: Option<Screen>) -> Self {
        let wanted_round = RwSignal::new(round);
        let class = RwSignal::new(class);
        let header = Memo::new(move |_| class.read().header.clone());
        let seating = Memo::new(move |_| header.read().seating.clone());
        let round = Memo::new(move |_| wanted_round.get().min(seating.read().rounds.len() - 1));
        let results = Memo::new(move |_| {
            let round = round.get();
            class.read().results(round)
        });
        Self {
            class,
            class_list: RwSignal::new(class_list),
            header,
            seating,
            way: Memo::new(move |_| header.read().settings.way),
            clock: Memo::new(move |_| class.read().clock),
            round,
            shown: Memo::new(move |_| seating.get().rounds[round.get()].clone()),
            results,
            turnout: Memo::new(move |_| Turnout::of(&results.read())),
            tab: RwSignal::new(tab),
            screen: RwSignal::new(screen),
            site: RwSignal::new(public_address()),
            opened: clock::date(),
            wanted_round,
            changes: StoredValue::new(0),
            stored_records: expect_context(),
            notices: expect_context(),
            navigation: expect_context(),
        }
    }

    pub fn send(self, event: ClassEvent) {
        let mut class = self.class.get_untracked();
        let old = class.header_if_left(&self.class_list.read_untracked());
        let changes = class.apply(event, &self.class_list.read_untracked(), clock::stamp());
        if changes.is_empty() {
            return;
        } else if class.is_rehearsal {
            return self.class.set(class);
        }
        *self.changes.write_value() += 1;
        self.stored_records.save(changes);
        if self.class_list.read_untracked().get(class.header.id) != Some(&class.header) {
            self.class_list.write().note(&class.header);
        }
        if class.header.id != old.id {
            self.class_list.write().note(&old);
            let navigation = self.navigation;
            let text = t!("class.forked", new = class.header.name, old = old.name);
            self.notices.offer(text, t!("class.go-back"), move || navigation.go(link_to(old.id)));
            self.wanted_round.set(0);
        }
        self.class.set(class);
    }

    pub fn change_settings(self, change: impl FnOnce(&mut ClassSettings)) {
        let mut settings = self.header.read_untracked().settings.clone();
        change(&mut settings);
        self.send(ClassEvent::Settings(settings));
    }

    /// The teacher's entry for a group, in the round that is shown.
    pub fn entry(self, group: usize) -> TeacherEntry {
        let round = self.round.get();
        self.class.read().round_results[round].entries.get(&group).cloned().unwrap_or_default()
    }

    pub fn enter(self, group: usize, change: impl FnOnce(&mut TeacherEntry)) {
        let mut entry = untrack(|| self.entry(group));
        change(&mut entry);
        self.send(ClassEvent::Enter { round: self.round.get_untracked(), group, entry });
    }

    pub fn show_round(self, round: usize) {
        self.wanted_round.set(round);
    }

    /// Takes the class to the round that is shown, and projects it.
    pub fn project(self) {
        self.send(ClassEvent::Clock(ClockEvent::Round(self.round.get_untracked())));
        self.screen.set(Some(Screen::Timer));
    }

    pub fn reveal(self, round: usize) {
        self.show_round(round);
        self.screen.set(Some(Screen::Slide(0)));
    }

    /// A stored class's link holds only its id, so a printed footer gives nothing away. Back closes the projector.
    fn keep_address(self, first: Fragment) {
        let has_origin = self.header.read_untracked().origin.is_some();
        let id = Memo::new(move |_| self.class.with(|class| class.is_stored.then_some(class.header.id)));
        Effect::new(move |before: Option<HistoryStep>| {
            let id = id.get();
            let screen = self.screen.get();
            let link =
                id.map_or_else(|| if has_origin { first.clone().without("show") } else { link_to_new() }, link_to);
            let link = link.with_unless("show", self.tab.get().id(), ClassTab::Prepare.id());
            let link =
                if self.seating.read().rounds.len() > 1 { link.with("round", self.round.get() + 1) } else { link };
            let link = match screen {
                Some(Screen::Timer) => link.with("screen", "timer"),
                Some(Screen::Slide(slide)) => link.with("screen", slide + 1),
                None => link,
            };
            let is_another_class = before.is_some_and(|before| before.id.is_some() && before.id != id);
            let opens_screen = before.is_some_and(|before| screen.is_some() && !before.has_screen);
            let write = if is_another_class || opens_screen { HistoryWrite::Push } else { HistoryWrite::Replace };
            untrack(|| self.navigation.publish(Ok(link), write));
            HistoryStep { id, has_screen: screen.is_some() }
        });
    }

    /// The teacher may have the same class open in a second window, for the projector.
    fn follow_other_windows(self) {
        let opener = ClassOpener::new();
        let job = Job::new();
        let is_stale = StoredValue::new(false);
        let read = async move || {
            let before = self.changes.get_value();
            let own = self.header.get_untracked();
            let Loaded { value: class_list, problem: None } = opener.class_list().await else { return };
            let stored = match class_list.stored_version(&own) {
                Some(header) => Some(opener.class(header.clone()).await),
                None => None,
            };
            if self.changes.get_value() != before {
                is_stale.set_value(true);
                return;
            }
            self.class_list.set(class_list);
            match stored {
                Some(Loaded { value: class, problem: None }) => {
                    // A teacher who has just typed a name leaves for another window to copy the list that goes with it.
                    let class = Class { former_name: self.class.read_untracked().former_name.clone(), ..class };
                    if *self.class.read_untracked() != class {
                        self.class.set(class);
                    }
                }
                None if self.class.read_untracked().is_stored => self.navigation.go(link_to_new()),
                _ => {}
            }
        };
        Effect::new(move |is_later: Option<()>| {
            self.stored_records.changed_elsewhere.track();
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
