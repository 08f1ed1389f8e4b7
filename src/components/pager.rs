//! Shows a long list a page at a time.

use std::ops::Range;

use app::{shared::text::number::grouped, t};
use leptos::prelude::*;

use super::button::Button;

#[derive(Clone, Copy)]
pub struct Paging {
    wanted: RwSignal<usize>,
    count: Memo<usize>,
    size: usize,
}

impl Paging {
    pub fn new(size: usize, count: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        Self { wanted: RwSignal::new(0), count: Memo::new(move |_| count()), size }
    }

    pub fn range(self) -> Range<usize> {
        self.page() * self.size..self.count.get().min((self.page() + 1) * self.size)
    }

    pub fn rewind(self) {
        self.wanted.set(0);
    }

    /// The list may have shrunk.
    fn page(self) -> usize {
        self.wanted.get().min(self.count.get().saturating_sub(1) / self.size)
    }
}

#[component]
pub fn Pager(paging: Paging) -> impl IntoView {
    let count = move || paging.count.get();
    let place = move || {
        let Range { start, end } = paging.range();
        t!("trials.range", first = grouped(start + 1), last = grouped(end), count = grouped(count()))
    };
    let turn = move |by: isize| paging.wanted.set(paging.page().saturating_add_signed(by));
    view! {
        <Show when=move || { count() > paging.size }>
            <div class="row">
                <Button repeats=true disabled=Signal::derive(move || paging.page() == 0) on_press=move || turn(-1)>{t!("common.previous")}</Button>
                <span class="note">{place}</span>
                <Button repeats=true disabled=Signal::derive(move || paging.range().end == count()) on_press=move || turn(1)>{t!("common.next")}</Button>
            </div>
        </Show>
    }
}
