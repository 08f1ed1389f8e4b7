//! Links, written and read.

use std::sync::Arc;

use app::{
    play::play_link::{self, TemplateSource},
    shared::links::{fragment::Fragment, payload, study_link},
};
use engine::{Scenario, Settings};
use serde_json::json;
use study::Design;
use testing::{
    arbitrary::{self, check},
    template,
};

pub(super) fn open(link: &str) -> Result<(Scenario, Vec<String>), String> {
    let fragment = Fragment::parse(link)?;
    let template = match TemplateSource::of(&fragment)? {
        TemplateSource::Builtin(id) => template(&id),
        TemplateSource::Packed(packed) => Arc::new(play_link::unpack_template(&packed)?),
    };
    Ok(play_link::read(&fragment, template))
}

#[test]
fn any_scenario_round_trips() {
    check(500, arbitrary::scenario(), |scenario| {
        let link = play_link::write(&scenario, &TemplateSource::pack(&scenario.template).unwrap()).to_string();
        assert_eq!(open(&link), Ok((scenario, Vec::new())));
    });
}

#[test]
fn missing_keys_take_defaults_and_unknown_ones_are_ignored() {
    let (scenario, problems) = open("#/play?later=1").unwrap();
    let link = play_link::write(&scenario, &TemplateSource::Builtin(scenario.template.id.clone()));
    assert_eq!(
        (link.to_string().as_str(), problems.len()),
        ("#/play?v=1&t=scanners-1&layout=psp&policy=rarest&budget=60&tags=shown&seed=17", 0)
    );
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    let TemplateSource::Packed(packed) = TemplateSource::pack(&template("bus-1")).unwrap() else { unreachable!() };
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
    check(100, (arbitrary::settings(), [arbitrary::text(), arbitrary::text()]), |(shared, only)| {
        let shared = Settings {
            basis: shared.basis,
            disclosure: shared.disclosure,
            weights: shared.weights,
            ..Default::default()
        };
        let design = Design { only: only.into(), seeds: vec![3, 1 << 31], shared, ..Design::default() };
        assert_eq!(
            study_link::read(&Fragment::parse(&study_link::write(&design).to_string()).unwrap()),
            (design, Vec::new())
        );
    });
}

#[test]
fn a_link_opens_as_other_software_hands_it_on() {
    let escaped = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    check(60, (arbitrary::scenario(), proptest::bool::ANY), |(scenario, is_packed)| {
        let source = if is_packed {
            TemplateSource::pack(&scenario.template).unwrap()
        } else {
            TemplateSource::Builtin("bus-1".into())
        };
        let original = play_link::write(&scenario, &source);
        let link = original.to_string();
        let marked = [".", ")", ").", ",", "!", "%3E", "%22", "]"].map(|mark| format!("{link}{mark}"));
        let others = [
            link.replace('&', "&amp;"),
            link.replace('&', "&amp;amp;"),
            link.replace('&', "&#38;") + ".",
            link.replace("#/", "#"),
            link.replace('#', "#%23"),
            format!("#{}", escaped(&link[1..])),
            format!("#{})", escaped(&escaped(&link))),
        ];
        for handed_on in marked.iter().chain(&others) {
            assert_eq!(Fragment::parse(handed_on).as_ref(), Ok(&original), "{handed_on}");
        }
    });
}

#[test]
fn any_languages_closing_mark_is_no_part_of_a_link() {
    let escaped = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    for link in ["#/play?t=bus-2&seed=5", "#/play?layout=spp&t=bus-2", "#/learn", "#/study?templates=%D0%B4%D0%B0"] {
        for mark in ["»", "»,", "\u{a0}»", " »", "“", "”.", "’", "›", "…", "。", "」", "）。", "，", "؟", "।", "🙂"]
        {
            for handed_on in
                [[link, mark].concat(), [link, &escaped(mark).replace("%2C", ",").replace("%2E", ".")].concat()]
            {
                let expected = Fragment::parse(link).unwrap();
                assert_eq!(Fragment::parse(&handed_on.replace(' ', "%20")), Ok(expected), "{handed_on}");
            }
        }
    }
}

#[test]
fn a_value_that_ends_in_a_stop_keeps_it() {
    let link = Fragment::parse("#/study").unwrap().with("templates", "Acme Inc.");
    assert_eq!(Fragment::parse(&link.to_string()), Ok(link));
}

#[test]
fn a_damaged_role_link_is_still_a_students() {
    let link = testing::read("tests/fixtures/v1/role-link.txt").trim().to_owned();
    let cut = (3..link.len()).map(|end| link[..end].to_owned());
    let paths = ["role", "/Role", "/rolle", "/", "", "%2Frole"].map(|path| link.replace("/role", path));
    for damaged in cut.chain(paths).chain([link.replace("v=1", "v=7"), link.replace('?', "%3F")]) {
        assert!(Fragment::is_for_student(&damaged), "{damaged}");
    }
    assert!(["", "#/play?d=x", "#/class?students=4", "#/plya"].iter().all(|other| !Fragment::is_for_student(other)));
}
