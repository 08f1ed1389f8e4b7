//! Homework's receipts. They are codes with a checksum and no signature, so they can be forged.

use engine::{Choice, Role, same_name};
use llm::shorten::excerpt;

use super::{
    course::{Chapter, Course, Page},
    progress::Progress,
    questions::{IDS, LessonQuestion},
    senders,
};
use crate::{
    shared::{
        choosing::{Answer, Question},
        code::{self, Bits},
        files::Writer,
        report::{Bar, Slide, Table},
    },
    t,
};

const PREFIX: &str = "HW";
pub const LEARNER_BITS: usize = 24;
const ANSWER_BITS: usize = 2;
const QUESTIONS_ON_A_SLIDE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub learner: usize,
    pub course: Course,
    pub finished: Vec<Page>,
    /// One for each of [`IDS`].
    pub answers: Vec<Option<usize>>,
}

/// Frozen, since a receipt has a bit for each. Reaching the ending is no work.
fn counted_pages() -> impl Iterator<Item = Page> {
    Page::all().filter(|&page| page != Page::Ending)
}

impl Receipt {
    pub fn of(progress: &Progress, course: &Course) -> Option<Self> {
        Some(Self {
            learner: progress.learner()?,
            course: Course {
                homework: Some(Course::OPTIONAL.into_iter().filter(|&chapter| course.has(chapter)).collect()),
            },
            finished: counted_pages().filter(|&page| progress.is_finished(page)).collect(),
            answers: IDS.map(|id| progress.answer(id).filter(|answer| answer + 1 < 1 << ANSWER_BITS)).into(),
        })
    }

    pub fn code(&self) -> String {
        let mut bits = Bits::default();
        bits.put(self.learner, LEARNER_BITS);
        for chapter in Course::OPTIONAL {
            bits.put(self.course.has(chapter).into(), 1);
        }
        for page in counted_pages() {
            bits.put(self.finished.contains(&page).into(), 1);
        }
        for answer in &self.answers {
            bits.put(answer.map_or(0, |answer| answer + 1), ANSWER_BITS);
        }
        code::write(PREFIX, bits)
    }

    fn read(mut bits: Bits) -> Self {
        Self {
            learner: bits.take(LEARNER_BITS),
            course: Course { homework: Some(Course::OPTIONAL.into_iter().filter(|_| bits.take(1) == 1).collect()) },
            finished: counted_pages().filter(|_| bits.take(1) == 1).collect(),
            answers: IDS.map(|_| bits.take(ANSWER_BITS).checked_sub(1)).into(),
        }
    }

