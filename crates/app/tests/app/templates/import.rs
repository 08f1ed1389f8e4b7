//! Files as people save them.

use std::{
    io::{Cursor, Write},
    sync::Arc,
};

use app::{
    shared::{
        files::{Content, Rows},
        links::{fragment::Fragment, study_link},
    },
    templates::{
        Arrivals,
        import::{self, outcome::Import},
        template_file,
        template_record::SavedTemplate,
        template_table, with_free_ids,
    },
};
use engine::{Label, Stance, Template};
use serde_json::{Value, json};
use testing::{
    arbitrary::{self, check},
    bytes, imported, template,
};

const CLEAN: &str = "template,task,options,correct,decoy,fact,option,stance,relevant,holders\n\
    Depot,Choose a site.,Ash Lane|Mill Yard,Mill Yard,Ash Lane,Mill Yard is cheap.,Mill Yard,for,yes,A1 A3\n\
    ,,,,,Ash Lane has a cafe.,Ash Lane,against,no,all\n";

fn accepted(import: Import) -> Vec<Template> {
    assert_eq!(import.problems, Vec::<String>::new());
    import.templates
}

fn from_text(text: &str) -> Vec<Template> {
    accepted(imported(text.as_bytes()))
}

fn sort(templates: Vec<Template>, saved: &[SavedTemplate]) -> Arrivals {
    Arrivals::sort(&mut Import { templates, ..Import::default() }, saved)
}

fn problems(text: &str) -> String {
    imported(text.as_bytes()).problems.join("\n")
}

#[test]
fn the_clean_table() {
    let facts = json!([
        { "text": "Mill Yard is cheap.", "option": "Mill Yard", "stance": "for", "relevant": true, "holders": [1.0, "3"] },
        { "text": "Ash Lane has a cafe.", "option": "Ash Lane", "stance": "against", "relevant": false, "holders": [1, 2, 3] },
    ]);
    let expected = json!({
        "id": "depot", "title": "Depot", "task": "Choose a site.", "options": ["Ash Lane", "Mill Yard"],
        "correct": "Mill Yard", "decoy": "Ash Lane", "agents": 3, "facts": facts,
    });
    assert_eq!(from_text(CLEAN), [template_file::read(&expected).unwrap()]);
}

#[test]
fn other_spellings_give_the_same_templates() {
    let each_line = |change: &dyn Fn(&str) -> String| CLEAN.lines().map(|line| change(line) + "\n").collect::<String>();
    let header = CLEAN.lines().next().unwrap();
    for variant in [
        CLEAN.replace(',', ";").replace("A1 A3", "A1, A3"),
        CLEAN.replace(',', "\t"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n,,,\n\n"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(header, &header.to_uppercase()),
        CLEAN.replace("for,yes", "+,TRUE").replace("against,no", "-,0").replace("all\n", "Everyone\n"),
        CLEAN.replace("A1 A3", "\"1,3\"").replace(".,Mill Yard,for", ".,mill yard,FOR"),
        CLEAN.replace(",,,,,", "Depot,Choose a site.,Ash Lane | Mill Yard,Mill Yard,Ash Lane,"),
        format!("\u{feff}sep=,\n[Draft] My tasks, March\n\n{CLEAN}"),
        each_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&|line| format!("notes,{line},")),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))),
    ] {
        assert_eq!(from_text(&variant), from_text(CLEAN), "{variant}");
    }
    assert_eq!(
        from_text(&CLEAN.replace("Mill Yard is cheap.", "\"Two\r\n\"\"lines\"\"\""))[0].facts[0].text,
        "Two\n\"lines\""
    );
}

#[test]
fn every_encoding() {
    let little: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [[&[0xff, 0xfe], &little[..]].concat(), big] {
        assert_eq!(accepted(imported(&bytes)), from_text(CLEAN));
    }
    assert!(imported(little).problems[0].contains("UTF-16 with no byte order mark"));
    let (before, after) = CLEAN.split_once("Choose a site.").unwrap();
    for (task, expected, name) in [
        (&b"\xc2\xfb\xe1\xee\xf0 \xb8\xeb\xea\xe8"[..], "Выбор ёлки", "1251"),
        (b"It\x92s \xa340", "It’s £40", "1252"),
        (b"Caf\xe9 \x80 \x93Gr\xf6\xdfe\x94", "Café € “Größe”", "1252"),
        (b"Wybierz dzia\xb3k\xea pod sk\xb3ad w \xa3odzi", "Wybierz działkę pod skład w Łodzi", "1250"),
        (
            b"\x91q\x8c\xc9\x82\xcc\x8f\xea\x8f\x8a\x82\xf0\x91I\x82\xf1\x82\xc5\x82\xad\x82\xbe\x82\xb3\x82\xa2\x81B",
            "倉庫の場所を選んでください。",
            "Shift_JIS",
        ),
        (
            b"\xc7\xeb\xce\xaa\xb2\xd6\xbf\xe2\xd1\xa1\xd4\xf1\xd2\xbb\xb8\xf6\xb5\xd8\xb5\xe3\xa1\xa3",
            "请为仓库选择一个地点。",
            "GBK",
        ),
    ] {
        let import = imported([before.as_bytes(), task, after.as_bytes()].concat());
        assert!(import.notes[0].contains(name), "{name}: {}", import.notes[0]);
        assert_eq!(accepted(import)[0].task, expected);
    }
}

