//! The parts of a view that follow signals.

use std::sync::Arc;

use leptos::{either::Either, prelude::*};

pub type Getter<T> = Arc<dyn Fn() -> T + Send + Sync>;
pub type Setter<T> = Arc<dyn Fn(T) + Send + Sync>;

/// A value that a control shows and changes.
#[derive(Clone)]
pub struct Binding<T> {
    pub get: Getter<T>,
    pub set: Setter<T>,
}

pub fn bind<T>(get: impl Fn() -> T + Send + Sync + 'static, set: impl Fn(T) + Send + Sync + 'static) -> Binding<T> {
    Binding { get: Arc::new(get), set: Arc::new(set) }
}

pub fn bound<T: Clone + Send + Sync + 'static>(signal: RwSignal<T>) -> Binding<T> {
    bind(move || signal.get(), move |value| signal.set(value))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// Redraws in place, so a focused button stays focused. Fields need [`remount`], since their nodes hold state.
pub fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(view: Getter<AnyView>) -> AnyView {
        (move || view()).into_any()
    }
    erased(Arc::new(view))
}

/// Like [`live`], for something that is not always there.
pub fn maybe(view: impl Fn() -> Option<AnyView> + Send + Sync + 'static) -> AnyView {
    live(move || view().unwrap_or_else(nothing))
}

pub fn live_text(text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    fn erased(text: Getter<String>) -> AnyView {
        (move || text()).into_any()
    }
    erased(Arc::new(text))
}

/// Builds the view afresh whenever the key changes, and only then.
pub fn remount(
    key: impl Fn() -> usize + Send + Sync + 'static,
    view: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    remount_erased(Arc::new(key), Arc::new(view))
}

fn remount_erased(key: Getter<usize>, view: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
    let (key, mut is_left) = (Memo::new(move |_| key()), false);
    // Switching sides each time stops Leptos from reusing the old nodes.
    let alternating = move || {
        let key = key.get();
        let built = untrack(|| view(key));
        is_left = !is_left;
        if is_left { Either::Left(built) } else { Either::Right(built) }
    };
    alternating.into_any()
}

pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn erased(condition: Getter<bool>, view: Getter<AnyView>) -> AnyView {
        remount(move || usize::from(condition()), move |is_shown| if is_shown == 1 { view() } else { nothing() })
    }
    erased(Arc::new(condition), Arc::new(view))
}

/// Runs now, and again whenever a signal that it read changes, for as long as the view lives.
pub fn watch(effect: impl Fn() + 'static) {
    fn erased(effect: Box<dyn Fn()>) {
        Effect::new(move |_: Option<()>| effect());
    }
    erased(Box::new(effect));
}
