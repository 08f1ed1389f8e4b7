//! Version 1 of every format, frozen. These fixtures are never rewritten: a later release must still read them.

use app::{
    backup::backup_file,
    classes::legacy::{class_link, class_record},
    lesson::STEPS,
    models::endpoint_record,
    play::play_link::TemplateSource,
    runs::{Run, RunState, batch_file, header, run_entries, run_file},
    shared::links::{
        fragment::{Fragment, PagePart, View},
        study_link,
    },
    templates::{builtin, template_file, template_record::SavedTemplate},
};
use engine::Unhurried;
use futures::executor::block_on;
use study::Plan;
use testing::{english, imported, json, play, read, russian, with_meeting};
use xxhash_rust::xxh64::xxh64;

use super::links;

fn earlier_run(header: &str) -> Run {
    header::read_header(&run_file::parse_header(header).unwrap()).unwrap().run
}

/// `e2e/shared/links.spec.js` opens the same links in the browser.
#[test]
fn links_give_the_same_memories() {
    for case in json("tests/fixtures/v1/memories.json").as_array().unwrap() {
        let (scenario, problems) = links::open(case["link"].as_str().unwrap()).unwrap();
        let (memory, judgement) = play(&scenario);
        let lines = with_meeting(&scenario, |meeting| meeting.lines(&memory, &scenario.settings));
        let lines = lines.iter().map(|line| {
            format!("{} {}", line.tags.tag_text(), scenario.template.facts[line.fact].text).trim().to_owned()
        });
        assert_eq!(
            (lines.collect(), judgement.margin.into(), problems.len()),
            (case["lines"].clone(), case["margin"].clone(), 0),
            "{}",
            case["link"]
        );
    }
}

#[test]
fn built_in_templates_do_not_change() {
    let written: String =
        english().iter().chain(&russian()).map(|template| template_file::write(template).to_string()).collect();
    assert_eq!(format!("{:016x}", xxh64(written.as_bytes(), 0)), "f5cb588f9c03ac39");
}

#[test]
fn template_files_and_a_role_link() {
    for file in ["template.json", "template.csv"] {
        assert_eq!(
            imported(read(&format!("tests/fixtures/v1/{file}")).as_bytes()).templates[0].facts,
            builtin::default().facts
        );
    }
    let sheet = class_link::read_sheet(&Fragment::parse(&read("tests/fixtures/v1/role-link.txt")).unwrap()).unwrap();
    assert_eq!(
        (sheet.group, sheet.seat, sheet.task, sheet.options),
        (0, 0, builtin::default().task, builtin::default().options)
    );
}

/// A backup holds one of each stored record.
#[test]
fn stored_records() {
    let file = read("tests/fixtures/v1/backup.jsonl");
    assert!(backup_file::read_header(file.lines().next().unwrap()).is_ok());
    let records: Vec<(String, String)> =
        file.lines().skip(1).map(|line| backup_file::read_record(line).unwrap()).collect();
    let record = |prefix: &str| records.iter().find(|(key, _)| key.starts_with(prefix)).unwrap();

    assert_eq!(
        SavedTemplate::read(&record("template/").0, &record("template/").1).unwrap().template.title,
        "My scanners"
    );
    let key = &record("class/").0;
    let class = class_record::read(&record("class/").1).unwrap();
    assert_eq!((&class_record::key(&class.link), class.names.len(), class.entries[0].decision), (key, 4, Some(0)));
    let (design, _) = class_link::read(&Fragment::parse(&class.link).unwrap(), builtin::default().into());
    // Notes are filed under the link as it is written, and refer to the seats as they are dealt.
    assert_eq!(
        class_link::write(&design, &TemplateSource::Builtin(design.template.id.clone())).to_string(),
        class.link
    );
    assert_eq!(design.seating().groups[0].students, [1, 2, 3, 0]);
    assert_eq!(earlier_run(&record("run/").1).endpoint.model, "test-model");
    assert!(run_entries::read(record("reply/").1.trim()).is_some());
    assert_eq!(
        endpoint_record::read(&serde_json::from_str(&record("setting/endpoint").1).unwrap()).unwrap().model,
        "test-model"
    );
}

#[test]
fn links_to_the_other_views() {
    let links: Vec<Fragment> =
        read("tests/fixtures/v1/links.txt").lines().map(|link| Fragment::parse(link).unwrap()).collect();
    let (design, problems) = study_link::read(&links[0]);
    assert_eq!((Plan::new(design, english()).unwrap().trials(), problems.len()), (480 * 2 * 3 * 3, 0));
    assert_eq!(class_link::read(&links[1], builtin::default().into()).0.seating().groups.len(), 5);
    assert!(STEPS.iter().any(|step| Some(step.id) == links[2].get("step")));
    assert_eq!(
        (links[3].view, TemplateSource::of(&links[3])),
        (View::Transcript, Ok(TemplateSource::Builtin("bus-1".into())))
    );
    assert_eq!(links[4].hidden(), [PagePart::Navigation, PagePart::Budget]);
}

#[test]
fn a_batch_file() {
    let run = earlier_run(read("tests/fixtures/v1/run.jsonl").lines().next().unwrap());
    let mut lines = String::new();
    block_on(RunState::of(&run).settle_all(&Unhurried, &mut |call| lines += &batch_file::request_line(&run, &call, 0)));
    assert_eq!(lines, read("tests/fixtures/v1/batch.jsonl"));
}
