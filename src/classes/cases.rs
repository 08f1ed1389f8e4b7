//! Fetches the built-in cases.

use std::sync::Arc;

use app::{
    classes::{Exercise, exercise_file},
    shared::text,
    t,
};

use crate::browser::fetch;

/// `case` is such as `hire-en`.
pub async fn named(case: &str) -> Result<Arc<Exercise>, String> {
    let read = async { exercise_file::read_case(case, &fetch::own_file(&exercise_file::path(case)?).await?) };
    read.await.map(Arc::new).ok_or_else(|| t!("common.not-fetched", name = case))
}

/// `id` is one of `CASES`.
pub async fn in_language(id: &str) -> Result<Arc<Exercise>, String> {
    named(&[id, "-", text::language().code].concat()).await
}
