//! Labels a template's facts one at a time by keyboard, with a model's proposals if the user asks for them.

use std::sync::Arc;

use app::{
    t,
    templates::labelling::{label_name, labels, next_fact, propose},
};
use engine::{Label, Stance, Template, TemplateEdit};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::{
    browser::page,
    components::{Button, Refusal},
    models::{ModelRequest, Waiting, connected::Models},
};

#[component]
pub fn Labeller(
    template: Signal<Arc<Template>>,
    #[prop(into)] on_edit: Callback<TemplateEdit>,
    #[prop(into)] on_done: Callback<()>,
) -> impl IntoView {
    let models = expect_context::<Models>();
    let request = ModelRequest::new();
    let start = template.get_untracked();
    let last = start.facts.len() - 1;
    let options = start.options.len();
    let visits_all = start.unlabelled() == 0;
    // None once there is no fact left to visit.
    let position = RwSignal::new(next_fact(&start, last, false).or(Some(0)));
    let step = move |by: isize| {
        position.set(Some(position.get().map_or(last, |fact| fact.saturating_add_signed(by).min(last))))
    };
    let give = move |edit: &dyn Fn(usize) -> Option<TemplateEdit>| {
        let Some((fact, edit)) = position.get().and_then(|fact| Some((fact, edit(fact)?))) else { return };
        on_edit.run(edit);
        position.set(next_fact(&template.get(), fact, visits_all));
        page::focus_soon(".labeller".to_owned());
    };
    let label_as = move |label: Label| give(&|fact| Some(TemplateEdit::FactLabel(fact, label)));

    let proposed = Memo::new(move |_| propose(&mut models.replies.read().lookup(), &template.get()).ok());
    let proposal = move |fact: usize| proposed.get()??.get(fact).copied();
    let accept = move || give(&|fact| Some(TemplateEdit::ModelLabels(vec![(fact, proposal(fact)?)])));
    let accept_all = move || {
        let unlabelled =
            (0..=last).filter(|&fact| template.get().facts.get(fact).is_some_and(|fact| !fact.label.is_known()));
        on_edit.run(TemplateEdit::ModelLabels(unlabelled.filter_map(|fact| Some((fact, proposal(fact)?))).collect()));
        position.set(None);
    };
    let ask = move || {
        let template = template.get();
        request.start_or_retry(Box::new(move |lookup| propose(lookup, &template).map(drop)));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.ctrl_key() || event.meta_key() || event.alt_key() || event.repeat() {
            return;
        }
        let digit = ["Digit", "Numpad"].iter().find_map(|row| event.code().strip_prefix(row)?.parse::<usize>().ok());
        match (digit, event.code().as_str()) {
            (Some(0), _) if event.shift_key() => label_as(Label { relevant: Some(true), ..Label::default() }),
            (Some(0), _) => label_as(Label::irrelevant()),
            (Some(digit), _) if digit <= options => {
                let stance = if event.shift_key() { Stance::Against } else { Stance::For };
                label_as(Label::relevant(digit - 1, stance))
            }
            (_, "KeyA") => accept(),
            (_, "ArrowLeft") => step(-1),
            (_, "ArrowRight") => step(1),
            _ => return,
        }
        event.prevent_default();
    };

    let choice = |label: Label| {
        let name = label_name(label, &start.options);
        view! {
            <Button disabled=Signal::derive(move || position.get().is_none()) on_press=move || label_as(label)>
                {name}<span class="key">{key(label)}</span>
            </Button>
        }
    };
    let offer = move || {
        let label = label_name(proposal(position.get()?)?, &template.get().options);
        Some(t!("labelling.proposal", model = models.name(), label = label))
    };
    page::focus_soon(".labeller".to_owned());
    view! {
        <div class="stack labeller" tabindex="-1" on:keydown=on_key>
            <Current template position />
            <div class="choices">{labels(&start).into_iter().map(choice).collect_view()}</div>
            <Show when=move || offer().is_some()>
                <p>{offer}</p>
                <div class="row">
                    <Button on_press=accept>{t!("labelling.accept")}</Button>
                    <Show when=move || { template.get().unlabelled() > 0 }><Button on_press=accept_all>{t!("labelling.accept-all")}</Button></Show>
                </div>
            </Show>
            <Refusal text=Signal::derive(move || (proposed.get() == Some(None)).then(|| t!("labelling.unreadable"))) />
            <Waiting request />
            <div class="row spread">
                <div class="row">
                    <Button kind="quiet" repeats=true on_press=move || step(-1)>{t!("common.previous")}</Button>
                    <Button kind="quiet" repeats=true on_press=move || step(1)>{t!("common.next")}</Button>
                    <Show when=move || proposed.get().flatten().is_none() || models.has_changed()><Button on_press=ask>{t!("labelling.propose")}</Button></Show>
                </div>
                <Button kind="primary" on_press=on_done>{t!("labelling.done")}</Button>
            </div>
        </div>
    }
}

/// The three lines about the current fact, or about the end.
struct Shown {
    progress: String,
    text: String,
    note: String,
}

#[component]
fn Current(template: Signal<Arc<Template>>, position: RwSignal<Option<usize>>) -> impl IntoView {
    let shown = move || {
        let template = template.get();
        let count = template.facts.len();
        let left = template.unlabelled();
        match position.get().and_then(|fact| Some((fact, template.facts.get(fact)?))) {
            Some((position, fact)) => Shown {
                progress: t!("labelling.progress", number = position + 1, count = count, left = left),
                text: fact.text.clone(),
                note: t!("labelling.current", label = label_name(fact.label, &template.options)),
            },
            None => Shown {
                progress: t!("labelling.left", left = left),
                text: t!("labelling.finished"),
                note: t!("labelling.look-again"),
            },
        }
    };
    view! {
        <div class="stack" role="status" aria-label=t!("funnel.fact")>
            <p class="note">{move || shown().progress}</p>
            <p class="big">{move || shown().text}</p>
            <p class="note">{move || shown().note}</p>
        </div>
    }
}

fn key(label: Label) -> String {
    match label.evidence() {
        Some((option, Stance::For)) => (option + 1).to_string(),
        Some((option, Stance::Against)) => format!("⇧{}", option + 1),
        None if label.is_background() => "⇧0".to_owned(),
        None => "0".to_owned(),
    }
}
