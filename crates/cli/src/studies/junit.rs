//! The gate's verdict as JUnit XML, which CI systems show as tests.

use std::io::{self, Write};

use app::studies::gate::GateStanding;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{failed_trial::FailedTrial, verdict::Worded};
use crate::terminal::plain;

const SUITE: &str = "hidden-profile";

/// A test for each check. One that cannot tell is an error.
pub fn write(checks: &[Worded], file: impl Write) -> io::Result<()> {
    let count = |standing: GateStanding| checks.iter().filter(|check| check.standing == standing).count().to_string();
    let totals = [
        ("name", SUITE.to_owned()),
        ("tests", checks.len().to_string()),
        ("failures", count(GateStanding::Failed)),
        ("errors", count(GateStanding::Unsure)),
    ];
    let mut writer = Writer::new_with_indent(file, b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suite =
        writer.create_element("testsuite").with_attributes(totals.iter().map(|(name, value)| (*name, &**value)));
    suite.write_inner_content(|writer| checks.iter().try_for_each(|check| write_case(writer, check)))?;
    Ok(())
}

fn write_case(writer: &mut Writer<impl Write>, check: &Worded) -> io::Result<()> {
    let kind = match check.standing {
        GateStanding::Passed => "system-out",
        GateStanding::Unsure => "error",
        GateStanding::Failed => "failure",
    };
    let lines: Vec<String> =
        [check.sentence.clone()].into_iter().chain(check.failures.iter().map(FailedTrial::text)).collect();
    let sentence = plain(&check.sentence);
    let message = (check.standing != GateStanding::Passed).then_some(("message", sentence.as_str()));
    let case = writer.create_element("testcase").with_attributes([("classname", SUITE), ("name", &check.name)]);
    case.write_inner_content(|writer| {
        let detail = writer.create_element(kind).with_attributes(message);
        detail.write_text_content(BytesText::new(&plain(&lines.join("\n\n")))).map(drop)
    })?;
    Ok(())
}
