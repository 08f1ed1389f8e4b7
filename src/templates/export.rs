//! Downloads templates.

use std::sync::Arc;

use app::templates::{template_file, template_table, with_free_ids};
use engine::Template;
use serde_json::Value;

use crate::browser::files;

fn file_name(templates: &[Arc<Template>], extension: &str) -> String {
    let stem = match templates {
        [only] => template_file::slug(&only.id),
        _ => "templates".to_owned(),
    };
    stem + extension
}

pub fn export_json(templates: &[Arc<Template>]) {
    let mut values: Vec<Value> = templates.iter().map(|template| template_file::write(template)).collect();
    let value = if values.len() == 1 { values.remove(0) } else { Value::Array(values) };
    files::download(&file_name(templates, ".json"), &format!("{value:#}\n"));
}

/// A table tells templates apart by id alone, so two edits of one original are numbered.
pub fn export_csv(templates: &[Arc<Template>]) {
    let templates_apart = with_free_ids(templates.to_vec(), &mut std::iter::empty());
    files::download(&file_name(templates, ".csv"), &template_table::write(&templates_apart));
}
