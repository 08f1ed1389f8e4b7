//! A board as signals. `app::play::Board` decides what an action does; this saves the result and writes the address.

use std::sync::Arc;

use app::{
    play::{
        Applied, Board, BoardResult, FactId, Playback, Story, place_name,
        play_link::{self, TemplateSource},
    },
    shared::{links::fragment::PagePart, storage::Stamp},
    templates::{SavedTemplates, TemplatesEvent},
};
use engine::{Action, Case, Choice, Drag, Place, Scenario, Settings, Template, TemplateEdit};
use leptos::prelude::*;

use crate::{
    browser::{address::HistoryWrite, clock, motion},
    models::connected::Models,
    shared::{Navigation, Notices, spawn},
    templates::{AllTemplates, load_packing},
};

/// A template, and how a link names it or why none can.
type Named = (Arc<Template>, Result<TemplateSource, String>);

#[derive(Clone, Copy)]
pub struct OpenBoard {
    pub board: RwSignal<Board>,
    pub scenario: Memo<Scenario>,
    pub case: Memo<Arc<Case>>,
    pub fact_ids: Memo<Vec<FactId>>,
    pub board_result: Memo<Arc<BoardResult>>,
    /// The same as `board_result`, except while the talk plays.
    pub shown: Memo<Arc<BoardResult>>,
    pub playback: RwSignal<Option<Playback>>,
    /// The card that is waiting to be placed.
    pub picked: RwSignal<Option<(usize, Place)>>,
    /// Drags that the board points out.
    pub suggested: RwSignal<Vec<Drag>>,
    pub is_editing: RwSignal<bool>,
    /// The id of a new card, which is no fact until it has some text.
    pub adding: RwSignal<Option<FactId>>,
    pub is_labelling: RwSignal<bool>,
    /// The lesson's choice of parts. Without one, a link's `hide` decides.
    pub lesson_parts: RwSignal<Option<&'static [PagePart]>>,
    pub hidden: Memo<Vec<PagePart>>,
    /// The last template that was packed, since a drag does not change it.
    packed: StoredValue<Option<Named>>,
    all_templates: AllTemplates,
    notices: Notices,
    /// None for a board that is not in the address bar.
    navigation: Option<Navigation>,
}

/// The lesson's board, in the context beside Play's.
#[derive(Clone, Copy)]
pub struct LessonBoard(pub OpenBoard);

impl OpenBoard {
    pub fn new(
        template: Arc<Template>,
        all_templates: AllTemplates,
        models: Models,
        notices: Notices,
        navigation: Option<Navigation>,
    ) -> Self {
        let board = RwSignal::new(Board::new(Scenario::new(template), None));
        let scenario = Memo::new(move |_| board.read().scenario().clone());
        let case = Memo::new(move |old: Option<&Arc<Case>>| {
            let template = scenario.read().template.clone();
            old.filter(|old| old.template == template).cloned().unwrap_or_else(|| Arc::new(Case::new(template)))
        });
        let is_another = |old: Option<&Arc<BoardResult>>, new: Option<&Arc<BoardResult>>| {
            old.map(Arc::as_ptr) != new.map(Arc::as_ptr)
        };
        let look = move |_: Option<&_>| {
            Arc::new(BoardResult::of(scenario.get(), case.get(), &|meeting, settings| {
                models.decider_input(meeting, settings)
            }))
        };
        let board_result = Memo::new_with_compare(look, is_another);
        let playback = RwSignal::new(None::<Playback>);
        let so_far = move |_: Option<&_>| match playback.get() {
            Some(playback) => Arc::new(board_result.read().after(playback.heard)),
            None => board_result.get(),
        };
        let lesson_parts = RwSignal::new(None::<&[PagePart]>);
        let hidden = Memo::new(move |_| match lesson_parts.get() {
            Some(lesson_parts) => PagePart::ALL.iter().copied().filter(|part| !lesson_parts.contains(part)).collect(),
            None => navigation.map(Navigation::hidden).unwrap_or_default(),
        });
        Self {
            board,
            scenario,
            case,
            fact_ids: Memo::new(move |_| board.read().fact_ids().to_vec()),
            board_result,
            shown: Memo::new_with_compare(so_far, is_another),
            playback,
            picked: RwSignal::new(None),
            suggested: RwSignal::default(),
            is_editing: RwSignal::new(false),
            adding: RwSignal::new(None),
            is_labelling: RwSignal::new(false),
            lesson_parts,
            hidden,
            packed: StoredValue::new(None),
            all_templates,
            notices,
            navigation,
        }
    }

    pub fn template(self) -> Arc<Template> {
        self.case.read().template.clone()
    }

    pub fn settings(self) -> Settings {
        self.scenario.read().settings
    }

    pub fn name_of(self, place: Place) -> String {
        place_name(place, &self.template())
    }

    pub fn is_being_edited(self) -> bool {
        self.is_editing.get() && self.shows(PagePart::Editor)
    }

    pub fn shows(self, part: PagePart) -> bool {
        !self.hidden.read().contains(&part)
    }

    /// For a control that has no field to show a refusal at.
    pub fn act(self, action: Action) {
        self.notices.report(self.try_act(action, None));
    }

