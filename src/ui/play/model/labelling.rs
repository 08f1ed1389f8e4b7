//! Labels the facts one at a time by keyboard, with a model's proposals if the user asks for them.

use web_sys::KeyboardEvent;

use crate::{
    browser::page,
    engine::{
        scenario::{Action, Edit},
        template::{Label, Stance},
    },
    llm::{call::Script, recall},
    ui::{
        asking::{Errand, Waiting},
        play::wording::label_name,
        prelude::*,
        state::stage::Stage,
    },
};

pub fn form(stage: &'static Stage) -> AnyView {
    let (start, errand) = (stage.now.get_untracked(), Errand::new());
    let (count, options) = (start.case.labels.len(), start.case.template.options.len());
    let position = RwSignal::new(start.case.labels.iter().position(|label| !label.is_known()).unwrap_or(0));
    let step = move |by: isize| position.set(position.get_untracked().saturating_add_signed(by).min(count - 1));
    let sort = move |script: &mut Script| {
        let now = stage.now.get_untracked();
        recall::label(script, &now.case.template, &now.draws, now.scenario.settings.seed)
    };
    let proposed = move || sort(&mut app().models.notebook.read().script()).ok();
    let proposal = move || proposed().filter(|sorting| !sorting.fell_back)?.labels.get(position.get()).copied();
    let give = move |edit: Edit| {
        stage.act(Action::Edit(edit));
        step(1);
    };
    let label_as = move |label: Label| give(Edit::FactLabel(position.get_untracked(), label));
    let accept = move || _ = proposal().map(|label| give(Edit::ModelLabels(vec![(position.get_untracked(), label)])));
    let accept_all = move || {
        let (labels, case) = (proposed().map(|sorting| sorting.labels).unwrap_or_default(), stage.case.get_untracked());
        let unlabelled = labels.into_iter().enumerate().filter(|(fact, _)| !case.labels[*fact].is_known());
        stage.act(Action::Edit(Edit::ModelLabels(unlabelled.collect())));
    };
    let on_key = move |event: KeyboardEvent| {
        let digit = event.code().strip_prefix("Digit").and_then(|digit| digit.parse::<usize>().ok());
        match (digit, event.code().as_str()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            (Some(0), _) => label_as(Label::irrelevant()),
            (Some(digit), _) if digit <= options => {
                label_as(Label::relevant(digit - 1, Stance::ALL[usize::from(event.shift_key())]))
            }
            (_, "KeyA") => accept(),
            (_, "ArrowLeft") => step(-1),
            (_, "ArrowRight") => step(1),
            _ => return,
        }
        event.prevent_default();
    };

    let current = live(move || {
        let (case, fact) = (stage.case.get(), position.get());
        let Some(content) = case.template.facts.get(fact) else { return nothing() };
        let label = label_name(content.label, &case.template.options);
        stack(vec![
            note(t!("labelling.progress", number = fact + 1, count = count, left = case.unlabelled)),
            paragraph("big", words(content.text.clone())),
            note(t!("labelling.current", label = label)),
        ])
    });
    let choice = |(option, name): (usize, &String)| {
        let side = |stance: Stance, text: String, key: String| {
            Button::new("button", all(vec![words(text), span("key", key)]), move || {
                label_as(Label::relevant(option, stance))
            })
            .view()
        };
        let key = (option + 1).to_string();
        all(vec![
            side(Stance::For, t!("editor.for", option = name), key.clone()),
            side(Stance::Against, t!("editor.against", option = name), ["⇧", &key].concat()),
        ])
    };
    let mut choices: Vec<AnyView> = start.names.iter().enumerate().map(choice).collect();
    choices.push(
        Button::new("button", all(vec![words(t!("board.irrelevant")), span("key", "0".to_owned())]), move || {
            label_as(Label::irrelevant())
        })
        .view(),
    );
    let offer = maybe(move || match proposal() {
        Some(label) => Some(stack(vec![
            sentence(t!(
                "labelling.proposal",
                model = app().models.name(),
                label = label_name(label, &stage.template().options)
            )),
            row(vec![button(t!("labelling.accept"), accept), button(t!("labelling.accept-all"), accept_all)]),
        ])),
        None if proposed().is_some() => Some(alert(words(t!("labelling.unreadable")))),
        None => Some(row(vec![button(t!("labelling.propose"), move || {
            _ = errand.start(Box::new(move |script| sort(script).map(drop)))
        })])),
    });
    page::focus_soon(".labeller".to_owned());
    html! {
        <div class="stack labeller" tabindex="-1" on:keydown=on_key>
            {status(t!("funnel.fact"), "", current)}
            {group("choices", choices)}
            {row(vec![quiet(t!("common.previous"), move || step(-1)), quiet(t!("common.next"), move || step(1))])}
            {offer}
            <Waiting errand />
        </div>
    }
}
