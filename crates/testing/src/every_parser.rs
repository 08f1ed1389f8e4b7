//! One input through every parser of outside data. The fuzz target shares this file.

use std::sync::{Arc, LazyLock};

use app::{
    backup::backup_file,
    classes::{
        ClassList, drafts, invitation,
        legacy::{class_link, class_record},
        report_code, roster,
        seating_record::SeatingRecord,
    },
    memories::{memory_file, own_code::OwnCode},
    play::play_link,
    runs::{run_entries, run_exports, run_file, run_turn},
    shared::{
        code,
        files::{Content, Lines},
        links::{fragment::Fragment, study_link},
    },
    studies::gate::Baseline,
    templates::{builtin, import, template_file, template_record::SavedTemplate, template_table},
    transcripts::{
        check::{Check, check_records},
        log,
    },
};
use engine::{Case, Meeting, Template};
use llm::{Purpose, Response, reading, response, shorten};
use matcher::FactMatcher;

static TEMPLATE: LazyLock<Arc<Template>> = LazyLock::new(|| Arc::new(builtin::default()));
static MATCHER: LazyLock<FactMatcher> = LazyLock::new(|| FactMatcher::new(&TEMPLATE));

/// Panics only on a fault: a parser that panics, or a template that export and import would change.
pub fn survives(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(fragment) = Fragment::parse(&text) {
        let linked = fragment.get("d").and_then(|packed| play_link::unpack_template(packed).ok());
        let template = linked.map_or(TEMPLATE.clone(), Arc::new);
        let (scenario, _) = play_link::read(&fragment, template.clone());
        _ = Meeting::hold(&Case::new(template.clone()), &scenario.draws(), &scenario.holders(), 50)
            .remember(&scenario.settings);
        _ = (
            class_link::read(&fragment, template).0.seating(),
            class_link::read_sheet(&fragment),
            invitation::read(&fragment),
            study_link::read(&fragment),
        );
    }

    let contents = [Content::of(&hidden_profile_import::read(bytes)), Content::of(&text)];
    for template in contents.iter().flat_map(|content| import::from_content(content).templates) {
        assert_eq!(template_file::read(&template_file::write(&template)).as_ref(), Ok(&template));
        _ = import::from_content(&Content::pasted(&template_table::write(&[Arc::new(template)])));
    }

    for mut import in contents.iter().flat_map(drafts::ExerciseImport::begin) {
        _ = (import.confirm(), import.draft.finish());
    }
    _ = (
        roster::RosterTable::of(&text, &Default::default()),
        app::lesson::PastedReceipts::of(&text, &Default::default()),
    );
    for key in ["cohort/00000001", "class/1", "check/1/"] {
        let records = [(key.to_owned(), text.to_string())];
        _ = (ClassList::read(&records), check_records::list(&records), Check::read("1", &records));
    }
    _ = (roster::read(&text), serde_json::from_str(&text).map(SeatingRecord::into_seating));
    code::find(report_code::PREFIX, &text).into_iter().for_each(|found| drop(found.bits.map(report_code::read)));
    _ = (
        log::read(&text, &TEMPLATE.options, &Default::default()),
        [OwnCode::Memory, OwnCode::Pipeline].map(|code| memory_file::read_line(code, &text)),
        memory_file::read_case(&text),
        Baseline::read(&text),
        MATCHER.read(&text),
    );

    _ = (reading::decision(&text, &TEMPLATE.options), reading::reasoning(&text), reading::number_list(&text, 12));
    _ = (reading::labels(&text, 2, &TEMPLATE.options), reading::yes_or_no(&text), shorten::cut_to_budget(&text, 20));
    for status in [200, 429] {
        _ = response::reply(
            Purpose::Decision,
            &Response { status, retry_after: Some(text.to_string()), body: text.to_string() },
        );
    }
    let mut lines = Lines::default();
    let (first, rest) = bytes.split_at(bytes.len() / 2);
    _ = lines.add(first, false).and_then(|_| lines.add(rest, true));
    _ = (
        run_file::parse_header(&text).and_then(|header| run_file::read_header(&header)),
        run_turn::read(&text),
        run_exports::read(&text),
        run_entries::read(&text),
        class_record::read(&text),
        SavedTemplate::read("", &text),
        backup_file::read_record(&text),
    );
}
