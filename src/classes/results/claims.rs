//! Students' reports, each of which the teacher can take out, and the seats that have more than one.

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
struct Claim {
    source: String,
    report: StudentReport,
    counts: bool,
    is_removed: bool,
}

/// Each seat's claims, in the round that is shown.
fn seats(open_class: OpenClass) -> Vec<Vec<Claim>> {
    let round = open_class.round.get();
    let class = open_class.class.read();
    let owned = |SeatClaim { source, filed, counts, .. }: SeatClaim| Claim {
        source: source.to_owned(),
        report: filed.report.clone(),
        counts,
        is_removed: filed.is_removed,
    };
    class.round_results[round].claims().into_values().map(|rivals| rivals.into_iter().map(owned).collect()).collect()
}

#[component]
pub fn Claims() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let contested = Memo::new(move |_| {
        let mut seats = seats(open_class);
        seats.iter_mut().for_each(|rivals| rivals.retain(|claim| !claim.is_removed));
        seats.retain(|rivals| rivals.len() > 1);
        seats
    });
    let seat = move |rivals: Vec<Claim>| {
        let text = t!("claims.twice", seat = seat_name(rivals[0].report.seat_id()), count = rivals.len());
        view! { <div class="warning"><p class="strong">{text}</p><ClaimList claims=rivals /></div> }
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

#[component]
pub fn GroupReports(group: usize) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let own = Memo::new(move |_| {
        seats(open_class).into_iter().flatten().filter(|claim| claim.report.group == group).collect()
    });
    move || view! { <ClaimList claims=own.get() /> }
}

#[component]
fn ClaimList(claims: Vec<Claim>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let options = open_class.shown.get_untracked().exercise.template.options.clone();
    let line = |Claim { source, report, counts, is_removed }: Claim| {
        let [first, decision, second] = report.choices.in_order().map(|choice| {
            choice.and_then(|option| options.get(option)).map_or("–".to_owned(), |name| excerpt(name, 24))
        });
        let round = report.round;
        let toggle =
            move || open_class.send(ClassEvent::SetRemoved { round, source: source.clone(), is_removed: !is_removed });
        view! {
            <li class="row">
                <span class:absent=is_removed>{t!("claims.report", seat = report.seat + 1, first = first, decision = decision, second = second)}</span>
                <strong>{if counts { t!("claims.counted") } else { t!("claims.not-counted") }}</strong>
                <Button kind="quiet" on_press=toggle>{if is_removed { t!("claims.put-back") } else { t!("claims.remove") }}</Button>
            </li>
        }
    };
    (!claims.is_empty()).then(|| view! { <ul class="bare">{claims.into_iter().map(line).collect_view()}</ul> })
}
