//! A temporary file of paid work, which stays unless the study is finished.

use std::{fs, path::PathBuf};

use crate::terminal;

/// Dropping it tells the user how to go on from the file.
pub struct Spare {
    path: PathBuf,
    advice: Option<String>,
}

impl Spare {
    pub fn new(path: PathBuf, advice: String) -> Self {
        Self { path, advice: Some(advice) }
    }

    pub fn discard(mut self) {
        self.advice = None;
        _ = fs::remove_file(&self.path);
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        self.advice.iter().for_each(|advice| terminal::remark(advice));
    }
}
