//! A board: its scenario, its undo history, and everything that follows from them.

use crate::{
    browser::address::Entry,
    engine::{
        draws::Draws,
        history::History,
        layout::{Drag, Holders, Place},
        margin::Profile,
        memory::{Fate, Memory},
        scenario::{Action, Edit, Scenario},
        template::Template,
        trial::{Case, Judgement, Meeting, Settings},
    },
    formats::{
        fragment::{Fragment, Part},
        play_link::{self, Source},
    },
    llm::{
        call::{Script, Step},
        recall::Recall,
    },
    text::excerpt,
    ui::prelude::*,
};

/// Whether changes reach the address bar and the user's shelf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    Everything,
    Nothing,
}

#[derive(Clone)]
struct Snapshot {
    scenario: Scenario,
    /// It changes when another template is opened. Within one lineage, a different template is an edit.
    lineage: usize,
}

/// What follows from a scenario.
pub struct Now {
    pub scenario: Scenario,
    pub case: Arc<Case>,
    pub draws: Draws,
    pub holders: Vec<Holders>,
    pub recall: Step<Recall>,
    /// Empty without a memory of lines.
    pub fates: Vec<Fate>,
    pub judgement: Option<Judgement>,
    pub profile: Option<Profile>,
    /// Each option's name, shortened for cards.
    pub names: Vec<String>,
}

pub struct Stage {
    keeping: Keeping,
    history: RwSignal<History<Snapshot>>,
    pub scenario: Memo<Scenario>,
    pub case: Memo<Arc<Case>>,
    pub now: Memo<Arc<Now>>,
    /// The same a frame later, for the panels under the board, so that a drop never waits for them.
    pub settled: Memo<Arc<Now>>,
    pub painted: RwSignal<()>,
    source: Memo<Result<Source, String>>,
    /// The card that is waiting to be placed.
    pub picked: RwSignal<Option<(usize, Place)>>,
    /// Drags that the board points out.
    pub suggested: RwSignal<Vec<Drag>>,
    pub is_editing: RwSignal<bool>,
    pub is_labelling: RwSignal<bool>,
    pub pinned: RwSignal<Option<Arc<Now>>>,
    /// The lesson's choice of parts. Without one, a link's `hide` decides.
    pub only: RwSignal<Option<&'static [Part]>>,
    refusal: StoredValue<String>,
}

impl Stage {
    pub fn new(template: Arc<Template>, keeping: Keeping) -> Self {
        let history = RwSignal::new(History::new(Snapshot { scenario: Scenario::new(template), lineage: 0 }));
        let scenario = Memo::new(move |_| history.read().present().scenario.clone());
        let case = Memo::new(move |old: Option<&Arc<Case>>| {
            let template = scenario.get().template;
            old.filter(|old| old.template == template).cloned().unwrap_or_else(|| Arc::new(Case::new(template)))
        });
        let now = Memo::new_with_compare(move |_| Arc::new(Now::of(scenario.get(), case.get())), |_, _| true);
        let painted = RwSignal::new(());
        let settle = move |_: Option<&Arc<Now>>| {
            painted.track();
            now.get_untracked()
        };
        Self {
            keeping,
            history,
            scenario,
            case,
            now,
            settled: Memo::new_with_compare(settle, |old, new| old.map(Arc::as_ptr) != new.map(Arc::as_ptr)),
            painted,
            source: Memo::new(move |_| app().library.source(&case.get().template)),
            picked: RwSignal::new(None),
            suggested: RwSignal::default(),
            is_editing: RwSignal::new(false),
            is_labelling: RwSignal::new(false),
            pinned: RwSignal::new(None),
            only: RwSignal::new(None),
            refusal: StoredValue::default(),
        }
    }

    pub fn template(&self) -> Arc<Template> {
        self.case.get().template.clone()
    }

    pub fn settings(&self) -> Settings {
        self.scenario.read().settings
    }

    pub fn shows(&self, part: Part) -> bool {
        self.only.get().map_or_else(|| !app().navigation.hidden().contains(&part), |only| only.contains(&part))
    }

