//! No input makes a parser panic.

use crate::{
    every_parser::survives,
    support::{Dice, files, json, read},
};

#[test]
fn seeded_mutations_of_every_format() {
    let mut samples: Vec<String> = files("tests/fixtures/v1", "")
        .into_iter()
        .filter(|(path, _)| !path.ends_with("memories.json"))
        .map(|(_, text)| text)
        .collect();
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

    let mut dice = Dice::new(20);
    for _ in 0..4000 {
        let mut bytes = dice.pick(&samples).into_bytes();
        for _ in 0..=dice.below(3) {
            let at = dice.below(bytes.len() + 1);
            let end = bytes.len().min(at + dice.below(6));
            match dice.below(8) {
                0 => bytes.truncate(at),
                1 => drop(bytes.splice(at..end, [dice.below(256) as u8])),
                _ => drop(bytes.splice(at..end, dice.pick(&splinters).bytes())),
            }
        }
        assert!(std::panic::catch_unwind(|| survives(&bytes)).is_ok(), "{:?}", String::from_utf8_lossy(&bytes));
    }
}
