//! The small model in this tab. The first load has only its status and its answers.

use std::{collections::HashMap, rc::Rc};

use app::{
    local_model::{Consent, LocalModel, ModelPhase, ModelStatus},
    recorded::Recording,
};
use leptos::prelude::*;
use llm::{
    Call, CallKey,
    scoring::{self, LetterScores, Unscored},
};

use crate::{browser::BrowserModelFiles, shared::spawn};

#[derive(Clone, Copy)]
pub struct TabModel {
    model: StoredValue<Option<Rc<LocalModel>>, LocalStorage>,
    pub status: RwSignal<ModelStatus>,
    pub is_ready: Memo<bool>,
    /// Whether it answers each board without being asked.
    pub follows: RwSignal<bool>,
    /// A press has asked for the present board's answer.
    pub asks_once: RwSignal<bool>,
    /// By prompt, so that none can show against another board.
    pub answers: RwSignal<HashMap<CallKey, Result<LetterScores, Unscored>>>,
    /// The call that is wanted. Those that were wanted while the model was busy are passed over.
    wanted: RwSignal<Option<Call>>,
    is_answering: StoredValue<bool>,
    pub recording: RwSignal<Recording>,
    pub has_recorded_run: StoredValue<bool>,
}

impl TabModel {
    pub fn new() -> Self {
        let status = RwSignal::new(ModelStatus::default());
        Self {
            model: StoredValue::new_local(None),
            status,
            is_ready: Memo::new(move |_| status.read().phase == ModelPhase::Ready),
            follows: RwSignal::new(true),
            asks_once: RwSignal::new(false),
            answers: RwSignal::default(),
            wanted: RwSignal::new(None),
            is_answering: StoredValue::new(false),
            recording: RwSignal::new(Recording::of_boards()),
            has_recorded_run: StoredValue::new(false),
        }
    }

    pub fn model(self) -> Rc<LocalModel> {
        let new = || {
            let show = Box::new(move |status: &ModelStatus| self.status.set(status.clone()));
            Rc::new(LocalModel::new(Box::new(BrowserModelFiles(show))))
        };
        self.model.write_value().get_or_insert_with(new).clone()
    }

    /// Its trouble, if any, is in the status.
    pub fn start(self, consent: Consent) {
        spawn(async move { _ = self.model().start(consent).await });
    }

    pub fn remove(self) {
        spawn(async move {
            self.model().remove().await;
            self.answers.write().clear();
        });
    }

    pub fn is_asked(self, key: CallKey) -> bool {
        self.wanted.read().as_ref().is_some_and(|call| call.key == key)
    }

    pub fn ask(self, call: Call) {
        self.wanted.set(Some(call));
        if !self.is_answering.get_value() {
            self.is_answering.set_value(true);
            spawn(self.answer_until_current());
        }
    }

    async fn answer_until_current(self) {
        let is_open = |call: &Call| !self.answers.read_untracked().contains_key(&call.key);
        while let Some(call) = self.wanted.get_untracked().filter(is_open) {
            match scoring::score(&*self.model(), &call.prompt).await {
                Err(Unscored::Stopped) => break,
                scores => {
                    self.answers.write().insert(call.key, scores);
                }
            }
        }
        self.wanted.set(None);
        self.is_answering.set_value(false);
    }
}
