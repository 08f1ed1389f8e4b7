//! The teacher's guide, in the site and in the manual.

use app::{
    classes::{CASES, GuidePart, guide},
    shared::report::{Block, markdown::write_block},
};
use testing::{case, read};

const PAGE: &str = "docs/teaching.md";
const START: &str = "<!-- The rest is the site's guide, from public/locales/en/. To rewrite it: WRITE_MANUAL=1 cargo test --test app guide -->\n";

fn as_markdown(GuidePart { section, solution }: &GuidePart) -> String {
    // A table that is its whole section needs no caption.
    let caption = format!("\n**{}**\n", section.title);
    let blocks = |blocks: &[Block]| blocks.iter().map(write_block).collect::<String>().replace(&caption, "");
    let mut text = format!("\n## {}\n{}", section.title, blocks(&section.blocks));
    if !solution.is_empty() {
        text += &format!("\n<details>\n<summary>The solution</summary>\n{}\n</details>\n", blocks(solution));
    }
    text
}

#[test]
fn the_manuals_page_is_the_sites_guide() {
    let parts = guide(&CASES.map(|id| case(&format!("{id}-en"))));
    let page = read(PAGE);
    let (introduction, _) = page.split_once(START).unwrap();
    let expected = [introduction, START, &parts.iter().map(as_markdown).collect::<String>()].concat();
    if std::env::var_os("WRITE_MANUAL").is_some() {
        std::fs::write(format!("{}/../../{PAGE}", env!("CARGO_MANIFEST_DIR")), &expected).unwrap();
    }
    assert_eq!(read(PAGE), expected);
}

#[test]
fn only_a_solution_gives_a_case_away() {
    let cases = CASES.map(|id| case(&format!("{id}-en")));
    let parts = guide(&cases);
    let open = format!("{:?}", Vec::from_iter(parts.iter().map(|part| &part.section)));
    for exercise in &cases {
        let answer = &exercise.template.options[exercise.template.correct];
        assert!(!open.contains(answer) && format!("{parts:?}").contains(&format!("The answer: {answer}.")));
    }
    assert!(!open.contains(".hint"));
}