    /// The pages that were set and are not finished.
    pub fn owed(&self) -> Vec<Page> {
        counted_pages().filter(|page| self.course.has(page.chapter()) && !self.finished.contains(page)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandedIn {
    /// The sender's, or empty if the text has none.
    pub name: String,
    pub receipt: Receipt,
}

/// The receipts in a pasted text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastedReceipts {
    /// It shows the names that were read, and where else they may be.
    pub question: Question,
    /// Of one student's, the fullest.
    pub receipts: Vec<HandedIn>,
    /// Each names a code, and why it is not counted.
    pub refusals: Vec<String>,
    /// About receipts that are counted.
    pub warnings: Vec<String>,
}

impl PastedReceipts {
    pub fn of(text: &str, answer: &Answer) -> Self {
        let mut pasted = Self::default();
        let found = code::find(PREFIX, text);
        let (menu, names) = senders::choose(text, &found, answer);
        for (found, name) in found.into_iter().zip(names.into_iter().chain(std::iter::repeat(String::new()))) {
            let code = excerpt(&found.text, 40);
            match found.bits.map(Receipt::read) {
                Some(receipt) => pasted.add(name, receipt),
                None if name.is_empty() => pasted.refusals.push(t!("codes.mistyped", code = code)),
                None => pasted.refusals.push(format!("{name}: {}", t!("codes.mistyped", code = code))),
            }
        }
        let nameless = pasted.receipts.iter().filter(|entry| entry.name.is_empty()).count();
        if nameless > 0 {
            pasted.warnings.push(t!("homework.nameless", count = nameless));
        }
        let mut preview = Table::new(
            t!("names.count", count = pasted.receipts.len()),
            vec![t!("names.name"), t!("homework.pages-left")],
        );
        for HandedIn { name, receipt } in &pasted.receipts {
            preview.add(vec![name.clone(), receipt.owed().len().to_string()]);
        }
        let menus = Vec::from_iter((menu.options.len() > 1).then_some(menu));
        Self { question: Question { prompt: t!("homework.names"), menus, preview, ..Question::default() }, ..pasted }
    }

    fn add(&mut self, name: String, receipt: Receipt) {
        let is_same_browser = |entry: &HandedIn| entry.receipt.learner == receipt.learner;
        let is_same_student = |entry: &HandedIn| {
            is_same_browser(entry) && (name.is_empty() || entry.name.is_empty() || same_name(&entry.name, &name))
        };
        match self.receipts.iter_mut().find(|entry| is_same_student(entry)) {
            Some(HandedIn { name: known, receipt: kept }) => {
                if known.is_empty() {
                    *known = name;
                }
                if receipt.finished.len() >= kept.finished.len() {
                    *kept = receipt;
                }
            }
            None => {
                if let Some(first) = self.receipts.iter().find(|entry| is_same_browser(entry)) {
                    self.warnings.push(t!("homework.same-browser", name = name, first = first.name));
                }
                self.receipts.push(HandedIn { name, receipt });
            }
        }
    }

    pub fn csv(&self, questions: &[LessonQuestion]) -> String {
        let mut csv = Writer::default();
        for column in ["name", "receipt", "chapters_set", "complete"] {
            csv.text(column);
        }
        for chapter in Chapter::ALL {
            csv.text(&[chapter.id(), "_pages_done"].concat());
        }
        for id in IDS {
            csv.text(id).text(&[id, "_right"].concat());
        }
        csv.end_row();
        for HandedIn { name, receipt } in &self.receipts {
            let set: Vec<&str> = Chapter::ALL
                .iter()
                .filter(|&&chapter| receipt.course.has(chapter))
                .map(|chapter| chapter.id())
                .collect();
            csv.text(name).text(&receipt.code()).text(&set.join(" ")).number(Some(u8::from(receipt.owed().is_empty())));
            for &chapter in Chapter::ALL {
                csv.number(Some(receipt.finished.iter().filter(|page| page.chapter() == chapter).count()));
            }
            for (question, answer) in questions.iter().zip(&receipt.answers) {
                csv.text(answer.and_then(|answer| question.answers.get(answer)).map_or("", String::as_str));
                csv.number(answer.map(|answer| u8::from(answer == question.right)));
            }
            csv.end_row();
        }
        ["\u{feff}", &csv.finish()].concat()
    }

    /// What the class answered. Questions that nobody reached are left out.
    pub fn slides(&self, questions: &[LessonQuestion]) -> Vec<Slide> {
        let panel = |(position, question): (usize, &LessonQuestion)| {
            let given: Vec<usize> = self.receipts.iter().filter_map(|entry| entry.receipt.answers[position]).collect();
            let bar = |(answer, label): (usize, &String)| {
                let count = [given.iter().filter(|&&other| other == answer).count(), given.len()];
                if answer == question.right {
                    Bar::counted(["✓ ", label].concat(), count, Role::Support)
                } else {
                    Bar::counted(label.clone(), count, Role::Irrelevant)
                }
            };
            (!given.is_empty())
                .then(|| (question.summary.clone(), question.answers.iter().enumerate().map(bar).collect()))
        };
        let panels: Vec<_> = questions.iter().enumerate().filter_map(panel).collect();
        let slide = |panels: &[_]| Slide::of_bars(t!("homework.slide"), panels.to_vec(), t!("homework.slide-note"));
        panels.chunks(QUESTIONS_ON_A_SLIDE).map(slide).collect()
    }
}
