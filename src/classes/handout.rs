//! The one link for phones, the students' printed sheets, and the teacher's own pages.

use app::{
    classes::{
        ClassEvent, ClassHeader, ClockEvent, GroupCondition, Moment, SeatId, Way, is_local, key, public_address, qr,
    },
    shared::report::Section,
    t,
};
use engine::{Choice, choices};
use leptos::prelude::*;

use super::{
    open_class::OpenClass,
    sheet::{briefing, facts, qr_code, rule, seat_name},
    way::WayChooser,
};
use crate::{
    browser::{address, page, storage::Storage},
    components::{Button, ReportBlocks, Segments, TextField, named},
    shared::{Notices, PUBLIC_ADDRESS_SETTING},
};

/// Past this many characters, a sheet is set in smaller type so that it stays on one page.
const FULL_PAGE_CHARACTERS: usize = 1800;

choices! {
    Pile in "pile" {
        Sheets = "sheets",
        Teacher = "teacher",
    }
}

#[component]
pub fn HandOut() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let notices = expect_context::<Notices>();
    let pile = RwSignal::new(Pile::Sheets);
    let is_early = is_early(open_class);
    let hand_out = move || open_class.send(ClassEvent::HandOut(open_class.round.get_untracked()));
    let printing = window_event_listener_untyped("beforeprint", move |_| hand_out());
    on_cleanup(move || printing.remove());
    // Names are left out of this list, so that it can be posted where the whole class sees it.
    let copy_links = move || {
        hand_out();
        let links = seat_links(&open_class.header.get(), open_class);
        let line = |SeatLink { id, link }| [seat_name(id), link].join("\t");
        notices.copy(links.into_iter().map(line).collect::<Vec<_>>().join("\n"));
    };
    // Handing out changes nothing on the pages, which must not be built again while they print.
    let printed = Memo::new(move |_| {
        let header = open_class.header.get();
        ClassHeader { seating: header.seating.handed_out().into(), ..header }
    });
    let pages = move || match pile.get() {
        Pile::Sheets => sheets(&printed.get(), open_class, Callback::new(move |()| hand_out())).into_any(),
        Pile::Teacher => {
            let page = |section: Section| view! { <section class="panel report"><h2>{section.title}</h2><ReportBlocks blocks=section.blocks /></section> };
            let sections = key::pages(&printed.get(), open_class.round.get());
            view! { <div class="teacher-pages">{sections.into_iter().map(page).collect_view()}</div> }.into_any()
        }
    };
    view! {
        <div class="pair screen-only"><WayChooser /><Phones /></div>
        <section class="panel screen-only" aria-label=t!("handout.paper")>
            <div class="row spread">
                <div class="row">
                    <h2>{t!("handout.paper")}</h2>
                    <Segments
                        kind="bare"
                        label=t!("study.show")
                        options=named(Pile::ALL)
                        value=Signal::derive(move || pile.get().id().to_owned())
                        on_choose=move |id: String| pile.set(Pile::from_id(&id).unwrap_or(Pile::Sheets))
                    />
                </div>
                <div class="row">
                    <Button kind="quiet" disabled=is_early on_press=copy_links>{t!("handout.copy-links")}</Button>
                    <Button kind="primary" disabled=Signal::derive(move || is_early.get() && pile.get() == Pile::Sheets) on_press=move || { hand_out(); page::print() }>{t!("handout.print")}</Button>
                </div>
            </div>
            <SpareSheets />
        </section>
        {pages}
    }
}

/// A link that went out before the chosen way was set up would never bring an answer back by it.
fn is_early(open_class: OpenClass) -> Signal<bool> {
    Signal::derive(move || !open_class.header.read().is_ready(open_class.opened))
}

