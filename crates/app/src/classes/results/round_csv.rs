//! A round's results as CSV: one row for each group, then any show of hands, and no names.

use engine::{Choice, Template};

use super::{hands::HandQuestion, tally::RoundTally, votes::Ballot};
use crate::{
    classes::groups::GroupCondition,
    shared::files::{Writer, fact_numbers},
};

const FIRST_COLUMNS: &str = "template,group,condition,students,decision,correct,\
    shared_mentioned,shared_total,private_mentioned,private_total,mentioned";

/// What has not come back is empty, and never zero.
pub fn write(template: &Template, round: usize, tally: &RoundTally) -> String {
    // Only a show of hands has decisions that are no one group's.
    let decision_columns = if tally.hands.is_empty() { &[][..] } else { &template.options };
    let mut csv = Writer::default();
    FIRST_COLUMNS.split(',').for_each(|column| _ = csv.text(column));
    for moment in ["before: ", "after: "] {
        template.options.iter().for_each(|option| _ = csv.text(&[moment, option].concat()));
    }
    csv.text("round");
    decision_columns.iter().for_each(|option| _ = csv.text(&["groups: ", option].concat()));
    csv.end_row();
    for (number, group) in tally.groups.iter().enumerate() {
        csv.text(&template.id).number(Some(number + 1)).text(group.condition.id()).number(Some(group.students));
        csv.text(group.decision.and_then(|option| template.options.get(option)).map_or("", String::as_str));
        csv.number(group.decision.map(|option| u8::from(option == template.correct)));
        let has_mentions = group.mentions.iter().any(Option::is_some);
        for of_shared in [true, false] {
            let [mentioned, asked] = group.mentioned(of_shared);
            let held = group.sharing.iter().filter(|&&sharing| sharing == Some(of_shared)).count();
            csv.number(has_mentions.then_some(mentioned)).number(Some(if has_mentions { asked } else { held }));
        }
        csv.number(Some(fact_numbers((0..group.mentions.len()).filter(|&fact| group.mentions[fact] == Some(true)))));
        for votes in [&group.votes.before, &group.votes.after] {
            (0..template.options.len()).for_each(|option| _ = csv.number(votes.get(option)));
        }
        csv.number(Some(round + 1));
        decision_columns.iter().for_each(|_| _ = csv.text(""));
        csv.end_row();
    }
    for &condition in GroupCondition::ALL {
        if tally.hands.keys().any(|question| question.condition == condition) {
            write_hands(&mut csv, template, round, tally, condition);
        }
    }
    ["\u{feff}", &csv.finish()].concat()
}

fn write_hands(csv: &mut Writer, template: &Template, round: usize, tally: &RoundTally, condition: GroupCondition) {
    let students: usize = tally.given(condition).map(|group| group.students).sum();
    csv.text(&template.id).text("all").text(condition.id()).number(Some(students));
    FIRST_COLUMNS.split(',').skip_while(|column| *column != "decision").for_each(|_| _ = csv.text(""));
    let counts = |csv: &mut Writer, ballot: Ballot| {
        let hands = tally.hands.get(&HandQuestion { ballot, condition });
        (0..template.options.len()).for_each(|option| _ = csv.number(hands.and_then(|hands| hands.get(option))));
    };
    counts(csv, Ballot::FirstVote);
    counts(csv, Ballot::SecondVote);
    csv.number(Some(round + 1));
    counts(csv, Ballot::Decision);
    csv.end_row();
}
