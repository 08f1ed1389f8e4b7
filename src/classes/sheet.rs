//! The parts of a student's sheet, on paper and on a phone.

use app::{
    classes::{
        Handout, OptionFacts, Remedy, SeatId,
        qr::{self, Code},
    },
    shared::text::{Named, list},
    t,
};
use leptos::prelude::*;

pub fn seat_name(SeatId { group, seat }: SeatId) -> String {
    t!("handout.seat", group = group + 1, seat = seat + 1)
}

/// `sheet` is one seat's.
pub fn briefing(sheet: &Handout) -> impl IntoView + use<> {
    let role = sheet.roles[0].clone();
    let story = sheet.story.clone();
    let name = (!role.name.is_empty()).then(|| t!("sheet.role", name = role.name) + " ");
    view! {
        {(!story.is_empty()).then(|| view! { <p class="sheet-story">{story}</p> })}
        <p class="sheet-role"><strong>{name}</strong>{role.briefing}</p>
        <p class="sheet-task"><strong>{sheet.task.clone()}</strong>" "{t!("sheet.options", options = list(&sheet.options))}</p>
    }
}

/// The facts under their options. `item` draws the one at a position on the sheet.
pub fn facts(sheet: &Handout, item: &dyn Fn(usize, String) -> AnyView) -> impl IntoView + use<> {
    let groups = sheet.by_option();
    let unnamed = if groups.len() == 1 { t!("handout.facts") } else { t!("sheet.other-facts") };
    let group = |OptionFacts { option, positions }: OptionFacts| {
        let items = positions
            .into_iter()
            .map(|position| view! { <li>{item(position, sheet.clues[position].text.clone())}</li> });
        view! { <div><h3>{option.map_or_else(|| unnamed.clone(), str::to_owned)}</h3><ul>{items.collect_view()}</ul></div> }
    };
    view! { <div class="sheet-facts">{groups.into_iter().map(group).collect_view()}</div> }
}

pub fn rule(remedy: Option<Remedy>) -> impl IntoView {
    remedy.map(|remedy| view! { <p class="sheet-rule"><strong>{t!("sheet.rule")}</strong>" "{remedy.hint()}</p> })
}

/// None for a link that is too long. Its width is the least that scans from paper.
pub fn qr_code(address: &str, label: String) -> Option<impl IntoView + use<>> {
    let Code { side, path } = qr::code(address)?;
    let width = format!("{:.0}mm", f64::from(side) * qr::MODULE_MILLIMETRES);
    Some(
        view! { <svg class="qr" role="img" aria-label=label width=width viewBox=format!("0 0 {side} {side}")><path d=path /></svg> },
    )
}
