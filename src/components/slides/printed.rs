//! Every slide of a deck, one to a page, for as long as the browser prints.

use app::{shared::report::Slide, t};
use leptos::{portal::Portal, prelude::*};

use super::draw::{draw, source};
use crate::{
    browser::{clock, page},
    components::button::Button,
};

#[component]
pub fn PrintSlides(slides: Memo<Vec<Slide>>) -> impl IntoView {
    let is_printing = RwSignal::new(false);
    let listeners = [("beforeprint", true), ("afterprint", false)].map(|(name, is_on)| {
        window_event_listener_untyped(name, move |_| {
            if is_printing.get_untracked() != is_on {
                is_printing.set(is_on);
            }
        })
    });
    on_cleanup(move || listeners.into_iter().for_each(|listener| listener.remove()));
    // Printing stops the page, so the slides are drawn first.
    let print = move || {
        is_printing.set(true);
        clock::after(0.0, page::print);
    };
    let pages = move || {
        let page = |slide: Slide| {
            let source = source(&slide);
            view! { <div class="projector"><div class="slide">{draw(slide)}</div><div class="screen-foot">{source}</div></div> }
        };
        slides.get_untracked().into_iter().map(page).collect_view()
    };
    view! {
        <Button kind="quiet" on_press=print>{t!("reveal.print")}</Button>
        // A dialog cannot run over several pages, so these stand outside it.
        <Show when=move || is_printing.get()>
            <Portal><div class="printed-slides" aria-hidden="true">{pages()}</div></Portal>
        </Show>
    }
}
