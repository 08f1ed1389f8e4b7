//! No input makes a parser panic.

use app::backup::backup_file;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use testing::{arbitrary::check, every_parser::survives, files, json, read};

#[test]
fn seeded_mutations_of_every_format() {
    let mut samples: Vec<String> = files("tests/fixtures/v1", "")
        .into_iter()
        .filter(|(path, _)| !path.ends_with("memories.json"))
        .map(|(_, text)| text)
        .collect();
    for name in ["join-link.txt", "profile-join-link.txt", "class-code.txt", "receipts.txt"] {
        samples.push(read(&format!("tests/fixtures/v2/{name}")));
    }
    for name in ["class-backup", "own-backup", "backup"] {
        let backup = read(&format!("tests/fixtures/v2/{name}.jsonl"));
        samples.extend(backup.lines().filter_map(backup_file::read_record).map(|(_, text)| text));
    }
    samples.extend(samples.clone().iter().flat_map(|text| text.lines().take(3)).map(str::to_owned));
    samples.extend(
        json("tests/fixtures/v1/memories.json")
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["link"].as_str().unwrap().to_owned()),
    );
    samples.extend(
        json("tests/fixtures/replies.json")["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["reply"].as_str().unwrap().to_owned()),
    );
    samples.extend([
        read("public/sample-tasks.csv"),
        "Ann: Hallum is 8% dearer, no?\n[A2] twenty one".into(),
        r#"[{"role":"user","content":[{"text":"Hi"}]}]"#.into(),
    ]);
    let splinters = [
        "\"",
        ",",
        "\n",
        "é",
        "İ",
        "。",
        "%",
        "0",
        "99999999999",
        "[",
        "{",
        "null",
        "|",
        ":",
        "decision",
        "</think>",
        "\u{feff}",
    ];

    let insertion = prop_oneof![
        1 => Just(None),
        1 => any::<u8>().prop_map(|byte| Some(vec![byte])),
        6 => select(splinters.to_vec()).prop_map(|splinter| Some(splinter.as_bytes().to_vec())),
    ];
    check(4000, (any::<Index>(), vec((any::<Index>(), 0..6_usize, insertion), 1..=3)), |(sample, mutations)| {
        let mut bytes = sample.get(&samples).clone().into_bytes();
        for (position, length, insertion) in mutations {
            let at = position.index(bytes.len() + 1);
            match insertion {
                Some(insertion) => drop(bytes.splice(at..bytes.len().min(at + length), insertion)),
                None => bytes.truncate(at),
            }
        }
        assert!(std::panic::catch_unwind(|| survives(&bytes)).is_ok(), "{:?}", String::from_utf8_lossy(&bytes));
    });
}
