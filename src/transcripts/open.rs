//! The open check as signals. `Check` decides what an event does; this stores it and keeps the findings current.

use std::sync::Arc;

use app::{
    shared::links::fragment::{Fragment, View},
    t,
    transcripts::{
        Findings, MatchedTexts,
        check::{self, Check, CheckEvent, check_records},
    },
};
use leptos::prelude::*;

use crate::{
    browser::{address::HistoryWrite, clock},
    shared::{Job, Navigation, Notices, StoredRecords},
    templates::AllTemplates,
};

/// The link's key for a saved check.
pub const KEY: &str = "check";
/// Matching waits for a pause in the typing.
const QUIET_MILLISECONDS: f64 = 150.0;

#[derive(Clone, Copy)]
pub struct OpenCheck {
    pub check: RwSignal<Check>,
    /// While `matching` runs, these are of the texts as they were.
    pub findings: Memo<Option<Arc<Findings>>>,
    pub problem: Signal<Option<String>>,
    pub matching: Job,
    rereading: Job,
    all_templates: AllTemplates,
    stored_records: StoredRecords,
    notices: Notices,
}

pub async fn read(stored_records: StoredRecords, id: &str) -> Result<Option<Check>, String> {
    let header = stored_records.read(&check_records::headers(id)).await;
    let rest = stored_records.read(&check_records::prefix(id)).await;
    // Without storage, a check that waits in memory is there whole.
    match (Check::read(id, &[header.records, rest.records].concat())?, header.failure.or(rest.failure)) {
        (None, Some(failure)) => Err(failure.to_string()),
        (check, _) => Ok(check),
    }
}

impl OpenCheck {
    pub fn new(first: Check) -> Self {
        let check = RwSignal::new(first);
        let last_match = RwSignal::new(None::<Result<Arc<MatchedTexts>, String>>);
        let matching = Job::new();
        let texts = Memo::new(move |_| {
            check.with(|check| {
                let reading = (check.answer.clone(), check.brought_back.clone());
                (check.template.clone(), check.discussion.clone(), check.memory.clone(), reading)
            })
        });
        Effect::new(move || {
            // A memo follows nothing until it has been read.
            drop(texts.read());
            matching.start(async move |pace| {
                clock::sleep(QUIET_MILLISECONDS).await;
                last_match.set(Some(MatchedTexts::of(&check.get_untracked(), pace).await.map(Arc::new)));
            });
        });
        let corrections =
            Memo::new(move |_| check.with(|check| (check.marks.clone(), check.omissions.clone(), check.layout)));
        let find = move |_: Option<&_>| {
            drop(corrections.read());
            let matched =
                last_match.get()?.ok().filter(|matched| matched.has_memory() || !matched.log.entries.is_empty())?;
            Some(Arc::new(Findings::of(matched, &check.read_untracked())))
        };
        let open = Self {
            check,
            findings: Memo::new_with_compare(find, |_, _| true),
            problem: Signal::derive(move || last_match.get()?.err()),
            matching,
            rereading: Job::new(),
            all_templates: expect_context(),
            stored_records: expect_context(),
            notices: expect_context(),
        };
        open.follow_others();
        open.publish();
        open
    }

    pub fn send(self, event: CheckEvent) {
        // What is being read is older than this.
        self.rereading.cancel();
        let changes = self.check.write().apply(event, &self.all_templates.saved_templates.read_untracked());
        self.stored_records.save(changes);
    }

    pub fn rule(self, fact: usize, message: Option<usize>, quote: &str, states_it: bool) {
        let Some(findings) = self.findings.get_untracked() else { return };
        self.send(CheckEvent::Mark(vec![findings.matched.mark(fact, message, quote, states_it)]));
    }

    pub fn start_another(self) {
        self.notices.inform(t!("check.kept"));
        self.leave();
    }

    /// Opens a blank check of the same template.
    pub fn leave(self) {
        let template = self.check.read_untracked().template.clone();
        self.rereading.cancel();
        self.check.set(Check::new(template, &self.all_templates.saved_templates.read_untracked(), clock::stamp()));
    }

    /// Begins another check, for a text that is to take another's place. A new memory is of the same discussion.
    pub fn branch(self, replacing: &CheckEvent) {
        let carried = self.check.read_untracked().carried_past(replacing);
        self.start_another();
        for event in carried {
            self.send(event);
        }
    }

    /// The user's own text is never written over.
    pub fn fill_in_example(self) {
        if !self.check.read_untracked().is_blank() {
            self.start_another();
        }
        let template = self.check.read_untracked().template.clone();
        for event in check::example(&template) {
            self.send(event);
        }
    }

    /// Takes up edits to the template, and another tab's changes to the check.
    fn follow_others(self) {
        Effect::new(move || {
            let saved_templates = self.all_templates.saved_templates.read();
            let event = self.check.read_untracked().behind(&saved_templates);
            if let Some(event) = event {
                self.send(event);
            }
        });
        let reread = move || {
            let id = self.check.read_untracked().id.clone();
            self.rereading.start(async move |_| match read(self.stored_records, &id).await {
                Ok(Some(stored)) if stored != *self.check.read_untracked() => self.check.set(stored),
                Ok(None) => self.check.write().forget_storage(),
                _ => {}
            });
        };
        Effect::watch(move || self.stored_records.changed_elsewhere.track(), move |(), _, _| reread(), false);
    }

    /// The link names the template too, so that it is of some use in another browser.
    fn publish(self) {
        let navigation = expect_context::<Navigation>();
        let named =
            Memo::new(move |_| self.check.with(|check| (check.template.clone(), check.id.clone(), check.is_stored())));
        Effect::new(move |before: Option<String>| {
            let (template, id, is_stored) = named.get();
            let link = Fragment::new(View::Transcript);
            let link = if is_stored { link.with(KEY, &id) } else { link };
            let source = untrack(|| self.all_templates.source(&template));
            let entry =
                if before.is_some_and(|before| before != id) { HistoryWrite::Push } else { HistoryWrite::Replace };
            navigation.publish(Ok(source.map_or_else(|_| link.clone(), |source| source.add_to(link.clone()))), entry);
            id
        });
    }
}
