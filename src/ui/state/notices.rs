//! What the app has to say: refusals, confirmations, and announcements for screen readers.

use crate::{browser::clock, ui::prelude::*};

const MAX_SHOWN: usize = 3;
const INFORMATION_MILLISECONDS: f64 = 4000.0;

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
    /// A button's label and what it does.
    pub offer: Option<(String, Getter<()>)>,
}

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

    /// It stays until it is dismissed or the user moves on.
    pub fn refuse(&self, text: String) {
        self.show(Notice { text, is_refusal: true, offer: None });
    }

    /// Shows a failure. Success needs no word.
    pub fn report(&self, result: Result<(), String>) {
        if let Err(problem) = result {
            self.refuse(problem);
        }
    }

    pub fn refuse_all(&self, problems: Vec<String>) {
        if !problems.is_empty() {
            self.refuse(problems.join(" "));
        }
    }

    pub fn inform(&'static self, text: String) {
        self.show(Notice { text: text.clone(), is_refusal: false, offer: None });
        clock::after(INFORMATION_MILLISECONDS, move || self.dismiss(&text));
    }

    pub fn offer(&self, text: String, label: String, act: impl Fn() + Send + Sync + 'static) {
        self.show(Notice { text, is_refusal: false, offer: Some((label, Arc::new(act))) });
    }

    pub fn announce(&self, text: String) {
        self.announcement.set(text);
    }

    pub fn dismiss(&self, text: &str) {
        self.shown.write().retain(|notice| notice.text != text);
    }

    /// Drops the refusals and offers that belonged to the page being left.
    pub fn clear(&self) {
        self.shown.write().retain(|notice| !notice.is_refusal && notice.offer.is_none());
    }

    fn show(&self, notice: Notice) {
        self.dismiss(&notice.text);
        let mut shown = self.shown.write();
        if shown.len() == MAX_SHOWN {
            shown.remove(0);
        }
        shown.push(notice);
    }
}