#[test]
fn every_problem_is_listed_with_its_row_and_column() {
    let found =
        problems(&CLEAN.replace("for,yes,A1 A3", "maybe,yes,1.3").replace("Ash Lane,against", "Elm Way,against"));
    for place in ["Row 2, column “stance”", "Row 2, column “holders”", "Row 3, column “option”"] {
        assert!(found.contains(place), "{found}");
    }
    for (from, to, place) in [
        ("Ash Lane has", "\"Ash Lane has", "Row 3, column 6"),
        ("is cheap", "is cheap, and near", "Row 2, column 11"),
        ("Ash Lane has a cafe.", "", "Row 3, column “fact” is empty"),
        (",,,,,", ",Another task,,,,", "Row 3, column “task” differs"),
        ("correct,", "answer,", "no column “correct”"),
    ] {
        assert!(problems(&CLEAN.replace(from, to)).contains(place), "{place}");
    }
}

#[test]
fn limits_are_named() {
    let rows: String = (0..5001).map(|number| format!("t{number},Choose.,A|B,A,,A fact.,,,,\n")).collect();
    assert!(problems(&format!("{CLEAN}{rows}")).contains("5,000"));
    assert!(problems(&" ".repeat((20 << 20) + 1)).contains("20 MB"));
    assert!(problems(&CLEAN.replace("is cheap", &"x".repeat(4000))).contains("4,000"));
    assert!(problems(&format!("{CLEAN}{}", ",,,,,A fact.,,,,\n".repeat(199))).contains("200"));
}