    /// A part of the view that a link or the lesson can hide.
    pub fn part(&'static self, part: Part, view: fn(&'static Stage) -> AnyView) -> AnyView {
        when(move || self.shows(part), move || view(self))
    }

    pub fn link(&self) -> Result<Fragment, String> {
        Ok(play_link::write(&self.scenario.get(), &self.source.get()?))
    }

    pub fn steps_taken(&self) -> usize {
        self.history.read().depth()
    }

    pub fn can_redo(&self) -> bool {
        self.history.read().can_redo()
    }

    pub fn act(&self, action: Action) {
        self.apply(action, None, Entry::New);
    }

    /// Changes under one `gesture`, such as typing in a field, are one step to undo.
    pub fn edit(&self, gesture: Option<String>, edit: Edit) {
        self.apply(Action::Edit(edit), gesture, Entry::New);
    }

    pub fn adjust(&self, gesture: Option<&str>, change: &dyn Fn(&mut Settings)) {
        let mut settings = untrack(|| self.settings());
        change(&mut settings);
        self.apply(Action::SetSettings(settings), gesture.map(str::to_owned), Entry::New);
    }

    pub fn end_gesture(&self) {
        self.history.write().end_gesture();
    }

    /// Opens another template under the same settings.
    pub fn open_template(&self, template: Arc<Template>) {
        self.act(Action::Replace(Scenario { settings: untrack(|| self.settings()), ..Scenario::new(template) }));
    }

    pub fn follow_link(&self, scenario: Scenario, forgets_past: bool) {
        if forgets_past {
            self.history.set(History::new(Snapshot { scenario, lineage: 0 }));
            self.suggested.set(Vec::new());
        } else {
            self.apply(Action::Replace(scenario), None, Entry::Same);
        }
        self.settle(None, Entry::Same);
    }

    pub fn undo(&self) {
        self.travel(History::undo);
    }

    pub fn redo(&self) {
        self.travel(History::redo);
    }

    fn travel(&self, step: fn(&mut History<Snapshot>)) {
        let before = self.present();
        step(&mut self.history.write());
        self.settle(Some(before), Entry::New);
    }

    fn present(&self) -> Snapshot {
        self.history.read_untracked().present().clone()
    }

    fn apply(&self, action: Action, gesture: Option<String>, entry: Entry) {
        let before = self.present();
        let lineage = before.lineage + usize::from(matches!(action, Action::Replace(_)));
        app().notices.dismiss(&std::mem::take(&mut *self.refusal.write_value()));
        match before.scenario.apply(action) {
            Ok(scenario) if scenario == before.scenario => {}
            Ok(scenario) => {
                let is_new_step = self.history.write().record(Snapshot { scenario, lineage }, gesture);
                self.settle(Some(before), if is_new_step { entry } else { Entry::Same });
            }
            Err(problem) => {
                self.refusal.set_value(problem.clone());
                app().notices.refuse(problem);
            }
        }
    }

    fn settle(&self, before: Option<Snapshot>, entry: Entry) {
        self.picked.set(None);
        if self.keeping == Keeping::Everything {
            let after = self.present();
            if let Some(before) = before
                .filter(|before| before.lineage == after.lineage && before.scenario.template != after.scenario.template)
            {
                app().library.revise(&before.scenario.template, &after.scenario.template);
            }
            app().navigation.publish(untrack(|| self.link()), entry);
        }
    }
}

impl Now {
    fn of(scenario: Scenario, case: Arc<Case>) -> Self {
        let (draws, settings) = (scenario.draws(), scenario.settings);
        let holders = scenario.layout.holders(&case.template, &draws);
        let meeting = Meeting::hold(&case, &draws, &holders, settings.disclosure);
        if settings.policy.needs_model() {
            app().models.replies.track();
        }
        let recall = Recall::of(&mut Script::new(&app().models.replies.read_untracked()), &meeting, &settings);
        let memory = recall.as_ref().ok().and_then(Recall::memory);
        Self {
            fates: memory.map(|memory| meeting.fates(memory)).unwrap_or_default(),
            judgement: memory.and_then(|memory| meeting.judge(memory, &settings)),
            profile: Profile::of(&case.template, &holders),
            names: short_names(&case.template.options),
            scenario,
            recall,
            holders,
            draws,
            case,
        }
    }

    pub fn meeting(&self) -> Meeting<'_> {
        Meeting::hold(&self.case, &self.draws, &self.holders, self.scenario.settings.disclosure)
    }

    pub fn memory(&self) -> Option<&Memory> {
        self.recall.as_ref().ok()?.memory()
    }
}

/// A long name goes by its first word, if that is enough to tell the options apart.
fn short_names(options: &[String]) -> Vec<String> {
    let first_word = |name: &'_ str| name.split_whitespace().next().unwrap_or_default().to_owned();
    let shorten = |name: &String| {
        let word = first_word(name);
        let is_own = word.chars().count() > 3 && options.iter().filter(|other| first_word(other) == word).count() == 1;
        if is_own && name.chars().count() > 12 { word } else { excerpt(name, 40) }
    };
    options.iter().map(shorten).collect()
}
