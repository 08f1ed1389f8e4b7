//! One copy of a fact.

use super::{gestures, place_name};
use crate::{
    browser::page,
    engine::{
        layout::{Holders, Place},
        memory::Fate,
        scenario::Edit,
        template::{Label, Role, Stance},
    },
    formats::fragment::Part,
    ui::{prelude::*, state::stage::Stage},
};

/// What a card shows. A card is redrawn only when this changes.
#[derive(Clone, PartialEq)]
struct Face {
    text: String,
    label: String,
    role: Role,
    holders: Holders,
    agents: usize,
    is_left_out: bool,
    is_picked: bool,
    suggestion: Option<Place>,
}

impl Face {
    /// None for a fact that has just been removed.
    fn of(stage: &Stage, fact: usize, place: Place) -> Option<Self> {
        let now = stage.now.get();
        let content = now.case.template.facts.get(fact)?;
        Some(Self {
            text: content.text.clone(),
            label: match (content.label.evidence(), now.case.roles[fact]) {
                (Some((option, Stance::For)), _) => t!("board.for", option = now.names[option]),
                (Some((option, Stance::Against)), _) => t!("board.against", option = now.names[option]),
                (None, Role::Irrelevant) => t!("board.irrelevant"),
                (None, _) => t!("board.no-label"),
            },
            role: now.case.roles[fact],
            holders: now.holders[fact],
            agents: if stage.shows(Part::Holders) { now.case.template.agents } else { 0 },
            is_left_out: now.fates.get(fact).is_some_and(|fate| *fate != Fate::Kept),
            is_picked: stage.picked.get() == Some((fact, place)),
            suggestion: stage
                .suggested
                .read()
                .iter()
                .find(|drag| (drag.fact, drag.from) == (fact, place))
                .map(|drag| drag.to),
        })
    }
}

pub fn view(stage: &'static Stage, fact: usize, place: Place) -> AnyView {
    let face = Memo::new(move |_| Face::of(stage, fact, place));
    let class = move || {
        let states = |face: Face| {
            [
                "card",
                face.role.id(),
                if face.is_left_out { "left-out" } else { "" },
                if face.is_picked { "picked" } else { "" },
            ]
            .join(" ")
        };
        face.get().map(states).unwrap_or_default()
    };
    let body = remount(
        || usize::from(stage.is_editing.get()),
        move |is_editing| match is_editing {
            0 => maybe(move || Some(text_button(stage, fact, place, face.get()?))),
            _ => editor(stage, fact),
        },
    );
    html! {
        <li class=class data-fact=(fact + 1).to_string() on:pointerdown=move |event| gestures::press(stage, fact, place, &event)>
            {body}
            {maybe(move || Some(foot(stage, fact, place, face.get()?)))}
        </li>
    }
}

fn text_button(stage: &'static Stage, fact: usize, place: Place, face: Face) -> AnyView {
    let edit = move |_| {
        if stage.shows(Part::Editor) {
            stage.is_editing.set(true);
            page::focus_soon(gestures::selector(fact, place, "textarea"));
        }
    };
    html! {
        <button type="button" class="fact" aria-pressed=face.is_picked.to_string() aria-describedby="board-keys"
            on:click=move |event| gestures::tap_card(stage, fact, place, &event) on:dblclick=edit
        >{words(face.text)}</button>
    }
}

fn foot(stage: &'static Stage, fact: usize, place: Place, face: Face) -> AnyView {
    let toggle = |agent: usize| {
        html! {
            <button type="button" data-agent=(agent + 1).to_string() aria-pressed=face.holders.contains(agent).to_string()
                aria-label=t!("board.holder", agent = agent + 1, fact = fact + 1)
                on:click=move |event| gestures::toggle_holder(stage, fact, place, agent, &event)
            >{words((agent + 1).to_string())}</button>
        }
    };
    group(
        "card-foot",
        vec![
            span("grip", String::new()),
            span("fact-label", face.label),
            span("unseen", if face.is_left_out { t!("board.left-out") } else { String::new() }),
            group("holders", (0..face.agents).map(toggle).collect()),
            face.suggestion.map_or_else(nothing, |to| span("suggestion", t!("flip.move-to", place = place_name(to)))),
        ],
    )
}

fn editor(stage: &'static Stage, fact: usize) -> AnyView {
    let number = fact + 1;
    let text = move || stage.template().facts.get(fact).map(|fact| fact.text.clone()).unwrap_or_default();
    let retype = move |text: String| stage.edit(Some(format!("fact {fact}")), Edit::FactText(fact, text));
    let label = move || stage.template().facts.get(fact).map(|fact| fact.label).unwrap_or_default();
    let relabel = move |label: Label| stage.edit(None, Edit::FactLabel(fact, label));

    // Each option has two positions in the menu: for it, then against it.
    let sides = move || {
        let both = |name: &String| [t!("editor.for", option = name), t!("editor.against", option = name)];
        numbered(Some(t!("editor.no-side")), &stage.now.get().names.iter().flat_map(both).collect::<Vec<_>>())
    };
    let side = move || Some(2 * label().option? + usize::from(label().stance? == Stance::Against));
    let take_side = move |side: Option<usize>| {
        let relevant = side
            .map(|_| !label().is_known() || label().is_relevant())
            .or(label().relevant.filter(|relevant| !relevant));
        relabel(Label { option: side.map(|side| side / 2), stance: side.map(|side| Stance::ALL[side % 2]), relevant });
    };
    let relevance = bind(
        move || label().relevant != Some(false),
        move |relevant| relabel(Label { relevant: Some(relevant), ..label() }),
    );
    let remove = move || {
        stage.edit(None, Edit::RemoveFact(fact));
        app().notices.announce(t!("editor.removed", number = number));
    };
    group(
        "card-editor",
        vec![
            field("field bare", t!("editor.fact-text", number = number), bind(text, retype)).kind("textarea").view(),
            select(
                "field bare",
                t!("editor.fact-label", number = number),
                Arc::new(sides),
                by_position(bind(side, take_side)),
            ),
            group(
                "row spread",
                vec![
                    checkbox(words(t!("editor.relevant")), relevance),
                    remove_button(t!("editor.remove-fact", number = number), remove),
                ],
            ),
        ],
    )
}
