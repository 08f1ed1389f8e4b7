//! The lesson's words and figures, the open page, and the learner's progress.

use std::sync::Arc;

use app::{
    lesson::{
        Course, Figures, PUZZLES, Page, Puzzle,
        progress::{Progress, SETTING},
        questions::{self, LessonQuestion},
    },
    shared::text,
    t,
};
use engine::{Pace, Template};
use leptos::prelude::*;

use crate::{
    browser::{fetch, storage::Storage},
    shared::{Drafts, Navigation, Notices},
};

/// The drafts that hold the two meetings as far as they have been played.
pub const PLAYTHROUGHS: [&str; 2] = ["learn/meeting", "learn/remedy"];
const COPY: &str = "learn/progress";

#[derive(Clone)]
pub struct LessonMaterial {
    pub template: Arc<Template>,
    pub figures: Figures,
    pub questions: Vec<LessonQuestion>,
}

impl LessonMaterial {
    pub async fn load(template: Arc<Template>, pace: &dyn Pace) -> Option<Self> {
        const SENTINEL: &str = "lesson.alone.title";
        if text::plain(SENTINEL) == SENTINEL {
            text::extend(fetch::own_file(&format!("lessons/{}.txt", text::language().code)).await?.leak());
        }
        let figures = Figures::of(&template, pace).await?;
        Some(Self { questions: questions::all(&figures, &template.options, template.correct), figures, template })
    }
}

#[derive(Clone, Copy)]
pub struct OpenLesson {
    pub material: StoredValue<LessonMaterial>,
    pub course: StoredValue<Course>,
    pub page: Page,
    pub progress: Memo<Progress>,
    /// The tab's own copy, which serves where the browser will not store the setting.
    copy: RwSignal<String>,
    navigation: Navigation,
    drafts: Drafts,
    notices: Notices,
}

impl OpenLesson {
    pub fn new(material: LessonMaterial, course: Course, page: Option<Page>) -> Self {
        let drafts = expect_context::<Drafts>();
        let copy = RwSignal::from(drafts.text(COPY));
        copy.set(Progress::latest(Storage::Lasting.get(SETTING), copy.get_untracked()).0);
        Self {
            material: StoredValue::new(material),
            page: page.unwrap_or_else(|| Progress(copy.get_untracked()).next_page(&course)),
            course: StoredValue::new(course),
            progress: Memo::new(move |_| Progress(copy.get())),
            copy,
            navigation: expect_context(),
            drafts,
            notices: expect_context(),
        }
    }

    /// One of the open page's texts.
    pub fn text(self, part: &str) -> String {
        self.text_of(self.page.id(), part)
    }

    pub fn text_of(self, id: &str, part: &str) -> String {
        self.material.read_value().figures.message(id, part)
    }

    pub fn paragraphs(self, part: &str) -> impl IntoView + use<> {
        self.text(part).split(" // ").map(|paragraph| view! { <p>{paragraph.to_owned()}</p> }).collect_view()
    }

    pub fn list_items(self, id: &str, part: &str) -> impl IntoView + use<> {
        self.text_of(id, part).split(" // ").map(|item| view! { <li>{item.to_owned()}</li> }).collect_view()
    }

    pub fn question(self, id: &str) -> Option<LessonQuestion> {
        self.material.read_value().questions.iter().find(|question| question.id == id).cloned()
    }

    /// Each translation of the task deals its facts differently, so each has its own.
    pub fn attempt_at(self, puzzle: &Puzzle) -> ArcRwSignal<String> {
        self.drafts.text(&["learn", puzzle.id, &self.material.read_value().template.id].join("/"))
    }

    pub fn address(self, page: Page) -> String {
        self.navigation.in_language(self.course.read_value().link(Some(page))).to_string()
    }

    /// It starts from what is stored, since another tab may have gone on meanwhile.
    pub fn note(self, change: impl FnOnce(&mut Progress)) {
        let mut progress = Progress::latest(Storage::Lasting.get(SETTING), self.copy.get_untracked());
        change(&mut progress);
        self.notices.save_setting(SETTING, Some(&progress.0));
        self.copy.set(progress.0);
    }

    /// Clears the way for another learner, with an offer to undo that.
    pub fn forget(self) {
        let before = self.progress.get_untracked();
        self.note(|progress| *progress = Progress::default());
        for name in PLAYTHROUGHS {
            self.drafts.text(name).set(String::new());
        }
        for puzzle in &PUZZLES {
            self.attempt_at(puzzle).set(String::new());
        }
        let (notices, copy) = (self.notices, self.drafts.text(COPY));
        // The offer outlasts this page, and so uses nothing of it.
        self.notices.offer(t!("learn.forgotten"), t!("common.undo"), move || {
            notices.save_setting(SETTING, Some(&before.0));
            copy.set(before.0.clone());
        });
    }

    pub fn finish_when(self, is_done: Memo<bool>) {
        Effect::new(move || {
            if is_done.get() {
                self.finish();
            }
        });
    }

    pub fn finish(self) {
        self.note(|progress| progress.finish(self.page));
    }
}
