//! Templates by a built-in id, or from any file that the page imports.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Error, Result, ensure};
use app::templates::{builtin, import, template_file};
use engine::Template;
use include_dir::{Dir, include_dir};

use crate::{files, terminal};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../public/templates");
const PROBLEMS_LISTED: usize = 50;

pub fn is_built_in(name: &str) -> bool {
    builtin::language(name).is_some()
}

pub fn built_in(id: &str) -> Result<Arc<Template>> {
    let file = BUILT_IN.get_file([id, ".json"].concat()).filter(|_| is_built_in(id));
    let text =
        file.and_then(|file| file.contents_utf8()).with_context(|| format!("there is no built-in template “{id}”"))?;
    template_file::parse(text).map(Arc::new).map_err(|problems| Error::msg(problems.join(" ")))
}

pub fn named(name: &str) -> Result<Vec<Arc<Template>>> {
    if is_built_in(name) {
        return Ok(vec![built_in(name)?]);
    }
    ensure!(
        Path::new(name).exists(),
        "“{name}” is neither a file nor a built-in template, such as {}",
        builtin::DEFAULT_ID
    );
    let import = import::from_content(&files::content(Path::new(name))?);
    let count = import.problems.len();
    let listed = import.problems.iter().take(PROBLEMS_LISTED);
    let problems: String = listed.map(|problem| format!("\n  {problem}")).collect();
    ensure!(count == 0, "{name} has {count} {}:{problems}", if count == 1 { "problem" } else { "problems" });
    for note in &import.notes {
        terminal::remark(&format!("{name}: {note}"));
    }
    Ok(import.templates.into_iter().map(Arc::new).collect())
}
