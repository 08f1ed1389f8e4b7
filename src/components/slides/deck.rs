//! Turns slides, by button or by clicker. It fills the dialog that it is in.

use app::{shared::report::Slide, t};
use leptos::prelude::*;

use super::{
    draw::{draw, source},
    printed::PrintSlides,
    screen::listen_to_clicker,
};
use crate::components::button::Button;

#[component]
pub fn Deck(
    slides: Memo<Vec<Slide>>,
    #[prop(into)] position: Signal<usize>,
    #[prop(into)] on_turn: Callback<usize>,
) -> impl IntoView {
    let last = move || slides.read().len().saturating_sub(1);
    let position = Memo::new(move |_| position.get().min(last()));
    let turn = move |by: isize| on_turn.run(position.get().saturating_add_signed(by).min(last()));
    listen_to_clicker(turn);
    let slide = Memo::new(move |_| {
        let position = position.get();
        slides.read().get(position).cloned()
    });
    view! {
        <div class="projector">
            <div class="slide" role="status">
                // Each slide is built afresh, so that it is fitted and its new facts drop in.
                <For each=move || [format!("{:?}", slide.get())] key=String::clone children=move |_| slide.get_untracked().map(draw) />
            </div>
            <div class="row spread screen-foot">
                {move || slide.read().as_ref().map(source)}
                <div class="row">
                    <PrintSlides slides />
                    <Button disabled=Signal::derive(move || position.get() == 0) on_press=move || turn(-1)>{t!("common.previous")}</Button>
                    <span class="position">{move || format!("{} / {}", position.get() + 1, last() + 1)}</span>
                    <Button kind="primary" disabled=Signal::derive(move || position.get() == last()) on_press=move || turn(1)>{t!("common.next")}</Button>
                </div>
            </div>
        </div>
    }
}
