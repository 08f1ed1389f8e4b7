//! Templates as a table, one fact a row. `import::table` reads it back.

use std::sync::Arc;

use engine::{Choice, Holders, Stance, Template};

use crate::shared::files::Writer;

/// Those from `title` on are optional. They make the table as complete as the JSON.
pub const COLUMNS: &str = "template,task,options,correct,decoy,fact,option,stance,relevant,holders,title,criteria,agents,labels,weight,unchecked,names";

/// It opens with a byte order mark, without which Excel misreads UTF-8.
pub fn write(templates: &[Arc<Template>]) -> String {
    let mut table = Writer::with_header(&["\u{feff}", COLUMNS].concat());
    for template in templates {
        let name = |option: Option<usize>| option.map_or("", |option| &template.options[option]);
        let options = joined(&template.options);
        let criteria = joined(&template.criteria);
        let names = joined(&template.names);
        let agents = template.agents.to_string();
        for (position, fact) in template.facts.iter().enumerate() {
            let once = |text| if position == 0 { text } else { "" };
            let holders = match fact.holders {
                Some(Holders::NOBODY) => "none".to_owned(),
                holders => holders.unwrap_or_default().tag_text().replace(['[', ']'], "").replace(',', ", "),
            };
            table.text(once(&template.id));
            table.text(once(&template.task));
            table.text(once(&options));
            table.text(once(name(Some(template.correct))));
            table.text(once(name(template.decoy)));
            table.text(&fact.text);
            table.text(name(fact.label.option));
            table.text(fact.label.stance.map_or("", Stance::id));
            table.text(fact.label.relevant.map_or("", |relevant| if relevant { "yes" } else { "no" }));
            table.text(&holders);
            table.text(once(&template.title));
            table.text(once(&criteria));
            table.text(once(&agents));
            table.text(once(if template.model_labelled { "model" } else { "" }));
            table.text(&fact.label.weight.to_string());
            table.text(if fact.label.is_unchecked { "yes" } else { "" });
            table.text(once(&names));
            table.end_row();
        }
    }
    table.finish()
}

fn joined(items: &[String]) -> String {
    items.iter().map(|item| item.replace('\\', "\\\\").replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
}

/// The items of a cell that has `|` between them.
pub fn split(cell: &str) -> Vec<String> {
    split_with_gaps(cell).into_iter().filter(|item| !item.is_empty()).collect()
}

/// The same, for a list in which an empty item keeps its place.
pub fn split_with_gaps(cell: &str) -> Vec<String> {
    let mut items = Vec::new();
    let mut item = String::new();
    let mut characters = cell.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => item.push(characters.next_if(|next| "\\|".contains(*next)).unwrap_or('\\')),
            '|' => items.push(std::mem::take(&mut item)),
            other => item.push(other),
        }
    }
    items.iter().chain([&item]).map(|item| item.trim().to_owned()).collect()
}
