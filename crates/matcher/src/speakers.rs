//! Whether some words are a speaker's name. "Ann:" and "Myth:" have one shape, so a name needs a sign of being one.

use crate::{
    lexicon::{self, WordKind, is_among},
    words::Word,
};

const LONGEST_NAME: usize = 5;
/// In JSON, these keys have a name for their value.
const NAME_KEYS: &str = "name speaker role author sender from agent id source";
const SPEECH_VERBS: &str = "said says added noted wrote reported сказал сказала";
const TITLES: &str = "dr mr mrs ms prof";
const ROLES: &str = "agent bot expert analyst manager engineer reviewer researcher planner critic writer coder developer \
    tester architect advisor adviser specialist officer director lead chair moderator coordinator supervisor auditor \
    scientist designer lawyer doctor nurse buyer teacher student human ai ceo cfo cto \
    эксперт аналитик менеджер инженер врач юрист";
const GIVEN_NAMES: &str = "adam ahmed aisha alex ali alice amy ana ann anna anne ben bo bob carl carla carlos carol \
    charlie chen chris claire cy dan dana daniel dave david di diana elena emily emma eve fatima frank george grace \
    hannah heidi helen ivan jack james jane jim joe john jordan jose julia kate kim laura lee leo li liam lily linda \
    lisa lucy maria marie mary max maya mei mia michael mike nina noah olga olivia omar paul peter priya rachel raj \
    ravi robert sam sara sarah sofia sophie steve sue susan taylor thomas tim tom wei yuki zoe \
    алексей анна аня борис вера дмитрий елена иван мария маша ольга павел петр сергей";

/// `others` are the positions of the phrase's words that are not joining words, and `before` is the word before it.
pub(crate) fn is_speaker(phrase: &[Word], others: &[usize], before: Option<&Word>) -> bool {
    let (Some(&first), Some(&last)) = (others.first(), others.last()) else { return false };
    let name = &phrase[first..=last];
    let is_plain = |word: &Word| matches!(lexicon::kind(&word.text), None | Some(WordKind::Common));
    let is_value = before.is_some_and(|key| key.is_before_colon && is_among(NAME_KEYS, &key.text));
    if is_value {
        return others.len() <= LONGEST_NAME && others.iter().all(|&position| is_plain(&phrase[position]));
    }
    let next = phrase.get(last + 1).map_or("", |word| &word.text);
    let has_role = is_among(ROLES, &phrase[last].text) || next == "agent";
    let has_title = is_among(TITLES, &name[0].text) || before.is_some_and(|word| is_among(TITLES, &word.text));
    let is_person = has_title || is_among(GIVEN_NAMES, &name[0].text) || is_among(SPEECH_VERBS, next);
    let is_lone_name = name.len() == 1 && is_among(GIVEN_NAMES, &name[0].text);
    let is_proper = is_lone_name || name.iter().all(|word| word.is_capitalised);
    name.len() <= LONGEST_NAME && name.iter().all(is_plain) && (has_role || (is_person && is_proper))
}
