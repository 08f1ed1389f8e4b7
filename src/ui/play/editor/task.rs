//! The title, the task, its options, its key and the number of agents.

use hidden_profile_core::{
    app::arrange::stranded,
    engine::{
        scenario::{Action, Edit},
        template::{AGENTS, MAX_OPTIONS, title_problem},
    },
    t,
};
use leptos::prelude::*;

use crate::ui::{
    components::{Button, NumberField, Select, TextField, numbered},
    state::{notices::Notices, stage::Stage},
};

#[component]
pub fn TaskFields() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let leave = move || stage.end_gesture();
    let retitle = move |title: String| match title_problem(&title).filter(|_| !title.trim().is_empty()) {
        Some(problem) => Err(problem),
        None => stage.type_in("title".into(), Edit::Title(title)),
    };
    let list_criteria = move |text: String| {
        let criteria = text.split(';').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned);
        stage.type_in("criteria".into(), Edit::Criteria(criteria.collect()))
    };
    let restate = move |task: String| stage.type_in("task".into(), Edit::Task(task));
    let title = Signal::derive(move || stage.template().title.clone());
    let criteria = Signal::derive(move || stage.template().criteria.join("; "));
    let task = Signal::derive(move || stage.template().task.clone());
    view! {
        <div class="row">
            <TextField kind="grow" label=t!("editor.title") value=title commit=retitle on_leave=leave />
            <TextField kind="grow" label=t!("editor.criteria") value=criteria commit=list_criteria on_leave=leave />
        </div>
        <TextField multiline=true label=t!("editor.task") value=task commit=restate on_leave=leave />
        <Options />
        <div class="row"><Key /><Agents /></div>
    }
}

#[component]
fn Options() -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let count = Memo::new(move |_| stage.template().options.len());
    let field = move |option: usize| {
        let name = Signal::derive(move || stage.template().options.get(option).cloned().unwrap_or_default());
        let rename = move |name: String| stage.type_in(format!("option {option}"), Edit::OptionName(option, name));
        let remove = move || match stage.template().correct == option {
            true => notices.refuse(t!("editor.keep-correct")),
            false => stage.act(Action::Edit(Edit::RemoveOption(option))),
        };
        view! {
            <div class="option">
                <TextField label=t!("template.option", number = option + 1) value=name commit=rename on_leave=move || stage.end_gesture() />
                <Button kind="quiet cross" name=t!("editor.remove-option", number = option + 1) on_press=remove>"×"</Button>
            </div>
        }
    };
    let add = move || {
        let is_free = |name: &String| !stage.template().options.contains(name);
        let name = (1..=MAX_OPTIONS + 1).map(|number| t!("editor.new-option", number = number)).find(is_free);
        stage.act(Action::Edit(Edit::AddOption(name.unwrap_or_default())));
    };
    view! {
        <div class="row bottom">
            {move || (0..count.get()).map(field).collect_view()}
            <Button kind="quiet" on_press=add>{t!("editor.add-option")}</Button>
        </div>
    }
}

#[component]
fn Key() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let correct = Signal::derive(move || stage.template().correct.to_string());
    let decoy = Signal::derive(move || stage.template().decoy.map(|option| option.to_string()).unwrap_or_default());
    view! {
        <Select
            label=t!("editor.correct")
            options=Signal::derive(move || numbered(None, &stage.template().options))
            value=correct
            on_choose=move |option: String| stage.act(Action::Edit(Edit::Correct(option.parse().unwrap_or(0))))
        />
        <Select
            label=t!("editor.decoy")
            options=Signal::derive(move || numbered(Some(t!("editor.strongest-rival")), &stage.template().options))
            value=decoy
            on_choose=move |option: String| stage.act(Action::Edit(Edit::Decoy(option.parse().ok())))
        />
    }
}

#[component]
fn Agents() -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let resize = move |agents: u32| {
        let handed_on = stranded(&stage.outlook.get().holders, agents as usize).len();
        stage.act(Action::Edit(Edit::Agents(agents as usize)));
        if handed_on > 0 {
            notices.inform(t!("editor.handed-on", count = handed_on));
        }
    };
    let (range, value) =
        (*AGENTS.start() as u32..=*AGENTS.end() as u32, Signal::derive(move || stage.template().agents as u32));
    view! { <NumberField kind="count" label=t!("editor.agents") range value on_commit=resize /> }
}
