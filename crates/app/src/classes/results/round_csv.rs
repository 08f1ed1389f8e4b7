//! A round's results as CSV: one row for each group, and no names.

use engine::{Choice, Template};

use super::summary::GroupResult;
use crate::shared::files::{Writer, fact_numbers};

const FIRST_COLUMNS: &str = "template,group,condition,students,decision,correct,\
    shared_mentioned,shared_total,private_mentioned,private_total,mentioned";

/// What has not come back is empty, and never zero.
pub fn write(template: &Template, round: usize, results: &[GroupResult]) -> String {
    let mut csv = Writer::default();
    FIRST_COLUMNS.split(',').for_each(|column| _ = csv.text(column));
    for moment in ["before: ", "after: "] {
        template.options.iter().for_each(|option| _ = csv.text(&[moment, option].concat()));
    }
    csv.text("round").end_row();
    for (number, group) in results.iter().enumerate() {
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
        csv.number(Some(round + 1)).end_row();
    }
    ["\u{feff}", &csv.finish()].concat()
}