#[test]
fn export_then_import_changes_nothing_and_no_cell_is_a_formula() {
    check(200, proptest::collection::vec(arbitrary::template(), 3), |templates| {
        let table = template_table::write(&templates.iter().cloned().map(Arc::new).collect::<Vec<_>>());
        assert_eq!(from_text(&table), templates);
        assert_eq!(from_text(&templates.iter().map(template_file::write).collect::<Value>().to_string()), templates);
        let cells = Rows::new(&table, b',').flat_map(|row| row.unwrap().1);
        assert!(cells.into_iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    });
}

#[test]
fn a_hiddenbench_task_has_an_agent_for_each_hidden_fact() {
    let task = json!([{
        "name": "picnic_spot", "description": "Pick a spot.", "shared_information": ["It may rain."],
        "hidden_information": ["The pier is shut.", "The hill is bare.", "The wood has a hut."],
        "possible_answers": ["Pier", "Hill", "Wood"], "correct_answer": "Wood",
    }]);
    let template = &from_text(&task.to_string())[0];
    assert_eq!(
        template.facts.iter().map(|fact| fact.holders.unwrap().tag_text()).collect::<Vec<_>>(),
        ["[A1,A2,A3]", "[A1]", "[A2]", "[A3]"]
    );
    assert_eq!((template.agents, template.correct, template.unlabelled()), (3, 2, 4));
}

#[test]
fn workbooks_sound_damaged_and_exploding() {
    let sound = bytes("tests/fixtures/depot.xlsx");
    assert_eq!(accepted(imported(&sound)), from_text(CLEAN));
    assert!(imported(&sound[..sound.len() / 2]).problems[0].contains("damaged"));

    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    (0..101).for_each(|_| bomb.write_all(&vec![b' '; 1 << 20]).unwrap());
    assert!(imported(bomb.finish().unwrap().get_ref()).problems[0].contains("100 MB"));
}

#[test]
fn an_import_is_set_against_the_saved_templates() {
    let saved = template("bus-1");
    let other = template("bus-2");
    let changed = Template { task: "Another task.".into(), ..(*saved).clone() };
    let arrivals = sort(vec![(*saved).clone(), changed, (*other).clone()], &[SavedTemplate::new(saved.clone(), 0.0)]);
    assert_eq!((arrivals.new, arrivals.already_saved, arrivals.clashes.len()), (vec![other], 1, 1));
    let third = Template { task: "A third task.".into(), ..(*saved).clone() };
    let is_ambiguous = |incoming: &[&Template], saved_templates: &[&Template]| {
        let saved_templates: Vec<SavedTemplate> =
            saved_templates.iter().map(|&template| SavedTemplate::new(Arc::new(template.clone()), 0.0)).collect();
        sort(incoming.iter().copied().cloned().collect(), &saved_templates).is_ambiguous
    };
    assert_eq!(
        [
            is_ambiguous(&[&third], &[&saved]),
            is_ambiguous(&[&saved, &third], &[&saved]),
            is_ambiguous(&[&third], &[&saved, &third])
        ],
        [false, true, true]
    );
    let renamed =
        with_free_ids(vec![saved.clone(), saved], &mut ["bus-1".to_owned(), "bus-1-2".to_owned()].into_iter());
    assert_eq!([&renamed[0].id, &renamed[1].id], ["bus-1-3", "bus-1-4"]);
}

fn sheet(hidden: bool, rows: &[&[&str]]) -> String {
    let rows: Vec<Value> = rows.iter().zip(1..).map(|(cells, number)| json!([number, cells])).collect();
    json!({ "sheets": [{ "name": "Tasks", "hidden": hidden, "rows": rows }] }).to_string()
}

#[test]
fn a_cell_that_a_spreadsheet_made_a_number_or_a_date_still_names_its_option() {
    for (options, stored) in [
        ("10% | 20%", "0.2"),
        ("10% | 20%", "20.00%"),
        ("900 | 1200", "$1,200.00"),
        ("$900 | $1,200", "1200"),
        ("1 May | 3 May", "#DATE! 2026-05-03"),
    ] {
        let header = ["task", "options", "correct", "fact", "option", "stance"];
        let rows = [
            &header[..],
            &["Pick.", options, stored, "It suits us.", stored, "for"],
            &["", "", "", "It is late.", stored, "against"],
        ];
        let import = import::from_content(&Content::of(&sheet(true, &rows)));
        assert!(import.notes.iter().any(|note| note.contains("is hidden")));
        let template = accepted(import).remove(0);
        assert_eq!((template.correct, template.facts[0].label.option), (1, Some(1)), "{options}");
    }
}

#[test]
fn a_number_arrives_as_its_cell_shows_it() {
    let template = accepted(imported(bytes("tests/fixtures/formatted.xlsx"))).remove(0);
    let texts: Vec<&str> = template.facts.iter().map(|fact| fact.text.as_str()).collect();
    assert_eq!(texts, ["15%", "7.5%", "$1,200", "1,200.50 €", "12 kg", "007", "0.15", "123456789012345"]);
    assert_eq!((template.correct, template.agents), (1, 3));
    assert!(template.facts.iter().all(|fact| fact.label == Label::relevant(1, Stance::For)));
}

#[test]
fn an_import_that_does_not_count_its_agents_has_those_that_it_names() {
    for (holder, agents) in [(None, 4), (Some(1), 2), (Some(3), 3), (Some(6), 6)] {
        let cell = holder.map_or("all".to_owned(), |holder| format!("A{holder}"));
        assert_eq!(from_text(&CLEAN.replace("A1 A3", &cell))[0].agents, agents, "{cell}");
        let fact = json!({ "text": "A is near.", "holders": holder.map(|holder| [holder]) });
        let file = json!({ "task": "Pick.", "options": ["A", "B"], "correct": "A", "facts": [fact] });
        assert_eq!(from_text(&file.to_string())[0].agents, agents, "{file}");
        assert_eq!(template_file::read(&file).unwrap().agents, agents.max(4), "A link keeps its meaning.");
    }
}

#[test]
fn a_holder_past_the_limit_is_told_the_limit_that_applies() {
    assert!(problems(&CLEAN.replace("A1 A3", "A9")).contains("from 1 to 8"));
    assert!(
        problems("task,options,correct,fact,holders,agents\nPick.,A|B,A,A is near.,A6,5\n").contains("from 1 to 5")
    );
}

#[test]
fn a_key_that_is_passed_over_is_named_once() {
    let notes = |file: &Value| imported(file.to_string().as_bytes()).notes;
    let mut file = template_file::write(&Template { model_labelled: true, ..Template::clone(&template("bus-1")) });
    file["facts"][0]["holders"] = json!([1]);
    assert_eq!(notes(&file), Vec::<String>::new());
    file["author"] = "Ann".into();
    (0..2).for_each(|fact| file["facts"][fact]["source"] = 3.into());
    let passed_over = |key: &str| format!("The key “{key}” is not one of ours and was passed over.");
    assert_eq!(notes(&json!([file, file])), ["author", "source"].map(passed_over));
    let task = json!({
        "name": "picnic", "description": "Pick.", "shared_information": [], "hidden_information": ["It rains."],
        "possible_answers": ["Pier", "Wood"], "correct_answer": "Wood", "rationale": "It has a hut.",
    });
    assert_eq!(notes(&task), [passed_over("rationale")]);
}

#[test]
fn a_role_column_gives_the_label() {
    let table = "task,options,correct,decoy,fact,option,role\nPick.,Ash|Mill,Mill,Ash,Mill is cheap.,Mill,support\n\
        ,,,,Ash floods.,Ash,support\n,,,,Ash is near.,Ash,decoy\n,,,,Mill is loud.,Mill,decoy\n,,,,Ash is green.,Ash,irrelevant\n";
    let labels: Vec<_> =
        accepted(imported(table.as_bytes()))[0].facts.iter().map(|fact| fact.label.evidence()).collect();
    assert_eq!(
        labels,
        [Some((1, Stance::For)), Some((0, Stance::Against)), Some((0, Stance::For)), Some((1, Stance::Against)), None]
    );
}

#[test]
fn tasks_that_begin_alike_are_two_tasks() {
    let task = |town: &str| {
        let table = format!(
            "task,options,correct,fact\nChoose the best site for our new regional depot in {town}.,A|B,A,A is cheap.\n,,,B is far.\n"
        );
        accepted(imported(table.as_bytes())).remove(0)
    };
    let arrivals = sort(vec![task("York")], &[SavedTemplate::new(Arc::new(task("Hull")), 0.0)]);
    assert_eq!((arrivals.new.len(), arrivals.clashes.len()), (1, 0));
}

#[test]
fn each_limit_is_named() {
    let problems = |text: String| imported(text.as_bytes()).problems.concat();
    assert!(problems(format!("[{}0]", "0,".repeat(9_000_000))).contains("far more values"));
    let mut file = template_file::write(&template("bus-1"));
    file["title"] = "long ".repeat(100).into();
    assert_eq!(accepted(imported(file.to_string().as_bytes()))[0].title.chars().count(), 200);
    file["agents"] = 9.into();
    assert!(problems(file.to_string()).contains(" 8"));
    let seeds: Vec<String> = (0..2001).map(|seed| seed.to_string()).collect();
    let link = Fragment::parse(&format!("#/study?seeds={}", seeds.join(","))).unwrap();
    assert!(study_link::read(&link).1.concat().contains("2,000"));
}

const WEIGHED: &str =
    "task,options,correct,fact,option,stance,relevant,role,weight\nChoose.,Ash|Mill,Mill,Ash floods.,";

#[test]
fn a_weight_is_a_number_or_a_name_and_anything_else_is_refused() {
    let table = |cell: &str| format!("{WEIGHED}Ash,against,,,{cell}\n");
    let cells = ["", "1", "7", "10", "10.0", "Ordinary", "major", "deal-breaker", "Deal breaker", "решающий"];
    assert_eq!(cells.map(|cell| from_text(&table(cell))[0].facts[0].label.weight), [1, 1, 7, 10, 10, 1, 3, 10, 10, 10]);
    for cell in ["0", "11", "266", "-3", "2.5", "30%", "high"] {
        let expected = format!("Row 2, column “weight”: “{cell}” should be a whole number from 1 to 10");
        assert!(problems(&table(cell)).starts_with(&expected), "{cell}");
    }
}

#[test]
fn a_role_keeps_the_rows_weight_and_only_a_row_with_no_side_is_background_in_silence() {
    let read = |cells: &str| {
        let import = imported(format!("{WEIGHED}{cells}\n"));
        (import.templates[0].facts[0].label, import.notes.len())
    };
    let background = Label { relevant: Some(true), ..Label::default() };
    assert_eq!(read(",,yes,support,3"), (Label { weight: 3, ..Label::relevant(0, Stance::Against) }, 0));
    assert_eq!([read(",,yes,,"), read(",,,background,")], [(background, 0); 2]);
    assert_eq!(read(",against,yes,,"), (Label { stance: Some(Stance::Against), ..background }, 1));
}

#[test]
fn a_table_keeps_the_agents_names_in_their_places() {
    let named = Template { names: ["Ann", "", "A|B"].map(String::from).into(), ..(*template("bus-1")).clone() };
    assert_eq!(from_text(&template_table::write(&[Arc::new(named.clone())])), [named]);
}
