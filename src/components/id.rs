//! Ids that tie a label to its field.

use std::sync::atomic::{AtomicUsize, Ordering};

pub fn fresh_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("id-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}