#[component]
fn Phones() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let notices = expect_context::<Notices>();
    let link = Memo::new(move |_| {
        open_class.header.get().invitation(open_class.round.get(), open_class.opened).address(&open_class.site.get())
    });
    let set_site = move |typed: String| {
        let cleaned = public_address(&typed);
        if cleaned.is_none() && !typed.trim().is_empty() {
            return Err(t!("handout.bad-address"));
        }
        // It is shown again on every visit to this step, so a browser that will not store it loses little.
        _ = Storage::Lasting.set(PUBLIC_ADDRESS_SETTING, cleaned.as_deref());
        open_class.site.set(cleaned.unwrap_or_else(address::base));
        Ok(())
    };
    let is_early = is_early(open_class);
    let project = move || {
        open_class.project();
        open_class.send(ClassEvent::Clock(ClockEvent::Go(Moment::Join)));
    };
    let intro = move || match open_class.way.get() {
        Way::Form if is_early.get() => t!("handout.form-first"),
        Way::Live if is_early.get() => t!("handout.live-first"),
        _ => t!("handout.one-link"),
    };
    let copy = move || {
        open_class.send(ClassEvent::HandOut(open_class.round.get()));
        notices.report(link.get().map(|link| notices.copy(link)));
    };
    view! {
        <section class="panel" aria-label=t!("handout.phones")>
            <h2>{t!("handout.phones")}</h2>
            <p>{intro}</p>
            <TextField label=t!("handout.address") value=open_class.site commit=set_site waits=true />
            <div class="row">
                <Button kind="primary" submits=true disabled=is_early on_press=project>{t!("handout.project")}</Button>
                <Button submits=true disabled=is_early on_press=copy>{t!("handout.copy-link")}</Button>
                <Show when=move || !is_early.get()><a href=move || link.get().ok() target="_blank">{t!("handout.try")}</a></Show>
            </div>
            <Show when=move || is_local(&open_class.site.read())><p class="warning">{t!("handout.localhost")}</p></Show>
            <Show when=move || link.read().as_ref().ok().and_then(|link| qr::code(link)).is_none()><p class="warning">{t!("handout.long-link")}</p></Show>
        </section>
    }
}

struct SeatLink {
    id: SeatId,
    link: String,
}

/// One for each sheet in the round that is shown.
fn seat_links(header: &ClassHeader, open_class: OpenClass) -> Vec<SeatLink> {
    let round = open_class.round.get();
    let site = open_class.site.get();
    let invitation = header.invitation(round, open_class.opened);
    let link = |id| SeatLink { id, link: invitation.for_seat(id).address(&site).unwrap_or_default() };
    header.seating.seats_with_sheets(round).into_iter().map(link).collect()
}

#[component]
fn SpareSheets() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    move || {
        let orphaned = open_class.seating.get().orphaned(open_class.round.get());
        let seats: Vec<String> = orphaned.into_iter().map(seat_name).collect();
        (!seats.is_empty()).then(|| view! { <p class="warning">{t!("handout.spares", seats = seats.join("; "))}</p> })
    }
}

fn sheets(header: &ClassHeader, open_class: OpenClass, on_open: Callback<()>) -> impl IntoView + use<> {
    let round = open_class.round.get();
    let seating = &header.seating;
    let own = &header.seating.rounds[round];
    let handout = own.handout();
    let second_rule = if header.settings.hides_facts { t!("sheet.put-away") } else { t!("handout.rule-2") };
    let page = |SeatLink { id, link }| {
        let SeatId { group, seat } = id;
        let setup = own.setups[group];
        let code = qr_code(&link, t!("handout.qr"));
        let student = seating.groups[group].get(seat).map(|&position| &seating.students[position]);
        let name =
            student.filter(|student| !student.is_absent).map_or_else(|| t!("handout.spare"), |own| own.name.clone());
        let sheet = handout.for_seat(setup, seat);
        let texts = sheet.clues.iter().map(|clue| &clue.text).chain([&sheet.story, &sheet.task]);
        let is_full = texts.map(|text| text.chars().count()).sum::<usize>() > FULL_PAGE_CHARACTERS;
        let title = [Some(seat_name(id)), (round > 0).then(|| t!("class.round", number = round + 1))];
        view! {
            <div class="sheet" class:full=is_full>
                <div class="sheet-code">
                    {code.is_none().then(|| view! { <p class="note screen-only">{t!("handout.no-qr")}</p> })}
                    {code}
                    <a class="screen-only" href=link target="_blank" on:click=move |_| on_open.run(())>{t!("handout.link")}</a>
                </div>
                <h2>{title.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</h2>
                <p class="big">{name}</p>
                {briefing(&sheet)}
                {facts(&sheet, &|_, text| text.into_any())}
                <ol class="sheet-rules"><li>{t!("handout.rule-1")}</li><li>{second_rule.clone()}</li><li>{t!("sheet.rule-3")}</li></ol>
                {rule(own.remedy.filter(|_| setup.condition == GroupCondition::Remedy))}
                <div class="sheet-votes"><p>{t!("handout.first-vote")}</p><p>{t!("sheet.decision")}</p><p>{t!("handout.final-vote")}</p></div>
            </div>
        }
    };
    view! { <div class="sheets">{seat_links(header, open_class).into_iter().map(page).collect_view()}</div> }
}
