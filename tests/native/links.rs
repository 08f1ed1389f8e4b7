//! Links, written and read.

use std::sync::Arc;

use hidden_profile::{
    engine::{scenario::Scenario, trial::Settings},
    formats::{
        fragment::Fragment,
        payload,
        play_link::{self, Source},
        study_link,
    },
    study::plan::Design,
};
use serde_json::json;

use crate::support::{Dice, template};

pub fn open(link: &str) -> Result<(Scenario, Vec<String>), String> {
    let fragment = Fragment::parse(link)?;
    let template = match Source::of(&fragment)? {
        Source::Builtin(id) => template(&id),
        Source::Packed(packed) => Arc::new(play_link::unpack_template(&packed)?),
    };
    Ok(play_link::read(&fragment, template))
}

#[test]
fn any_scenario_round_trips() {
    let mut dice = Dice::new(10);
    for _ in 0..500 {
        let scenario = dice.scenario();
        let link = play_link::write(&scenario, &Source::pack(&scenario.template).unwrap()).to_string();
        assert_eq!(open(&link), Ok((scenario, Vec::new())));
    }
}

#[test]
fn missing_keys_take_defaults_and_unknown_ones_are_ignored() {
    let (scenario, problems) = open("#/play?later=1").unwrap();
    let link = play_link::write(&scenario, &Source::Builtin(scenario.template.id.clone()));
    assert_eq!(
        (link.to_string().as_str(), problems.len()),
        ("#/play?v=1&t=scanners-1&layout=psp&policy=rarest&budget=60&tags=shown&seed=17", 0)
    );
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    let Source::Packed(packed) = Source::pack(&template("bus-1")).unwrap() else { unreachable!() };
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 2 << 20], 6);
    let bomb = base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, bomb);
    for (query, cause) in [
        ("v=2".to_owned(), "newer"),
        ("t=nothing".to_owned(), "does not exist"),
        ("d=!!!!".to_owned(), "garbled"),
        (format!("d={bomb}"), "1 MB"),
        (format!("d={}", payload::pack(&json!({ "task": "x" })).unwrap()), "options"),
    ] {
        assert!(open(&format!("#/play?{query}")).unwrap_err().contains(cause), "{cause}");
    }
    for end in 0..packed.len() - 1 {
        assert!(open(&format!("#/play?d={}", &packed[..end])).unwrap_err().contains("truncated"), "{end}");
    }
    let (scenario, problems) = open("#/play?budget=900&own=1.2&policy=first").unwrap();
    assert_eq!((scenario.settings.budget, problems.len()), (60, 2));
}

#[test]
fn a_study_design_round_trips() {
    let mut dice = Dice::new(11);
    for _ in 0..100 {
        let shared = dice.scenario().settings;
        let shared = Settings {
            basis: shared.basis,
            disclosure: shared.disclosure,
            weights: shared.weights,
            ..Default::default()
        };
        let design =
            Design { only: vec![dice.text(), dice.text()], seeds: vec![3, 1 << 31], shared, ..Design::default() };
        assert_eq!(
            study_link::read(&Fragment::parse(&study_link::write(&design).to_string()).unwrap()),
            (design, Vec::new())
        );
    }
}
