//! What the app has to say: refusals, confirmations, and announcements for screen readers.

use std::sync::Arc;

use app::t;
use leptos::prelude::*;

use super::job::spawn;
use crate::browser::{clock, database::store_error, files, storage::Storage};

const MAX_SHOWN: usize = 3;
const INFORMATION_MILLISECONDS: f64 = 5000.0;

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
    pub offer: Option<Offer>,
}

#[derive(Clone)]
pub struct Offer {
    pub label: String,
    pub act: Arc<dyn Fn() + Send + Sync>,
}

#[derive(Clone, Copy)]
pub struct Notices {
    pub shown: RwSignal<Vec<Notice>>,
    pub announcement: RwSignal<String>,
    /// Text that the browser would not put on the clipboard.
    pub to_copy: RwSignal<Option<String>>,
    /// The ids of the open dialogs, topmost last.
    pub dialogs: RwSignal<Vec<String>>,
}

impl Notices {
    pub fn new() -> Self {
        Self {
            shown: RwSignal::default(),
            announcement: RwSignal::default(),
            to_copy: RwSignal::default(),
            dialogs: RwSignal::default(),
        }
    }

    /// For a refusal that belongs to no field. It stays until it is dismissed, or the user does something that works.
    pub fn refuse(self, text: String) {
        self.show(Notice { text, is_refusal: true, offer: None });
    }

    /// Shows a failure. Success needs no word.
    pub fn report(self, result: Result<(), String>) {
        if let Err(problem) = result {
            self.refuse(problem);
        }
    }

    pub fn refuse_all(self, problems: Vec<String>) {
        if !problems.is_empty() {
            self.refuse(problems.join(" "));
        }
    }

    /// Stores a setting, or removes it. A browser that will not store it is reported.
    pub fn save_setting(self, key: &str, value: Option<&str>) {
        if let (Err(cause), Some(_)) = (Storage::Lasting.set(key, value), value) {
            self.refuse(t!("storage.setting-lost", cause = store_error(cause)));
        }
    }

    pub fn inform(self, text: String) {
        self.show(Notice { text: text.clone(), is_refusal: false, offer: None });
        clock::after(INFORMATION_MILLISECONDS, move || self.dismiss(&text));
    }

    pub fn offer(self, text: String, label: String, act: impl Fn() + Send + Sync + 'static) {
        self.show(Notice { text, is_refusal: false, offer: Some(Offer { label, act: Arc::new(act) }) });
    }

    pub fn announce(self, text: String) {
        self.announcement.set(text);
    }

    /// Where the browser refuses, the text is shown for copying by hand.
    pub fn copy(self, text: String) {
        spawn(async move {
            if files::copy(&text).await { self.inform(t!("common.copied")) } else { self.to_copy.set(Some(text)) }
        });
    }

    pub fn dismiss(self, text: &str) {
        self.drop_where(&|notice| notice.text == text);
    }

    /// Drops the refusals and offers that belonged to what the user has moved on from.
    pub fn clear(self) {
        self.drop_where(&|notice| notice.is_refusal || notice.offer.is_some());
    }

    pub fn show(self, notice: Notice) {
        self.dismiss(&notice.text);
        let mut shown = self.shown.write();
        if shown.len() == MAX_SHOWN {
            shown.remove(0);
        }
        shown.push(notice);
    }

    fn drop_where(self, is_over: &dyn Fn(&Notice) -> bool) {
        if self.shown.read_untracked().iter().any(is_over) {
            self.shown.write().retain(|notice| !is_over(notice));
        }
    }
}
