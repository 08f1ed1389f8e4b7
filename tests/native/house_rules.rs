//! The invariants of `docs/architecture.md` that a search can check.

use crate::support::files;

/// Each layer, and the layers that it may use besides `text`.
const LAYERS: [(&str, &[&str]); 10] = [
    ("text", &[]),
    ("engine", &[]),
    ("study", &["engine"]),
    ("llm", &["engine"]),
    ("classroom", &["engine"]),
    ("runner", &["engine", "study", "llm"]),
    ("formats", &["engine", "study", "llm", "runner", "classroom"]),
    ("report", &["engine", "study", "llm", "classroom"]),
    ("lesson", &["engine", "study", "formats"]),
    ("browser", &["engine", "llm"]),
];

#[test]
fn imports_go_one_way_and_only_the_page_knows_the_browser() {
    for (layer, allowed) in LAYERS {
        for (path, text) in files(&format!("src/{layer}"), ".rs") {
            let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            let others = LAYERS
                .iter()
                .map(|(name, _)| *name)
                .chain(["ui"])
                .filter(|name| ![layer, "text"].contains(name) && !allowed.contains(name));
            let platform = ["leptos", "web_sys", "js_sys", "std::time"]
                .into_iter()
                .filter(|name| layer != "browser" || *name == "leptos");
            for name in others.chain(platform) {
                assert!(
                    [":", " ", "{"].iter().all(|before| !code.contains(&format!("{before}{name}::"))),
                    "{path} uses {name}"
                );
            }
        }
    }
}

#[test]
fn every_file_says_what_it_is_for() {
    for (path, text) in files("src", ".rs") {
        assert!(text.starts_with("//! "), "{path}");
    }
}
