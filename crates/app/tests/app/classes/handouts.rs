//! Teachers' files become the right sheets in a few presses.

use std::io::{Cursor, Write};

use app::{
    classes::{
        Exercise, Seating,
        drafts::{ExerciseImport, ImportStep, Lean},
    },
    shared::files::Content,
};
use testing::{content, read};

/// One correction: a choice in a menu, or a field that is filled in.
#[derive(Clone, Copy)]
enum Press {
    /// The label of a part's menu, and the name of a place in it.
    Place(&'static str, &'static str),
    Task,
    Options(&'static str),
    Answer(&'static str),
}

const MOST_PRESSES: usize = 5;
const TASK: &str = "Which candidate should be hired?";
const THREE: Press = Press::Options("Anna Boris Carla");
const BORIS: Press = Press::Answer("Boris");
const STORY: &str = "You are the hiring committee at Greenfield Foods. Three finalists remain: Anna, Boris and Carla.";
const SHARED: [&str; 5] = [
    "Anna has ten years of retail experience.",
    "Anna interviewed very well.",
    "Anna speaks three languages.",
    "Boris was nervous in the interview.",
    "Carla asked for a high salary.",
];
const OWN: [(&str, [&str; 2]); 3] = [
    ("Finance Director", ["Boris cut costs by 12% at his last store.", "Anna overspent her budget two years running."]),
    (
        "HR Manager",
        ["Boris has the lowest staff turnover in his region.", "Anna has had two formal complaints from staff."],
    ),
    ("Regional Manager", ["Boris turned round a failing store.", "Carla knows the local area."]),
];

/// Each role's name, and the facts on its sheet after the option that they stand under.
type Sheets = Vec<(String, Vec<String>)>;

fn fixture(name: &str) -> String {
    read(&format!("tests/fixtures/exercises/{name}"))
}

fn place(import: &mut ExerciseImport, label: &str, place: &str) {
    let menus = import.reading().unwrap().question.unwrap().menus;
    let menu = menus.iter().find(|menu| menu.label == label).unwrap_or_else(|| panic!("no {label} in {menus:?}"));
    let (id, _) =
        menu.options.iter().find(|(_, name)| name == place).unwrap_or_else(|| panic!("no {place} in {menu:?}"));
    import.answer.choose(&menu.id, id);
}

fn corrected(file: &[u8], presses: &[Press]) -> Exercise {
    assert!(presses.len() <= MOST_PRESSES);
    let mut import = ExerciseImport::begin(&content(file)).unwrap();
    for press in presses {
        if let Press::Place(label, name) = press {
            place(&mut import, label, name);
        }
    }
    import.confirm().unwrap();
    let draft = &mut import.draft;
    for press in presses {
        match press {
            Press::Place(..) => {}
            Press::Task => draft.task = TASK.into(),
            Press::Options(names) => draft.set_options(names.split(' ').map(str::to_owned).collect()),
            Press::Answer(name) => draft.correct = (*name).into(),
        }
    }
    draft.finish().unwrap_or_else(|problems| panic!("{problems:?} {:?} {draft:#?}", draft.questions()))
}

fn sheets(exercise: &Exercise) -> Sheets {
    let roles = exercise.roles.len();
    let round = Seating::new(exercise.clone().into(), 2 * roles, 1).rounds.remove(0);
    let sheet = |seat| {
        let sheet = round.handout().for_seat(round.setups[0], seat);
        assert_eq!(sheet.roles[0].briefing, "");
        let mut facts = Vec::from_iter(
            sheet.clues.iter().map(|clue| format!("{}: {}", sheet.options[clue.option.unwrap()], clue.text)),
        );
        facts.sort();
        (sheet.roles[0].name.clone(), facts)
    };
    (0..roles).map(sheet).collect()
}

/// `more` is a fact of the first two roles.
fn store_sheets(more: Option<&'static str>) -> Sheets {
    let sheet = |(role, (name, own)): (usize, (&str, [&'static str; 2]))| {
        let facts = SHARED.into_iter().chain(own).chain(more.filter(|_| role < 2));
        let mut facts = Vec::from_iter(facts.map(|fact| format!("{}: {fact}", fact.split(' ').next().unwrap())));
        facts.sort();
        (name.to_owned(), facts)
    };
    OWN.into_iter().enumerate().map(sheet).collect()
}

#[test]
fn each_form_of_one_exercise_gives_its_sheets_in_at_most_five_presses() {
    let roles = [
        Press::Place("Finance Director", "Role: Finance Director"),
        Press::Place("HR Manager", "Role: HR Manager"),
        Press::Place("Regional Manager", "Role: Regional Manager"),
    ];
    let short_story = "You are the hiring committee at Greenfield Foods.";
    let forms: [(&str, &[Press], &str); 8] = [
        ("answer-then-explanation.txt", &[THREE, BORIS], STORY),
        ("answer-under-title.txt", &[Press::Place("Text with no heading", "The story"), THREE, BORIS], short_story),
        ("background-heading.txt", &[Press::Place("Background", "Everyone"), THREE, BORIS], STORY),
        ("instructor-only.txt", &[THREE, BORIS], STORY),
        ("solution-and-candidates.txt", &[roles[0], roles[1], roles[2], BORIS], STORY),
        ("all-roles.tsv", &[Press::Task, BORIS], ""),
        ("column-for-each-role.tsv", &[Press::Task, THREE, BORIS], ""),
        ("shared-tick-column.tsv", &[Press::Task, BORIS], ""),
    ];
    for (name, presses, story) in forms {
        let exercise = corrected(fixture(name).as_bytes(), presses);
        let more = (name == "all-roles.tsv").then_some("Carla left a job abruptly.");
        assert_eq!(sheets(&exercise), store_sheets(more), "{name}");
        assert_eq!((exercise.story.as_str(), exercise.template.task.as_str()), (story, TASK), "{name}");
        assert_eq!(exercise.template.options, ["Anna", "Boris", "Carla"], "{name}");
    }
}

#[test]
fn a_table_of_roles_by_options_has_a_fact_in_each_cell() {
    let sheets = sheets(&corrected(fixture("role-by-option.tsv").as_bytes(), &[Press::Task, BORIS]));
    assert!(sheets.iter().map(|(role, _)| role).eq(OWN.map(|(role, _)| role)));
    for (role, facts) in sheets {
        let shared = ["Anna: Ten years in retail", "Boris: Nervous in the interview", "Carla: High salary"];
        let own = ["Anna: a", "Boris: b", "Carla: c"].map(|start| format!("{start} {role}"));
        assert!(facts.iter().eq(shared.into_iter().zip(&own).flat_map(|(shared, own)| [shared, own])), "{facts:?}");
    }
}

#[test]
fn subheadings_are_not_options() {
    let exercise = corrected(fixture("subheadings.txt").as_bytes(), &[Press::Answer("Ostrava")]);
    let free = "Hallum: Installs each scanner free of charge.";
    let nurse =
        [free, "Hallum: Takes nine days to finish urgent repairs.", "Ostrava: Won an award for its roof garden."];
    let buyer = [free, "Ostrava: Its bid is 8% cheaper."];
    let sheet = |role: &str, facts: &[&str]| (role.to_owned(), facts.iter().map(|fact| (*fact).to_owned()).collect());
    assert_eq!(sheets(&exercise), [sheet("Nurse", &nurse), sheet("Buyer", &buyer)]);
    assert_eq!(exercise.template.options, ["Hallum", "Ostrava"]);
}

#[test]
fn a_handout_reads_the_same_however_it_was_copied() {
    let clean = fixture("answer-then-explanation.txt");
    let copies = [
        clean.replace("•\t", ""),
        clean.replace("•\t", "1. "),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', "\r\n\r\n"),
        clean.replace("•\t", "* ").replace("Role", "## Role").replace("Shared information", "**Shared information**"),
        clean.replace("at his last", "at his\nlast"),
    ];
    for copy in copies {
        assert_eq!(sheets(&corrected(copy.as_bytes(), &[THREE, BORIS])), store_sheets(None), "{copy}");
    }
    let stray_stop = fixture("shared-tick-column.tsv").replace("Anna\tAnna speaks", "Anna.\tAnna speaks");
    assert_eq!(sheets(&corrected(stray_stop.as_bytes(), &[Press::Task, BORIS])), store_sheets(None));
    let table = fixture("column-for-each-role.tsv");
    let markdown: String = table.lines().map(|row| format!("| {} |\n", row.replace('\t', " | "))).collect();
    for copy in [
        table.replace('\t', ","),
        table.replace("Anna interviewed very well.", "\"Anna interviewed\nvery well.\""),
        markdown.replacen('\n', "\n|---|---|---|---|\n", 1),
        format!("Hiring\n\n{table}\n\nThe panel should take Boris."),
        format!("{table}\nAnswer\nThe panel should take Boris."),
    ] {
        assert_eq!(sheets(&corrected(copy.as_bytes(), &[Press::Task, THREE, BORIS])), store_sheets(None), "{copy}");
    }
}

#[test]
fn one_correction_places_the_other_headings_of_its_series() {
    let text = "Who did it?\nFacts everyone has\n- Al ran.\nDetective 1\n- Bo lied.\nDetective 2\n- Al slept.\nThe culprit\n- It was Bo.";
    let presses = [Press::Place("Detective 1", "Role: Detective 1"), Press::Options("Al Bo"), Press::Answer("Bo")];
    let sheet = |role: &str, own: &str| (role.to_owned(), vec!["Al: Al ran.".to_owned(), own.to_owned()]);
    let expected = [sheet("Detective 1", "Bo: Bo lied."), sheet("Detective 2", "Al: Al slept.")];
    assert_eq!(sheets(&corrected(text.as_bytes(), &presses)), expected);
}

#[test]
fn shared_facts_stay_shared_after_a_reload_while_there_is_only_one_role() {
    let mut import = ExerciseImport::begin(&content(b"Shared\n- Al ran.\nChef only\n- Bo lied.")).unwrap();
    import.confirm().unwrap();
    assert_eq!(ExerciseImport::read(&import.write()), Some(import));
}

#[test]
fn a_table_under_each_roles_heading_is_that_roles() {
    let by_column = "Who?\nChef only\nAl\tBo\nRude\tKind\n\nWaiter only\nAl\tBo\nLate\tFair\n\nTake Bo.";
    let by_row =
        "Who?\nChef only\nCandidate\tFact\nAl\tRude\nBo\tKind\nWaiter only\nCandidate\tFact\nAl\tLate\nBo\tFair";
    let answer = Press::Answer("Bo");
    let [al, bo] = ["Al", "Bo"].map(|heading| Press::Place(heading, "Facts about this option"));
    let sheet = |role: &str, facts: [&str; 2]| (role.to_owned(), facts.map(str::to_owned).into());
    let expected = [sheet("Chef", ["Al: Rude", "Bo: Kind"]), sheet("Waiter", ["Al: Late", "Bo: Fair"])];
    assert_eq!(sheets(&corrected(by_column.as_bytes(), &[al, bo, answer])), expected);
    assert_eq!(sheets(&corrected(by_row.as_bytes(), &[answer])), expected);
}

#[test]
fn a_workbooks_table_is_found_behind_a_sheet_of_notes() {
    let table = fixture("column-for-each-role.tsv");
    let rows = Vec::from_iter((1..).zip(table.lines().map(|row| Vec::from_iter(row.trim_end().split('\t')))));
    let sheets =
        serde_json::json!({"sheets": [{"name": "Key", "rows": [[1, ["Boris"]]]}, {"name": "Facts", "rows": rows}]});
    let mut import = ExerciseImport::begin(&Content::of(&sheets.to_string())).unwrap();
    import.confirm().unwrap();
    assert_eq!((import.draft.roles.len(), import.draft.facts.len()), (3, 11));
    assert_eq!(import.notes, ["The sheet “Key” was not read."]);
}

fn archive(part: &str, text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(text.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn word_file(body: &str) -> Vec<u8> {
    archive("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>"))
}

#[test]
fn a_word_file_is_read_without_its_hidden_and_deleted_text() {
    let run = |text: &str| format!("<w:r><w:t>{}</w:t></w:r>", text.replace('%', "&#37;"));
    let unseen =
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>(best)</w:t></w:r><w:del><w:r><w:delText>no</w:delText></w:r></w:del>";
    let paragraph = |line: &str| match line.strip_prefix("•\t") {
        Some(item) => {
            format!("<w:p><w:pPr><w:numPr><w:numId w:val=\"1\"/></w:numPr></w:pPr>{unseen}{}</w:p>", run(item))
        }
        None => format!("<w:p>{}</w:p>", run(line)),
    };
    let lists: String = fixture("instructor-only.txt").lines().map(paragraph).collect();
    assert_eq!(sheets(&corrected(&word_file(&lists), &[THREE, BORIS])), store_sheets(None));

    let cells = |row: &str| row.split('\t').map(|cell| format!("<w:tc>{}</w:tc>", paragraph(cell))).collect::<String>();
    let rows: String =
        fixture("shared-tick-column.tsv").lines().map(|row| format!("<w:tr>{}</w:tr>", cells(row))).collect();
    let table = format!("{}<w:tbl>{rows}</w:tbl>{}", paragraph(TASK), paragraph("Take Boris."));
    assert_eq!(sheets(&corrected(&word_file(&table), &[BORIS])), store_sheets(None));
}

#[test]
fn a_file_that_is_not_read_is_told_why() {
    let problem = |file: &[u8]| ExerciseImport::begin(&content(file)).unwrap_err();
    assert!(problem(&word_file("<w:p></w:r>")).contains("damaged"));
    for file in [archive("content.xml", ""), b"%PDF-1.7".to_vec(), b"{\\rtf1".to_vec()] {
        assert!(problem(&file).contains("save it as docx"));
    }
}

#[test]
fn going_back_keeps_the_teachers_answers_and_so_does_a_reload() {
    let mut import = ExerciseImport::begin(&content(fixture("background-heading.txt").as_bytes())).unwrap();
    import.confirm().unwrap();
    import.draft.set_options(["Anna", "Boris", "Carla"].map(str::to_owned).into());
    import.draft.correct = "Boris".into();
    import.draft.facts[0].lean = Some(Lean::For);
    import.draft.story = "Edited.".into();
    import.step = ImportStep::Places;
    import = ExerciseImport::read(&import.write()).unwrap();
    import.confirm().unwrap();
    place(&mut import, "Background", "Everyone");
    import.confirm().unwrap();
    assert_eq!(import.draft.story, "Edited.");
    assert_eq!(sheets(&import.draft.finish().unwrap()), store_sheets(None));
    assert_eq!(import.draft.facts.iter().position(|fact| fact.lean.is_some()), Some(SHARED.len()));
}
