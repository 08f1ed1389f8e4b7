//! Gives a teacher's own exercise its twists, for the reveal and the key.

use app::{
    classes::{ClassEvent, Twist},
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open_class::OpenClass;
use crate::{
    components::{Button, Dialog, Select, TextField},
    shared::Notices,
};

/// More would not fit a slide.
const MOST_FACTS: usize = 4;

/// The twists of one round's exercise.
#[derive(Clone, Copy)]
struct RoundTwists {
    open_class: OpenClass,
    round: usize,
    all: Memo<Vec<Twist>>,
}

impl RoundTwists {
    fn change(self, change: impl FnOnce(&mut Vec<Twist>)) {
        let mut twists = self.all.get_untracked();
        change(&mut twists);
        self.open_class.send(ClassEvent::Twists { round: self.round, twists });
    }
}

/// It shows nothing for a built-in case.
#[component]
pub fn TwistEditor(round: usize) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let exercise = Memo::new(move |_| Some(open_class.seating.read().rounds.get(round)?.exercise.clone()));
    let all = Memo::new(move |_| exercise.get().map(|exercise| exercise.twists.clone()).unwrap_or_default());
    let twists = RoundTwists { open_class, round, all };
    let is_open = RwSignal::new(false);
    let summary = move || {
        let told = exercise.get()?.told_twists().len();
        let unfinished = all.read().len() - told;
        Some(if unfinished == 0 {
            t!("twists.count", count = told)
        } else {
            t!("twists.unfinished", count = unfinished)
        })
    };
    view! {
        <Show when=move || exercise.get().is_some_and(|exercise| exercise.case.is_none())>
            <div class="row"><Button on_press=move || is_open.set(true)>{t!("twists.edit")}</Button><span class="note">{summary}</span></div>
        </Show>
        <Dialog title=t!("twists.title") is_open on_close=move || is_open.set(false)>
            <p class="wide">{t!("twists.intro")}</p>
            <For each=move || 0..all.read().len() key=|position| *position let:position><TwistFields twists position /></For>
            <div class="row"><Button on_press=move || twists.change(|all| all.push(Twist::default()))>{t!("twists.add")}</Button></div>
        </Dialog>
    }
}

#[component]
fn TwistFields(twists: RoundTwists, position: usize) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let twist = Memo::new(move |_| twists.all.read().get(position).cloned().unwrap_or_default());
    let set_meaning = move |text: String| {
        twists.change(|all| all[position].means = text);
        Ok(())
    };
    let remove = move || {
        let removed = twist.get();
        twists.change(|all| drop(all.remove(position)));
        // The teacher may be on another step by the time of the press.
        let RoundTwists { open_class, round, .. } = twists;
        notices.offer(t!("twists.removed"), t!("common.undo"), move || {
            let Some(mut twists) =
                open_class.seating.read().rounds.get(round).map(|round| round.exercise.twists.clone())
            else {
                return;
            };
            twists.insert(position.min(twists.len()), removed.clone());
            open_class.send(ClassEvent::Twists { round, twists });
        });
    };
    let name = t!("twists.number", number = position + 1);
    view! {
        <div class="stack twist-fields" role="group" aria-label=name.clone()>
            <div class="row spread"><h3>{name.clone()}</h3><Button kind="quiet" on_press=remove>{t!("common.delete")}</Button></div>
            <div class="pair">
                <FactMenus twists position label=t!("twists.facts") list=|twist| &mut twist.facts />
                <FactMenus twists position label=t!("twists.undoes") list=|twist| &mut twist.undoes />
            </div>
            <TextField label=t!("twists.means") value=Signal::derive(move || twist.get().means) commit=set_meaning />
        </div>
    }
}

/// A menu for each fact in one of a twist's lists, and an empty one for the next.
#[component]
fn FactMenus(
    twists: RoundTwists,
    position: usize,
    label: String,
    list: fn(&mut Twist) -> &mut Vec<String>,
) -> impl IntoView {
    let chosen = Memo::new(move |_| list(&mut twists.all.read().get(position).cloned().unwrap_or_default()).clone());
    let round = twists.open_class.seating.read_untracked().rounds[twists.round].clone();
    let holders = round.exercise.holders();
    let option = |fact: usize| {
        let text = &round.exercise.template.facts[fact].text;
        (text.clone(), format!("{}: {}", round.exercise.holder_names(holders[fact]), excerpt(text, 90)))
    };
    let facts = StoredValue::new(round.handed_facts().into_iter().map(option).collect::<Vec<_>>());
    let legend = label.clone();
    let menu = move |place: usize| {
        let value = Signal::derive(move || chosen.read().get(place).cloned().unwrap_or_default());
        let options = Signal::derive(move || {
            let mut options = [vec![(String::new(), t!("twists.no-fact"))], facts.get_value()].concat();
            if options.iter().all(|(text, _)| *text != value.get()) {
                options.push((value.get(), t!("twists.lost-fact", text = excerpt(&value.get(), 60))));
            }
            options
        });
        let choose = move |text: String| {
            twists.change(|all| {
                let texts = list(&mut all[position]);
                texts.resize(texts.len().max(place + 1), String::new());
                texts[place] = text;
                texts.retain(|text| !text.is_empty());
            });
        };
        view! { <Select kind="bare" label=format!("{label} {}", place + 1) options value on_choose=choose /> }
    };
    let places = move || 0..chosen.with(|chosen| chosen.len() + usize::from(chosen.len() < MOST_FACTS));
    view! { <fieldset class="stack"><legend>{legend}</legend><For each=places key=|place| *place children=menu /></fieldset> }
}
