//! The board's memory as a list and as a paragraph, each on its seesaw.

use app::lesson::TwoForms;
use leptos::prelude::*;

use super::open_lesson::OpenLesson;
use crate::play::{LessonBoard, SeesawFigure};

#[component]
pub fn Forms() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let LessonBoard(open_board) = expect_context();
    let forms = Memo::new(move |_| TwoForms::of(&open_board.board_result.get()));
    let seesaw = move |form: usize| {
        view! { <SeesawFigure seesaw=Signal::derive(move || Some(forms.read().seesaws[form].clone())) board_result=open_board.board_result /> }
    };
    let items = move || forms.get().list.into_iter().map(|text| view! { <li>{text}</li> }).collect_view();
    view! {
        <section class="panel forms" aria-label=lesson.text("forms")>
            <h2>{lesson.text("forms")}</h2>
            <div class="pair">
                <div class="stack"><h3>{lesson.text("list")}</h3>{seesaw(0)}<ul>{items}</ul></div>
                <div class="stack"><h3>{lesson.text("paragraph")}</h3>{seesaw(1)}<p>{move || forms.get().paragraph}</p></div>
            </div>
            <p class="note">{lesson.text("forms-note")}</p>
        </section>
    }
}
