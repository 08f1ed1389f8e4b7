//! Seats that have more than one report. The teacher chooses which counts.

use app::{
    classes::{ClassEvent, SeatClaim, StudentReport},
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use crate::{
    classes::{open_class::OpenClass, sheet::seat_name},
    components::Button,
};

#[derive(Clone, PartialEq)]
struct Rival {
    source: String,
    report: StudentReport,
}

#[component]
pub fn Claims() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let contested = Memo::new(move |_| {
        let round = open_class.round.get();
        let class = open_class.class.read();
        let claims = class.round_results[round].claims().into_values().filter(|rivals| rivals.len() > 1);
        let owned = |claim: SeatClaim| Rival { source: claim.source.to_owned(), report: claim.filed.report.clone() };
        claims.map(|rivals| rivals.into_iter().map(owned).collect()).collect::<Vec<Vec<Rival>>>()
    });
    let rival = move |(position, Rival { source, report }): (usize, Rival)| {
        let options = open_class.shown.get_untracked().exercise.template.options.clone();
        let [first, decision, second] = report.choices.in_order().map(|choice| {
            choice.and_then(|option| options.get(option)).map_or("–".to_owned(), |name| excerpt(name, 24))
        });
        let pick = move || open_class.send(ClassEvent::Pick { round: report.round, source: source.clone() });
        let tool = match position {
            0 => view! { <strong>{t!("claims.counted")}</strong> }.into_any(),
            _ => view! { <Button on_press=pick>{t!("claims.count-this")}</Button> }.into_any(),
        };
        view! { <li class="row">{t!("claims.report", first = first, decision = decision, second = second)}{tool}</li> }
    };
    let seat = move |rivals: Vec<Rival>| {
        let text = t!("claims.twice", seat = seat_name(rivals[0].report.seat_id()), count = rivals.len());
        let items = rivals.into_iter().enumerate().map(rival).collect_view();
        view! { <div class="warning"><p class="strong">{text}</p><ul class="bare">{items}</ul></div> }
    };
    move || {
        let seats = Some(contested.get()).filter(|seats| !seats.is_empty())?;
        Some(view! {
            <div class="stack long-list" tabindex="0" role="group" aria-label=t!("claims.title")>
                {seats.into_iter().map(seat).collect_view()}
            </div>
        })
    }
}
