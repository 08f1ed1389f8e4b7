//! Takes in each group's votes and mentions, and reveals the results a step at a time.

use super::{Room, prepare::scenario_of};
use crate::{
    browser::files,
    classroom::tally::Tally,
    formats::class_file,
    report::class::debrief,
    ui::{
        prelude::*,
        widgets::document::{self, column_headings, custom_row, custom_table},
    },
};

pub fn view(room: Room) -> AnyView {
    let (group_number, is_revealing) = (RwSignal::new(0), RwSignal::new(false));
    let groups = move || {
        let name = |group: usize| {
            [
                t!("class.group", number = group + 1),
                if room.notes.read().tally(group) == Tally::default() { String::new() } else { " ✓".to_owned() },
            ]
            .concat()
        };
        numbered(None, &(0..room.seating.read().groups.len()).map(name).collect::<Vec<_>>())
    };
    let chosen = bind(move || Some(group_number.get()), move |group| group_number.set(group.unwrap_or(0)));
    let next = Button::new("button", words(t!("debrief.next-group")), move || *group_number.write() += 1);
    let csv = move || {
        files::download(
            "class.csv",
            &class_file::csv(&room.class.get_untracked(), &room.seating.get_untracked(), &room.notes.get_untracked()),
        )
    };
    all(vec![
        panel(
            t!("debrief.enter"),
            vec![
                row(vec![
                    select("field inline", t!("debrief.group"), Arc::new(groups), by_position(chosen)),
                    next.disabled(move || group_number.get() + 1 >= room.seating.read().groups.len()).view(),
                ]),
                remount(move || group_number.get(), move |group| tally(room, group)),
            ],
        ),
        panel(
            t!("debrief.reveal"),
            vec![
                note(t!("debrief.reveal-hint")),
                row(vec![
                    primary(t!("debrief.start"), move || is_revealing.set(true)),
                    button(t!("common.download-csv"), csv),
                ]),
                dialog(t!("debrief.reveal"), bound(is_revealing), move || reveal(room)),
            ],
        ),
    ])
}

fn tally(room: Room, number: usize) -> AnyView {
    let (template, members) = (room.class.get().template, room.seating.read().groups[number].students.len());
    let tally = move || room.notes.read().tally(number);
    let change = move |change: &dyn Fn(&mut Tally)| room.note(&|notes| change(notes.tally_mut(number)));
    let options = template.options.len();
    let option_row = |(option, name): (usize, &String)| {
        let votes = |(moment, label): (usize, String)| {
            let count = move |count: usize| {
                change(&|tally| {
                    tally.votes[moment].resize(options, 0);
                    tally.votes[moment][option] = count;
                });
            };
            number_field(
                "field bare",
                [label, name.clone()].join(": "),
                [0, members],
                bind(move || tally().votes[moment].get(option).copied().unwrap_or(0), count),
            )
        };
        custom_row(
            words(name.clone()),
            [t!("debrief.before"), t!("debrief.after")].into_iter().enumerate().map(votes).collect(),
        )
    };
    let header = column_headings(vec![t!("editor.option"), t!("debrief.before"), t!("debrief.after")]);
    let names = numbered(Some(t!("debrief.undecided")), &template.options);
    let decision = bind(move || tally().decision, move |decision| change(&|tally| tally.decision = decision));
    let mention = |fact: usize| {
        let tick = move |is_on: bool| {
            change(&|tally| {
                tally.mentioned = (0..=fact.max(tally.mentioned.last().copied().unwrap_or(0)))
                    .filter(|other| if *other == fact { is_on } else { tally.mentioned.contains(other) })
                    .collect()
            });
        };
        checkbox(words(template.facts[fact].text.clone()), bind(move || tally().mentioned.contains(&fact), tick))
    };
    let too_many = move || tally().votes.iter().any(|votes| votes.iter().sum::<usize>() > members);
    // A template's own order would group the facts by what they favour.
    let order = room.seating.read().deals[0].orders[0].clone();
    group(
        "pair sidebar",
        vec![
            stack(vec![
                custom_table(
                    t!("debrief.votes"),
                    header,
                    template.options.iter().enumerate().map(option_row).collect(),
                ),
                when(too_many, move || alert(words(t!("debrief.too-many", members = members)))),
                select("field", t!("debrief.decision"), Arc::new(move || names.clone()), by_position(decision)),
            ]),
            group("mentions", vec![fieldset(t!("debrief.tick"), order.into_iter().map(mention).collect())]),
        ],
    )
}

fn reveal(room: Room) -> AnyView {
    let sections = Arc::new(debrief(&room.class.get(), &room.seating.get(), &room.notes.get()));
    let last = sections.len() - 1;
    let step = move || room.notes.read().revealed.min(last);
    let turn = move |by: isize| room.note(&|notes| notes.revealed = notes.revealed.min(last).saturating_add_signed(by));
    let onwards = move || match step() == last {
        true => open_in_play(&scenario_of(room)),
        false => turn(1),
    };
    let label = live_text(move || match step() {
        0 => t!("debrief.show-answer"),
        step if step == last => t!("common.open-in-play"),
        _ => t!("common.next"),
    });
    group(
        "projector slides",
        vec![
            status(t!("debrief.reveal"), "slide", live(move || document::section(&sections[step()], None))),
            row(vec![
                Button::new("button", words(t!("common.previous")), move || turn(-1))
                    .disabled(move || step() == 0)
                    .view(),
                live_note(move || format!("{} / {}", step() + 1, last + 1)),
                Button::new("button primary", label, onwards).view(),
            ]),
        ],
    )
}