    /// Actions under one `gesture`, such as typing in a field, are one step to undo.
    pub fn try_act(self, action: Action, gesture: Option<String>) -> Result<(), String> {
        let applied =
            self.change(|board, saved_templates, stamp| board.act(action, gesture, saved_templates, stamp))?;
        self.settle(applied.to_save, if applied.is_new_step { HistoryWrite::Push } else { HistoryWrite::Replace });
        Ok(())
    }

    /// One keystroke of an edit. While the text is refused, the board is as it was before the typing began.
    pub fn type_in(self, gesture: String, edit: TemplateEdit) -> Result<(), String> {
        self.try_act(Action::Edit(edit), Some(gesture.clone())).inspect_err(|_| {
            self.settle(
                self.change(|board, saved_templates, stamp| board.abandon(&gesture, saved_templates, stamp)),
                HistoryWrite::Replace,
            );
        })
    }

    pub fn adjust(self, gesture: Option<&str>, change: &dyn Fn(&mut Settings)) {
        let mut settings = untrack(|| self.settings());
        change(&mut settings);
        self.notices.report(self.try_act(Action::SetSettings(settings), gesture.map(str::to_owned)));
    }

    pub fn end_gesture(self) {
        self.board.write_untracked().end_gesture();
    }

    /// A saved template opens as it was left. Any other carries on the story, or else keeps the present settings.
    pub fn open_template(self, template: Arc<Template>) {
        let present = self.scenario.get_untracked();
        let is_in_story =
            Story::of(&self.case.get_untracked()).is_ok_and(|story| story.beat_of(&present, None).is_some());
        let scenario = match self.all_templates.last_board(&template) {
            Some(as_left) => as_left,
            None if is_in_story && !template.has_holders() => Story::start(&Case::new(template)),
            None => Scenario { settings: present.settings, ..Scenario::as_given(template) },
        };
        self.act(Action::Replace(scenario));
    }

    pub fn swap(self) {
        self.change(|board, _, _| board.swap());
        self.settle(None, HistoryWrite::Push);
    }

    /// Starts afresh, with nothing to undo.
    pub fn reset(self, scenario: Scenario, undone: Option<String>) {
        self.board.set(Board::new(scenario, undone));
        self.suggested.set(Vec::new());
        self.settle(None, HistoryWrite::Replace);
    }

    pub fn follow_link(self, scenario: Scenario, undone: Option<String>) {
        self.is_labelling.set(false);
        let Applied { to_save, .. } =
            self.change(|board, saved_templates, stamp| board.open(scenario, undone, saved_templates, stamp));
        self.settle(to_save, HistoryWrite::Replace);
    }

    /// Changes a saved template from outside Play, in storage and on this board.
    pub fn revise(self, revision: TemplatesEvent) {
        self.change(|board, saved_templates, _| board.recognise(saved_templates));
        self.all_templates.send(revision);
        self.change(|board, saved_templates, _| board.catch_up(saved_templates));
        self.publish(HistoryWrite::Replace);
    }

    pub fn undo(self) {
        self.settle(self.change(Board::undo), HistoryWrite::Push);
    }

    pub fn redo(self) {
        self.settle(self.change(Board::redo), HistoryWrite::Push);
    }

    pub fn play_back(self, playback: Option<Playback>) {
        motion::follow_change();
        self.playback.set(playback);
    }

    fn change<T>(self, change: impl FnOnce(&mut Board, &SavedTemplates, Stamp) -> T) -> T {
        motion::follow_change();
        change(&mut self.board.write(), &self.all_templates.saved_templates.read_untracked(), clock::stamp())
    }

    fn settle(self, to_save: Option<TemplatesEvent>, write: HistoryWrite) {
        self.picked.maybe_update(|picked| picked.take().is_some());
        self.playback.maybe_update(|playback| playback.take().is_some());
        to_save.into_iter().for_each(|event| self.all_templates.send(event));
        // Opening a link is no correction, and may have just raised a refusal of its own.
        if write == HistoryWrite::Push {
            self.notices.clear();
        }
        self.publish(write);
    }

    fn publish(self, write: HistoryWrite) {
        let Some(navigation) = self.navigation else { return };
        let scenario = self.board.read_untracked().scenario().clone();
        let template = scenario.template.clone();
        let source = match self.packed.get_value() {
            _ if untrack(|| self.all_templates.is_original(&template)) => {
                Ok(TemplateSource::Builtin(template.id.clone()))
            }
            Some((packed, source)) if packed == template => source,
            _ => {
                navigation.await_link();
                return spawn(self.pack_and_publish(write));
            }
        };
        self.all_templates.note_board(&scenario);
        let link = source.map(|source| play_link::write(&scenario, &source));
        navigation.publish_marked(link, write, self.board.read_untracked().undone());
    }

    async fn pack_and_publish(self, write: HistoryWrite) {
        match (load_packing().await, self.navigation) {
            (Ok(packing), _) => {
                let template = self.board.read_untracked().scenario().template.clone();
                self.packed.set_value(Some((template.clone(), (packing.pack)(&template))));
                self.publish(write);
            }
            (Err(failure), Some(navigation)) => navigation.publish(Err(failure.advice()), write),
            (Err(_), None) => {}
        }
    }
}
