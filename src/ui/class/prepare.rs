//! Chooses the task and seats the class.

use super::Room;
use crate::{
    browser::clock,
    classroom::{
        groups::{Class, GROUP_SIZES, Group, STUDENTS},
        tally,
    },
    engine::{
        layout::{Layout, Pattern},
        policy::Policy,
        scenario::Scenario,
    },
    formats::class_file::SavedClass,
    text,
    ui::{play::FocusLink, prelude::*},
};

pub fn view(room: Room) -> AnyView {
    let groups = live(move || {
        list(
            "tiles groups",
            room.seating
                .get()
                .groups
                .iter()
                .enumerate()
                .map(|(number, group)| group_tile(room, number, group))
                .collect(),
        )
    });
    let summary = live_note(move || {
        t!("class.summary", students = room.class.read().students, groups = room.seating.read().groups.len())
    });
    let reshuffle = quiet(t!("class.reshuffle"), move || room.redesign(&|class| class.seed = clock::fresh_seed()));
    let slides = details(words(t!("focus.title")), move || {
        html! { <FocusLink link=leptos::prelude::Signal::derive(move || app().library.play_link(&scenario_of(room))) /> }
    });
    all(vec![
        group(
            "pair sidebar",
            vec![
                panel(t!("class.task-and-students"), vec![form(room), live(move || check(room))]),
                panel(t!("class.groups"), vec![group("row spread", vec![summary, reshuffle]), groups]),
            ],
        ),
        group("panel", vec![slides, maybe(move || saved_classes(room))]),
    ])
}

/// The class's template and layout, on the board.
pub fn scenario_of(room: Room) -> Scenario {
    let class = room.class.get();
    let mut scenario = Scenario { layout: class.layout, ..Scenario::new(class.template) };
    // First mention is the policy that, like a class, keeps what everyone already knew.
    (scenario.settings.policy, scenario.settings.seed) = (Policy::FIRST, class.seed);
    scenario
}

fn form(room: Room) -> AnyView {
    let class = move || room.class.get();
    let template = bind(
        move || class().template,
        move |template| {
            let usual = if template.unlabelled() == 0 { Pattern::Psp } else { Pattern::Given };
            room.redesign(&|class| (class.template, class.layout) = (template.clone(), Layout::Pattern(usual)));
        },
    );
    let layouts = move || {
        let name = |&layout: &Pattern| {
            (
                layout.id().to_owned(),
                if layout == Pattern::Psp { t!("class.classic") } else { crate::report::layout_name(layout) },
            )
        };
        Pattern::ALL
            .iter()
            .map(name)
            .chain(matches!(class().layout, Layout::Own(_)).then(|| (String::new(), t!("layout.own"))))
            .collect()
    };
    let layout = bind(
        move || if let Layout::Pattern(pattern) = class().layout { pattern.id().to_owned() } else { String::new() },
        move |id| {
            _ = Pattern::from_id(&id).map(|pattern| room.redesign(&|class| class.layout = Layout::Pattern(pattern)))
        },
    );
    let from_play = move || {
        let scenario = app().play.scenario.get_untracked();
        room.redesign(&|class| {
            (class.template, class.layout, class.seed) =
                (scenario.template.clone(), scenario.layout.clone(), scenario.settings.seed)
        });
    };
    let number = |label: String, range: [usize; 2], part: fn(&mut Class) -> &mut usize| {
        number_field(
            "field",
            label,
            range,
            bind(move || *part(&mut class()), move |value| room.redesign(&|class| *part(class) = value)),
        )
    };
    let enrol = move |pasted: String| {
        let names = tally::names(&pasted);
        let students = Some(names.len()).filter(|count| STUDENTS.contains(count));
        if students.is_none() && !names.is_empty() {
            app().notices.refuse(t!(
                "class.bad-count",
                count = names.len(),
                least = STUDENTS.start(),
                most = STUDENTS.end()
            ));
        }
        room.move_to(&|class| class.students = students.unwrap_or(class.students), names);
    };
    all(vec![
        template_picker("field", template),
        select("field", t!("pin.layout"), Arc::new(layouts), layout),
        row(vec![quiet(t!("class.from-play"), from_play)]),
        group(
            "row counts",
            vec![
                number(t!("class.students"), [*STUDENTS.start(), *STUDENTS.end()], |class| &mut class.students),
                number(t!("class.size"), [*GROUP_SIZES.start(), *GROUP_SIZES.end()], |class| &mut class.size),
                number(t!("class.controls"), [0, *STUDENTS.end()], |class| &mut class.controls),
            ],
        ),
        note(t!("class.controls-hint")),
        field("field", t!("class.names"), bind(move || room.notes.get().names.join("\n"), enrol))
            .kind("textarea")
            .on_leaving()
            .placeholder(t!("class.names-hint"))
            .view(),
    ])
}

fn check(room: Room) -> AnyView {
    let (deals, names, students) =
        (room.seating.get().deals, room.notes.read().names.len(), room.class.read().students);
    let failing: Vec<String> =
        deals.iter().filter(|deal| deal.is_hidden == Some(false)).map(|deal| deal.roles.to_string()).collect();
    let profile = match failing.is_empty() {
        _ if deals.iter().any(|deal| deal.is_hidden.is_none()) => warning(t!("class.unlabelled")),
        true => paragraph("note good", words(t!("class.is-hidden"))),
        false => warning(t!("class.not-hidden", sizes = text::list(&failing))),
    };
    all(vec![
        profile,
        if names > students { warning(t!("class.unseated", count = names - students)) } else { nothing() },
    ])
}

fn group_tile(room: Room, number: usize, group: &Group) -> AnyView {
    let roles = room.seating.read().deals[group.deal].roles;
    let seat = |(seat, &student): (usize, &usize)| {
        let doubles = if seat >= roles && !group.is_control {
            t!("class.doubles", seat = seat % roles + 1)
        } else {
            String::new()
        };
        let name = room.notes.read().names.get(student).map(|name| format!("{}. {name}", seat + 1));
        all(vec![words(name.unwrap_or_else(|| t!("class.seat", number = seat + 1)) + " "), span("note", doubles)])
    };
    let title = t!("class.group", number = number + 1);
    all(vec![
        subheading(if group.is_control { t!("class.control-group", group = title) } else { title }),
        list("bare", group.students.iter().enumerate().map(seat).collect()),
    ])
}

fn saved_classes(room: Room) -> Option<AnyView> {
    let item = |saved: SavedClass| {
        let name = [saved.title.clone(), clock::written(saved.changed, text::language().code)].join(" · ");
        let (open, deleted) = (
            link("", name.clone(), if saved.link.starts_with('#') { saved.link.clone() } else { String::new() }),
            t!("common.deleted", name = name),
        );
        let delete = move || {
            let saved = saved.clone();
            room.file(&saved.link, None);
            app()
                .notices
                .offer(deleted.clone(), t!("common.undo"), move || room.file(&saved.link, Some(saved.clone())));
        };
        group("row spread", vec![open, quiet(t!("common.delete"), delete)])
    };
    let saved = room.saved.get().filter(|saved| !saved.is_empty())?;
    Some(all(vec![heading(t!("class.saved")), list("ruled", saved.into_iter().rev().map(item).collect())]))
}
