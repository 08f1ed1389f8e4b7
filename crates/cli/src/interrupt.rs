//! Ctrl+C. It ends the program at once, unless some work has asked to wind itself up.

use std::{
    process,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static PRESSES: AtomicUsize = AtomicUsize::new(0);

pub fn listen(exit_status: u8) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || {
        PRESSES.fetch_add(1, SeqCst);
        if !IS_WATCHED.load(SeqCst) {
            eprintln!("hidden-profile: interrupted");
            process::exit(exit_status.into());
        }
    })
}

/// While one lives, Ctrl+C is only counted.
pub struct Watch(());

impl Watch {
    pub fn begin() -> Self {
        IS_WATCHED.store(true, SeqCst);
        Self(())
    }

    pub fn presses(&self) -> usize {
        PRESSES.load(SeqCst)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        IS_WATCHED.store(false, SeqCst);
    }
}
