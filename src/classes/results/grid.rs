//! Every group on one screen. A decision takes one tap.

use app::{classes::key::group_name, shared::text::list, t};
use leptos::prelude::*;

use super::details::Details;
use crate::{
    classes::open_class::OpenClass,
    components::{Button, Dialog, Segments, numbered},
    shared::Drafts,
};

#[component]
pub fn Grid() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let draft = RwSignal::from(expect_context::<Drafts>().text("class/group"));
    let shape = Memo::new(move |_| {
        open_class.shown.with(|round| (round.setups.clone(), round.exercise.template.options.clone()))
    });
    let opened = Memo::new(move |_| draft.read().parse::<usize>().ok().filter(|&group| group < shape.read().0.len()));
    let open = Callback::new(move |group: usize| draft.set(group.to_string()));
    let tiles = move || {
        let (setups, options) = shape.get();
        (0..setups.len())
            .map(|group| view! { <Tile group options=numbered(None, &options) on_open=open /> })
            .collect_view()
    };
    view! {
        <ul class="tiles result-grid">{tiles}</ul>
        <Dialog title=t!("results.details") is_open=Signal::derive(move || opened.get().is_some()) on_close=move || draft.set(String::new())>
            <For each=move || opened.get() key=|group| *group let:group><Details group on_open=open /></For>
        </Dialog>
    }
}

#[component]
fn Tile(group: usize, options: Vec<(String, String)>, on_open: Callback<usize>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let result = Memo::new(move |_| open_class.results.read().get(group).cloned());
    let remark = move || {
        let result = result.get()?;
        let seats: Vec<String> = result.missing.iter().map(|seat| (seat + 1).to_string()).collect();
        if result.is_disputed {
            Some(t!("results.disputed"))
        } else if result.is_overridden {
            Some(t!("results.overridden"))
        } else if result.joined == 0 {
            None
        } else if seats.is_empty() {
            Some(t!("results.all-in"))
        } else {
            Some(t!("results.waiting", seats = list(&seats)))
        }
    };
    let needs_attention =
        move || result.read().as_ref().is_some_and(|result| result.is_disputed || result.is_overridden);
    let decision = Signal::derive(move || {
        result.get().and_then(|result| result.decision).map(|option| option.to_string()).unwrap_or_default()
    });
    // A second press takes the entry back.
    let decide = move |id: String| {
        open_class
            .enter(group, |entry| entry.decision = id.parse().ok().filter(|&option| entry.decision != Some(option)))
    };
    let name = t!("class.group", number = group + 1);
    view! {
        <li>
            <div class="row spread">
                <h3>{untrack(|| group_name(&open_class.shown.read(), group))}</h3>
                <span class="note" class:bad=needs_attention>{remark}</span>
                <Button kind="quiet" name=[t!("results.more"), name.clone()].join(": ") on_press=move || on_open.run(group)>{t!("results.more")}</Button>
            </div>
            <Segments
                kind="bare"
                label=name.clone()
                options
                value=decision
                on_choose=decide
            />
        </li>
    }
}
