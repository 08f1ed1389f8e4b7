//! A progress bar on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(label: &'static str, length: usize) -> ProgressBar {
    styled(label, length as u64, "{msg} {wide_bar} {pos}/{len}, {eta} left")
}

#[cfg(feature = "local-model")]
pub fn bytes(label: &'static str, length: u64) -> ProgressBar {
    styled(label, length, "{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left")
}

fn styled(label: &'static str, length: u64, template: &str) -> ProgressBar {
    let bar = ProgressBar::new(length).with_message(label).with_finish(ProgressFinish::AndClear);
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
