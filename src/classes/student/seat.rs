//! A student takes a group, and then a seat in it.

use app::{
    classes::{MAX_SEATS, SeatId, StudentEvent},
    t,
};
use leptos::prelude::*;

use super::phone::Phone;
use crate::{browser::page, components::Button};

#[component]
pub fn SeatChooser() -> impl IntoView {
    let phone = expect_context::<Phone>();
    let group = RwSignal::new(None::<usize>);
    let numbers = |count: usize, name: fn(usize) -> String, choose: Callback<usize>| {
        let button = |number: usize| view! { <Button name=name(number + 1) on_press=move || choose.run(number)>{number + 1}</Button> };
        view! { <div class="numbers">{(0..count).map(button).collect_view()}</div> }
    };
    let page = move || {
        let groups = phone.invitation.read().groups.clone();
        page::arrive();
        let Some((own, seats)) = group.get().and_then(|own| Some((own, groups.get(own)?.seats))) else {
            let choose = Callback::new(move |own| group.set(Some(own)));
            return view! {
                <h1 tabindex="-1">{t!("student.which-group")}</h1>
                {numbers(groups.len(), |number| t!("class.group", number = number), choose)}
            }
            .into_any();
        };
        let sit = Callback::new(move |seat| {
            phone.send(StudentEvent::Sit(SeatId { group: own, seat }));
            phone.is_moving.set(false);
        });
        view! {
            <h1 tabindex="-1">{t!("student.which-seat", group = own + 1)}</h1>
            <p>{t!("student.seat-hint")}</p>
            {numbers(seats, |number| t!("class.seat", number = number), sit)}
            <div class="row spread">
                <Button kind="quiet" on_press=move || group.set(None)>{t!("student.other-group")}</Button>
                {(seats < MAX_SEATS).then(|| view! { <Button kind="quiet" on_press=move || sit.run(seats)>{t!("student.extra-seat")}</Button> })}
            </div>
        }
        .into_any()
    };
    view! {
        <div class="sheet student">
            {page}
            <Show when=move || phone.is_moving.get()>
                <Button on_press=move || phone.is_moving.set(false)>{t!("common.cancel")}</Button>
            </Show>
        </div>
    }
}
