//! Whatever might give the answer away stays out of the exercise until the teacher releases it.

use engine::{Holders, choices};
use llm::reading::names::stemmed;

use super::{
    asides::asides,
    draft::Draft,
    place::{has_teachers_label, speaks_of_answer, speaks_of_class, speaks_of_plot},
};
use crate::{
    classes::exercises::{exercise::Exercise, exercise_file},
    shared::files::Problems,
    t,
};

/// So short a line that speaks of the answer needs no name to give it away.
const LONGEST_MARK_WORDS: usize = 3;

choices! {
    /// Why a text is held back.
    Suspicion in "held" {
        NamesAnswer = "names-answer",
        TeachersNote = "teachers-note",
        Aside = "aside",
        NoFacts = "no-facts",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldText {
    /// A release goes by this, so an edited text is judged afresh.
    pub text: String,
    pub suspicion: Suspicion,
    pub is_released: bool,
}

/// A draft as students may have it, and what was in doubt.
struct Screened {
    draft: Draft,
    held: Vec<HeldText>,
}

impl Draft {
    /// An exercise that is in use, to be edited. The teacher has already let all of it through.
    pub fn of(exercise: &Exercise) -> Self {
        let mut draft = Self::read(&exercise_file::write(exercise));
        // A role that is released may have a briefing in doubt.
        while let Some(held) = draft.held_back().into_iter().find(|held| !held.is_released) {
            draft.released.insert(held.text);
        }
        draft
    }

    /// Released or not. There are none until the answer is known.
    pub fn held_back(&self) -> Vec<HeldText> {
        Screened::of(self).held
    }

    /// The exercise, without what is held back.
    pub fn finish(&self) -> Result<Exercise, Problems> {
        let screened = Screened::of(self).draft;
        if self.questions().is_empty() && !screened.questions().is_empty() {
            return Err(vec![t!("held.too-much")]);
        }
        screened.whole()
    }
}

impl Screened {
    fn of(draft: &Draft) -> Self {
        let mut own = Self { draft: draft.clone(), held: Vec::new() };
        let Some(names) = OptionWords::of(draft) else { return own };
        own.draft.title = own.kept_lines(&draft.title, &names);
        own.draft.story = own.kept_lines(&draft.story, &names);
        own.draft.task = own.kept_lines(&draft.task, &names);
        for (position, fact) in draft.facts.iter().enumerate().rev() {
            let text = own.without_asides(&fact.text);
            // An aside that is released is not asked about again as part of its fact.
            let bare = asides(&text).fold(text.clone(), |bare, aside| bare.replace(aside, ""));
            if !text.is_empty() && own.keeps(&text, names.in_any_text(&bare)) {
                own.draft.facts[position].text = text;
            } else {
                own.draft.facts.remove(position);
            }
        }
        let idle: Vec<bool> = (0..draft.roles.len()).map(|role| !has_own_fact(&own.draft, role)).collect();
        for (position, role) in draft.roles.iter().enumerate().rev() {
            let text = [role.name.as_str(), &role.briefing].join("\n").trim().to_owned();
            if own.keeps(&text, (idle[position] && !text.is_empty()).then_some(Suspicion::NoFacts)) {
                own.draft.roles[position].name = own.kept_lines(&role.name, &names);
                own.draft.roles[position].briefing = own.kept_lines(&role.briefing, &names);
            } else {
                own.draft.remove_role(position);
            }
        }
        own.unmark_answer();
        own
    }

    /// "Boris (best)" or "Boris*", where no other option has such an ending.
    fn unmark_answer(&mut self) {
        let unmarked = |name: &str| {
            name.split(['(', '['])
                .next()
                .unwrap_or(name)
                .trim_matches(|mark: char| mark.is_whitespace() || "*✓✔✅←".contains(mark))
                .to_owned()
        };
        let mut options = self.draft.options.clone();
        let marked: Vec<usize> =
            (0..options.len()).filter(|&option| unmarked(&options[option]) != options[option]).collect();
        if let [only] = marked[..]
            && Some(only) == self.draft.option(&self.draft.correct)
            && !self.keeps(&options[only], Some(Suspicion::NamesAnswer))
        {
            options[only] = unmarked(&options[only]);
            self.draft.set_options(options);
        }
    }

    /// A whole line goes, since its other sentences may explain the one that names the answer.
    fn kept_lines(&mut self, text: &str, names: &OptionWords) -> String {
        let kept = text.split('\n').filter(|line| self.keeps(line, names.outside_facts(line)));
        let kept = kept.collect::<Vec<_>>().join("\n");
        self.without_asides(&kept)
    }

    /// An author's remark to themselves is set apart by its marks, in any words.
    fn without_asides(&mut self, text: &str) -> String {
        let mut kept = text.to_owned();
        for aside in asides(text).filter(|aside| !self.keeps(aside, Some(Suspicion::Aside))) {
            kept = kept.replace(&[". ", aside, "."].concat(), ".");
            kept = kept.replace(&[" ", aside].concat(), "").replace(aside, "");
        }
        if kept == text { kept } else { kept.trim().to_owned() }
    }

    fn keeps(&mut self, text: &str, suspicion: Option<Suspicion>) -> bool {
        let Some(suspicion) = suspicion else { return true };
        let is_released = self.draft.released.contains(text);
        if self.held.iter().all(|held| held.text != text) {
            self.held.push(HeldText { text: text.to_owned(), suspicion, is_released });
        }
        is_released
    }
}

fn has_own_fact(draft: &Draft, role: usize) -> bool {
    let is_shared = |held: Holders| (0..draft.roles.len()).all(|other| held.agents().any(|own| own == other));
    let mut holders = draft.facts.iter().filter_map(|fact| fact.holders);
    holders.any(|held| held.agents().any(|own| own == role) && !is_shared(held))
}

/// For each option, the words that tell it from the others: "Boris" is enough for Boris Petrov.
struct OptionWords {
    answer: Vec<String>,
    others: Vec<Vec<String>>,
    in_several: Vec<String>,
}

impl OptionWords {
    fn of(draft: &Draft) -> Option<Self> {
        let answer = draft.option(&draft.correct)?;
        let all: Vec<Vec<String>> = draft.options.iter().map(|option| words(option)).collect();
        let telling = |name: &Vec<String>| {
            let is_own =
                |word: &&String| *word != "the" && all.iter().filter(|other| other.contains(word)).count() == 1;
            Some(name.iter().filter(is_own).cloned().collect())
                .filter(|own| !Vec::is_empty(own))
                .unwrap_or(name.clone())
        };
        let mut others: Vec<Vec<String>> = all.iter().map(telling).collect();
        let in_several = all.concat().into_iter().filter(|word| !others.concat().contains(word)).collect();
        Some(Self { answer: others.remove(answer), others, in_several })
    }

    /// A fact names an option by its nature, so it takes more: "Answer: Boris", or "Boris is the correct choice."
    fn in_any_text(&self, text: &str) -> Option<Suspicion> {
        let value = words(text.rsplit(':').next().unwrap_or(text));
        let own = words(text);
        // "Solution" may be a word of every option's name.
        let besides_names: Vec<&str> =
            own.iter().filter(|word| !self.in_several.contains(word)).map(String::as_str).collect();
        let names_answer = mentions(&own, &self.answer) > 0;
        let may_be_about_answer = names_answer || own.len() <= LONGEST_MARK_WORDS;
        let gives_answer = may_be_about_answer && speaks_of_answer(&besides_names.join(" "));
        if gives_answer || has_teachers_label(text) || speaks_of_plot(text) || (names_answer && speaks_of_class(text)) {
            Some(Suspicion::TeachersNote)
        } else {
            (!value.is_empty() && value.iter().all(|word| self.answer.contains(word))).then_some(Suspicion::NamesAnswer)
        }
    }

    /// A sentence that names the answer more often than some other option singles it out.
    fn outside_facts(&self, line: &str) -> Option<Suspicion> {
        let singles_out = |sentence: &str| {
            let words = words(sentence);
            self.others.iter().any(|other| mentions(&words, other) < mentions(&words, &self.answer))
        };
        let mut sentences = line.split(['!', '?']).flat_map(|part| part.split(". "));
        sentences.any(singles_out).then_some(Suspicion::NamesAnswer).or_else(|| self.in_any_text(line))
    }
}

/// A single letter keeps its case, so that "a" is not option A.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| if word.chars().count() == 1 { word.to_owned() } else { stemmed(word) }).collect()
}

fn mentions(words: &[String], name: &[String]) -> usize {
    name.iter().map(|own| words.iter().filter(|word| *word == own).count()).max().unwrap_or(0)
}
