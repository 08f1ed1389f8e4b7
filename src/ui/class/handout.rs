//! The students' sheets, on paper and on a phone, and the teacher's key and plan.

use super::Room;
use crate::{
    browser::{address, page},
    choices,
    classroom::{
        qr,
        sheet::{Sheet, is_local, public_address, sheets},
    },
    formats::{class_link, fragment::Fragment},
    report::class::teacher_pages,
    text,
    ui::{
        prelude::*,
        state::{navigation, records},
        widgets::document,
    },
};

choices! {
    Pile in "pile" {
        Sheets = "sheets",
        Teacher = "teacher",
    }
}

pub fn view(room: Room) -> AnyView {
    let (base, pile) = (RwSignal::new(navigation::public_address()), RwSignal::new(Pile::Sheets));
    let set_base = move |typed: String| match public_address(&typed) {
        None if !typed.trim().is_empty() => app().notices.refuse(t!("handout.bad-address")),
        cleaned => {
            records::save_setting(navigation::PUBLIC_ADDRESS_SETTING, cleaned.as_deref());
            base.set(cleaned.unwrap_or_else(address::base));
        }
    };
    // Names are left out of this list, so that it can be posted where the whole class sees it.
    let copy_links = move || {
        let line = |(_, sheet): (usize, Sheet)| {
            [seat_name(&sheet), sheet_link(&base.get_untracked(), &sheet).unwrap_or_default()].join("\t")
        };
        copy(
            sheets(&room.class.get_untracked(), &room.seating.get_untracked())
                .into_iter()
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    };
    let pages = live(move || {
        let (class, seating) = (room.class.get(), room.seating.get());
        match pile.get() {
            Pile::Sheets => group(
                "sheets",
                sheets(&class, &seating)
                    .into_iter()
                    .map(|(student, sheet)| printed(room, student, sheet, &base.get()))
                    .collect(),
            ),
            Pile::Teacher => group(
                "teacher-pages",
                teacher_pages(&class, &seating).iter().map(|section| document::section(section, None)).collect(),
            ),
        }
    });
    all(vec![
        group(
            "panel screen-only",
            vec![
                heading(t!("handout.title")),
                field("field", t!("handout.address"), bind(move || base.get(), set_base)).on_leaving().view(),
                live(move || {
                    if is_local(&base.get()) {
                        warning(t!("handout.localhost"))
                    } else {
                        note(t!("handout.address-hint"))
                    }
                }),
                group(
                    "row spread",
                    vec![
                        segments(
                            "",
                            t!("study.show"),
                            named(Pile::ALL),
                            by_id(move || pile.get(), move |new| pile.set(new)),
                        ),
                        row(vec![
                            button(t!("handout.copy-links"), copy_links),
                            primary(t!("handout.print"), page::print),
                        ]),
                    ],
                ),
            ],
        ),
        pages,
    ])
}

fn seat_name(sheet: &Sheet) -> String {
    t!("handout.seat", group = sheet.group + 1, seat = sheet.seat + 1)
}

fn sheet_link(base: &str, sheet: &Sheet) -> Option<String> {
    Some(
        [base, &class_link::write_sheet(sheet).ok()?.with_unless("lang", text::language().code, "en").to_string()]
            .concat(),
    )
}

fn content(sheet: Sheet) -> AnyView {
    all(vec![
        paragraph("sheet-task", words(sheet.task)),
        subheading(t!("handout.options")),
        list("sheet-options", sheet.options.into_iter().map(words).collect()),
        subheading(t!("handout.facts")),
        list("sheet-facts", sheet.facts.into_iter().map(words).collect()),
        subheading(t!("handout.rules")),
        list("sheet-rules", [t!("handout.rule-1"), t!("handout.rule-2"), t!("handout.rule-3")].map(words).into()),
    ])
}

fn printed(room: Room, student: usize, sheet: Sheet, base: &str) -> AnyView {
    let address = sheet_link(base, &sheet);
    let code = match address.as_deref().and_then(qr::code) {
        Some(qr::Code { side, path }) => html! {
            <svg class="qr" role="img" aria-label=t!("handout.qr") viewBox=format!("0 0 {side} {side}")><path d=path /></svg>
        },
        None => warning(t!("handout.no-qr")),
    };
    let name = room.notes.read().names.get(student).cloned().unwrap_or_default();
    let link = address.map_or_else(nothing, |address| link("screen-only", t!("handout.link"), address));
    group(
        "sheet",
        vec![
            group("sheet-code", vec![code, link]),
            heading(seat_name(&sheet)),
            paragraph("big", words(name)),
            content(sheet),
            group("sheet-votes", vec![sentence(t!("handout.first-vote")), sentence(t!("handout.final-vote"))]),
        ],
    )
}

/// A student's page. It has no menu and no link, since any would lead to the board.
pub fn role_view(fragment: &Fragment) -> AnyView {
    match class_link::read_sheet(fragment) {
        Ok(sheet) => group("sheet", vec![page_title(seat_name(&sheet)), heading(t!("editor.task")), content(sheet)]),
        Err(problem) => group(
            "sheet",
            vec![page_title(t!("view.role")), alert(words(problem)), sentence(t!("handout.ask-teacher"))],
        ),
    }
}
