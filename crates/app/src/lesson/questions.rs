//! Everything that the lesson asks a learner to choose or predict. Its words are in `public/lessons/`.

use engine::Choice;

use super::{
    course::Chapter,
    figures::Figures,
    meeting::{self, CORRECT},
    steps::{STEPS, Task},
};
use crate::{
    classes::Remedy,
    shared::text::{Named, member},
};

/// Frozen: a receipt holds its answers in this order.
pub const IDS: [&str; 9] =
    ["meeting", "remedies", "alone", "owners", "relevance", "balance", "quiz-1", "quiz-2", "quiz-3"];
pub const QUIZ: [(&str, usize); 3] = [("quiz-1", 1), ("quiz-2", 2), ("quiz-3", 0)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonQuestion {
    pub id: &'static str,
    pub chapter: Chapter,
    /// It makes sense away from its page.
    pub summary: String,
    pub answers: Vec<String>,
    pub right: usize,
}

pub fn meeting_options() -> Vec<String> {
    (1..=2).map(|number| member("lesson.meeting", &format!("option-{number}"))).collect()
}

/// `options` and `correct` are those of chapter two's task.
pub fn all(figures: &Figures, options: &[String], correct: usize) -> Vec<LessonQuestion> {
    let question = |id: &'static str| {
        let written = || ["first", "second", "third"].map(|part| figures.message(id, part)).into();
        let step = STEPS.iter().find(|step| step.id == id).map(|step| &step.task);
        let (chapter, answers, right) = match (id, step, QUIZ.iter().find(|(own, _)| *own == id)) {
            (_, _, Some(&(_, right))) => (Chapter::Ending, written(), right),
            (_, Some(&Task::Predict { right, .. }), _) => (Chapter::Agents, written(), right),
            (_, Some(_), _) => (Chapter::Agents, options.to_vec(), correct),
            ("meeting", ..) => (Chapter::Meeting, meeting_options(), CORRECT),
            _ => (Chapter::Meeting, Remedy::ALL.iter().map(|remedy| remedy.name()).collect(), best_remedy()),
        };
        LessonQuestion { id, chapter, summary: figures.message(id, "summary"), answers, right }
    };
    IDS.map(question).into()
}

fn best_remedy() -> usize {
    let shares = Remedy::ALL.iter().map(|&remedy| meeting::average(Some(remedy)).right).enumerate();
    shares.max_by(|left, right| left.1.total_cmp(&right.1)).map_or(0, |(remedy, _)| remedy)
}
