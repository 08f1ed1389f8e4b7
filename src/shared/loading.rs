//! Code that loads on demand. `scripts/build` moves what only a split point reaches into a file of its own.

use app::t;
use futures::{
    FutureExt,
    future::{Either, LocalBoxFuture, select},
};

use super::{
    language,
    notices::{Notice, Offer},
};
use crate::browser::{address, clock, fetch};

const PATIENCE_MILLISECONDS: f64 = 30_000.0;

pub type Loading<T> = LocalBoxFuture<'static, Result<T, NotLoaded>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotLoaded {
    Unreachable,
    /// The site has a new release, and this one's files are gone.
    Outdated,
}

/// Declares `fn NAME() -> Loading<TYPE>`, which gives the value once the file `CHUNK` is here. The value is a function
/// or a table of them, so that a caller can then run it at once, under its own reactive owner.
macro_rules! split_point {
    ($chunk:ident: $visibility:vis fn $name:ident() -> $kind:ty = $value:expr) => {
        $visibility fn $name() -> $crate::shared::loading::Loading<$kind> {
            #[cfg(split)]
            #[leptos::wasm_split::wasm_split($chunk, wasm_split_path = leptos::wasm_split, fallible)]
            fn $name() -> Result<$kind, $crate::shared::loading::NotLoaded> {
                Ok($value)
            }
            #[cfg(not(split))]
            async fn $name() -> Result<$kind, $crate::shared::loading::NotLoaded> {
                Ok($value)
            }
            $crate::shared::loading::with_messages(Box::pin($name()))
        }
    };
}

pub fn with_messages<T: 'static>(code: Loading<T>) -> Loading<T> {
    Box::pin(async move {
        let mut value = None;
        finish(Box::pin(async { code.await.map(|loaded| value = Some(loaded)).ok() })).await?;
        value.ok_or(NotLoaded::Unreachable)
    })
}

async fn finish(code: LocalBoxFuture<'_, Option<()>>) -> Result<(), NotLoaded> {
    let both = futures::future::join(code, language::complete()).boxed_local();
    match select(both, clock::sleep(PATIENCE_MILLISECONDS).boxed_local()).await {
        Either::Left(((Some(()), Some(())), _)) => Ok(()),
        Either::Left(_) if fetch::is_site_replaced().await == Some(true) => Err(NotLoaded::Outdated),
        _ => Err(NotLoaded::Unreachable),
    }
}

impl NotLoaded {
    pub fn advice(self) -> String {
        match self {
            NotLoaded::Unreachable => t!("loading.unreachable"),
            NotLoaded::Outdated => t!("loading.outdated"),
        }
    }

    pub fn notice(self) -> Notice {
        let reload = || Offer { label: t!("loading.reload"), act: std::sync::Arc::new(address::reload) };
        Notice { text: self.advice(), is_refusal: true, offer: (self == NotLoaded::Outdated).then(reload) }
    }
}

impl From<leptos::wasm_split::SplitLoaderError> for NotLoaded {
    fn from(_: leptos::wasm_split::SplitLoaderError) -> Self {
        NotLoaded::Unreachable
    }
}
