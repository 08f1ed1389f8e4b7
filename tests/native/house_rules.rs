//! The invariants of `docs/architecture.md` that a search can check. The compiler keeps the browser out of the core.

use crate::support::files;

/// Each layer of the core, and the layers that it may use besides `text`.
const LAYERS: [(&str, &[&str]); 9] = [
    ("text", &[]),
    ("engine", &[]),
    ("study", &["engine"]),
    ("llm", &["engine"]),
    ("classroom", &["engine"]),
    ("runner", &["engine", "study", "llm"]),
    ("formats", &["engine", "study", "llm", "runner", "classroom"]),
    ("report", &["engine", "study", "llm", "classroom"]),
    ("lesson", &["engine", "study", "classroom", "formats"]),
];

fn assert_unused<'a>(folder: &str, modules: impl Iterator<Item = &'a str> + Clone) {
    for (path, text) in files(folder, ".rs") {
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for name in modules.clone() {
            let is_used = [":", " ", "{"].iter().any(|before| code.contains(&format!("{before}{name}::")));
            assert!(!is_used, "{path} uses {name}");
        }
    }
}

#[test]
fn imports_go_one_way() {
    for (layer, allowed) in LAYERS {
        let others = LAYERS.iter().map(|(name, _)| *name).chain(["app", "legacy"]);
        let barred = others.filter(|name| ![layer, "text"].contains(name) && !allowed.contains(name));
        assert_unused(&format!("crates/core/src/{layer}"), barred);
    }
    assert_unused("src/browser", ["leptos", "ui"].into_iter());
}

#[test]
fn the_core_has_no_clock() {
    assert_unused("crates/core/src", ["std::time", "Instant", "SystemTime"].into_iter());
}

#[test]
fn every_file_says_what_it_is_for() {
    for (path, text) in [files("src", ".rs"), files("crates", ".rs")].concat() {
        assert!(text.starts_with("//! "), "{path}");
    }
}

/// `tests/e2e/support/strict-reporter.js` does the same for the browser tests.
#[test]
fn no_test_is_skipped() {
    for (path, text) in ["src", "crates", "tests/native"].iter().flat_map(|folder| files(folder, ".rs")) {
        assert!(text.lines().all(|line| !line.trim().starts_with("#[ignore")), "{path}");
    }
}
