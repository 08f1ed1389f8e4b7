//! Templates from the sheets of a workbook.

use std::collections::HashMap;

use engine::Pace;
use llm::shorten::excerpt;
use serde_json::value::RawValue;

use super::{outcome::Import, table};
use crate::{shared::files::Row, t};

/// An object whose values are parsed only when they are wanted, so that no one step is long.
type Fields<'a> = HashMap<&'a str, &'a RawValue>;

pub(crate) async fn read(sheets: &RawValue, pace: &dyn Pace) -> Import {
    let sheets: Vec<Fields> = serde_json::from_str(sheets.get()).unwrap_or_default();
    let mut import = Import::default();
    for sheet in sheets {
        pace.yield_now(0.0).await;
        let field = |name: &str| sheet.get(name).map_or("", |value| value.get());
        let name = excerpt(&serde_json::from_str::<String>(field("name")).unwrap_or_default(), 40);
        let unread: Vec<&RawValue> = serde_json::from_str(field("rows")).unwrap_or_default();
        let rows = || unread.iter().filter_map(|row| serde_json::from_str::<Row>(row.get()).ok());
        if table::has_header(&mut rows()) {
            let mut read = table::read(&mut rows().map(Ok), pace).await;
            for problem in &mut read.problems {
                *problem = t!("import.in-sheet", name = name, problem = problem);
            }
            if field("hidden") == "true" {
                read.notes.push(t!("import.hidden-sheet", name = name));
            }
            import.extend(read);
        } else if !unread.is_empty() {
            import.notes.push(t!("import.skipped-sheet", name = name));
        }
    }
    if import.templates.is_empty() && import.problems.is_empty() {
        Import::refused(t!("table.no-header"))
    } else {
        import
    }
}
