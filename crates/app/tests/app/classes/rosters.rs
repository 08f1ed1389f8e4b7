//! Lists of names, as teachers paste them.

use app::{
    classes::roster::{self, RosterTable},
    shared::choosing::{Answer, names::NAMES},
};
use testing::json;

#[test]
fn rosters_give_their_names_with_no_correction_and_again_the_same() {
    for example in json("tests/fixtures/rosters.json").as_array().unwrap() {
        let pasted = example["paste"].as_str().unwrap();
        let names = RosterTable::of(pasted, &Answer::default())
            .map_or_else(|| roster::read(pasted), |table| table.roster)
            .names;
        assert_eq!(serde_json::json!(names), example["names"], "{}", example["kind"]);
        assert_eq!(RosterTable::of(&names.join("\n"), &Answer::default()), None);
        assert_eq!(roster::read(&names.join("\n")).names, names);
    }
    assert_eq!(roster::read("Name\nAnn\nBo").left_out, ["Name"]);
}

#[test]
fn a_table_shows_its_names_and_offers_its_other_columns() {
    let pasted = "Tutor\tStudent\nMs Ray\tAnn Lee\nMr Fox\tBo Ek\nMs Gil\t";
    let mut answer = Answer::default();
    answer.choose(NAMES, "1");
    let RosterTable { roster, question } = RosterTable::of(pasted, &answer).unwrap();
    assert_eq!(roster.names, ["Ann Lee", "Bo Ek"]);
    assert_eq!(roster.left_out, ["Tutor Student", "Ms Gil"]);
    assert!(question.preview.rows.iter().map(|row| &row[0].text).eq(&roster.names));
    assert!(question.menus[0].options.iter().map(|(_, name)| name).eq(["Student: Ann Lee", "Tutor: Ms Ray"]));
    answer.choose(NAMES, "0");
    assert_eq!(RosterTable::of(pasted, &answer).unwrap().roster.names[0], "Ms Ray");
}
