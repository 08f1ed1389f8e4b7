//! Which grade of matching some figures rest on, in words.

use engine::{Choice, signed};
use study::{Grade, Outcome};

use crate::{
    shared::{
        report::Block,
        text::{Named, list, number::grouped},
    },
    t,
};

/// None if no memory among these is free text.
pub(crate) fn note<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<Block> {
    let grades: Vec<Grade> = outcomes.filter_map(Outcome::grade).collect();
    let part = |grade: &Grade| {
        let count = grades.iter().filter(|own| *own == grade).count();
        (count > 0).then(|| t!("report.grade-count", grade = grade.name(), count = grouped(count)))
    };
    let parts: Vec<String> = Grade::ALL.iter().filter_map(part).collect();
    let counts = t!("report.grades", parts = list(&parts));
    Some(match grades.iter().max()? {
        Grade::Estimated => Block::Warning([counts, t!("report.estimated")].join(" ")),
        Grade::Exact | Grade::Judged => Block::Note(counts),
    })
}

/// What to say beside one trial's margin, such as "estimated, −1 to +3". None unless its memory is free text.
pub fn grade_in_words(outcome: &Outcome) -> Option<String> {
    let grade = outcome.grade()?.name();
    Some(match outcome.margins() {
        Some([low, high]) if low != high => {
            t!("report.grade-range", grade = grade, low = signed(low), high = signed(high))
        }
        _ => grade,
    })
}
