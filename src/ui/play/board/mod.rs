//! Who knows what: a region for Everyone, for each agent and for Nobody.

mod card;
pub mod gestures;

use leptos::prelude::For;

use super::{flip, step_title};
use crate::{
    engine::{
        layout::{GROUPS, Layout, Pattern, Place, Spread, spread_of},
        scenario::Action,
    },
    formats::fragment::Part,
    report::funnel::pick,
    ui::{
        prelude::*,
        state::stage::{Now, Stage},
    },
};

pub fn view(stage: &'static Stage) -> AnyView {
    let agents = remount(
        || stage.template().agents,
        move |agents| group("agents", (0..agents).map(|agent| region(stage, Place::Agent(agent))).collect()),
    );
    let footer = vec![paragraph("verdict", live(|| verdict(&stage.now.get()))), stage.part(Part::Flip, flip::view)];
    html! {
        <div class="panel board" on:keydown=move |event| gestures::key(stage, &event)>
            {group("row spread", vec![step_title("1", t!("board.title")), stage.part(Part::Switches, switches)])}
            {region(stage, Place::Everyone)}
            {agents}
            {region(stage, Place::Nobody)}
            <p id="board-keys" class="keys">{words(t!("board.keys"))}</p>
            {group("row spread board-foot", footer)}
        </div>
    }
}

pub fn place_name(place: Place) -> String {
    match place {
        Place::Everyone => t!("board.everyone"),
        Place::Agent(agent) => t!("board.agent", number = agent + 1),
        Place::Nobody => t!("board.nobody"),
    }
}

fn region(stage: &'static Stage, place: Place) -> AnyView {
    let facts = move || {
        let now = stage.now.get();
        let is_here = |fact: &usize| now.holders[*fact].places(now.case.template.agents).contains(&place);
        (0..now.holders.len()).filter(is_here).collect::<Vec<usize>>()
    };
    let remark = move || match place {
        Place::Everyone => t!("board.everyone-hint"),
        Place::Nobody => t!("board.nobody-hint"),
        Place::Agent(agent) => {
            let now = stage.now.get();
            let picks = now.profile.as_ref().and_then(|profile| profile.alone.get(agent));
            picks.map(|picks| t!("board.alone", pick = pick(picks, &now.names))).unwrap_or_default()
        }
    };
    let is_target = move || stage.picked.get().is_some_and(|(_, from)| from != place) && gestures::may_go(stage, place);
    // The click itself is handled by the region, like a tap anywhere in it.
    let target = move || {
        Button::new("button place", words(t!("board.place")), || ())
            .named(t!("board.place-at", place = place_name(place)))
            .view()
    };
    let class = match place {
        Place::Everyone => "region everyone",
        Place::Agent(_) => "region agent",
        Place::Nobody => "region nobody",
    };
    html! {
        <section class=class aria-label=place_name(place) data-place=gestures::code(place)
            on:click=move |_| gestures::tap_region(stage, place)>
            {group("region-head", vec![subheading(place_name(place)), live_note(remark), when(is_target, target)])}
            <ul class="cards"><For each=facts key=|fact| *fact children=move |fact| card::view(stage, fact, place) /></ul>
        </section>
    }
}

/// How each group of facts is spread, if it is spread evenly.
fn spreads(now: &Now) -> [Option<Spread>; 3] {
    let named = if let Layout::Pattern(pattern) = now.scenario.layout { pattern.spreads() } else { None };
    named.map_or_else(
        || GROUPS.map(|role| spread_of(role, &now.case.roles, &now.holders, now.case.template.agents)),
        |named| named.map(Some),
    )
}

fn switches(stage: &'static Stage) -> AnyView {
    let switch = move |position: usize| {
        let get = move || spreads(&stage.now.get())[position].map(|spread| spread.id().to_owned()).unwrap_or_default();
        let set = move |id: String| {
            let mut wanted = spreads(&stage.now.get_untracked());
            wanted[position] = Spread::from_id(&id);
            let pattern = Pattern::with_spreads(wanted.map(|spread| spread.unwrap_or(Spread::Private)));
            stage.act(Action::SetLayout(Layout::Pattern(pattern)));
        };
        let role = GROUPS[position];
        html! { <div title=role.hint()>{segments(role.id(), role.name(), named(Spread::ALL), bind(get, set))}</div> }
    };
    let is_labelled = || stage.case.get().has_any_label();
    when(is_labelled, move || group("row switches", (0..GROUPS.len()).map(switch).collect()))
}

fn verdict(now: &Now) -> AnyView {
    let Some(profile) = &now.profile else { return words(t!("board.unlabelled")) };
    let (correct, together) = (now.case.template.correct, pick(&profile.pooled.best(), &now.names));
    let right_alone = profile.alone.iter().filter(|picks| picks.contains(&correct)).count();
    let (title, text) = match profile.is_hidden(correct) {
        true => (t!("board.hidden"), t!("board.hidden-text", correct = now.names[correct])),
        false => (
            t!("board.not-hidden"),
            t!("board.not-hidden-text", count = right_alone, correct = now.names[correct], together = together),
        ),
    };
    all(vec![span("strong", title), words([" ", &text].concat())])
}
