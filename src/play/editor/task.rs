//! The title, the task, its options, its key and the number of agents.

use app::{
    play::{arrange::stranded, own_decision::follows_facts, rewording::facts_naming, typed_names},
    t,
    templates::title_problem,
};
use engine::{AGENTS, Action, MAX_OPTIONS, TemplateEdit};
use leptos::prelude::*;

use crate::{
    components::{Button, NumberField, Select, TextField, numbered},
    play::open_board::OpenBoard,
    shared::Notices,
};

#[component]
pub fn TaskFields() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let leave = move || open_board.end_gesture();
    let retitle = move |title: String| match title_problem(&title).filter(|_| !title.trim().is_empty()) {
        Some(problem) => Err(problem),
        None => open_board.type_in("title".into(), TemplateEdit::Title(title)),
    };
    let list_criteria = move |text: String| {
        let criteria = text.split(';').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned);
        open_board.type_in("criteria".into(), TemplateEdit::Criteria(criteria.collect()))
    };
    let restate = move |task: String| open_board.type_in("task".into(), TemplateEdit::Task(task));
    let title = Signal::derive(move || open_board.template().title.clone());
    let criteria = Signal::derive(move || open_board.template().criteria.join("; "));
    let task = Signal::derive(move || open_board.template().task.clone());
    view! {
        <div class="row">
            <TextField kind="grow" label=t!("editor.title") value=title commit=retitle on_leave=leave />
            <TextField kind="grow" label=t!("editor.criteria") value=criteria commit=list_criteria on_leave=leave />
        </div>
        <TextField multiline=true label=t!("editor.task") value=task commit=restate on_leave=leave />
        <Options />
        <div class="row"><Show when=move || !follows_facts(&open_board.template())><Key /></Show><Agents /><Names /></div>
    }
}

#[component]
fn Options() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let count = Memo::new(move |_| open_board.template().options.len());
    let field = move |option: usize| {
        let name = Signal::derive(move || open_board.template().options.get(option).cloned().unwrap_or_default());
        // The name that the facts still use, however often the option has been renamed since.
        let earlier = RwSignal::new(String::new());
        let stale = Memo::new(move |_| facts_naming(&open_board.template(), &earlier.read()));
        let rename = move |new: String| {
            if stale.get() == 0 {
                earlier.set(name.get().trim().to_owned());
            }
            open_board.type_in(format!("option {option}"), TemplateEdit::OptionName(option, new))
        };
        let rename_in_facts = move || {
            open_board.act(Action::Edit(TemplateEdit::Mentions { option, earlier: earlier.get() }));
            earlier.set(String::new());
        };
        let remove = move || {
            if open_board.template().correct == option && !follows_facts(&open_board.template()) {
                notices.refuse(t!("editor.keep-correct"))
            } else {
                open_board.act(Action::Edit(TemplateEdit::RemoveOption(option)))
            }
        };
        view! {
            <div class="option">
                <TextField label=t!("template.option", number = option + 1) value=name commit=rename on_leave=move || open_board.end_gesture() />
                <Button kind="quiet cross" name=t!("editor.remove-option", number = option + 1) on_press=remove>"×"</Button>
                <Show when=move || { stale.get() > 0 }>
                    <Button kind="primary" on_press=rename_in_facts>{move || t!("editor.rename-in-facts", name = earlier.get(), count = stale.get())}</Button>
                </Show>
            </div>
        }
    };
    let add = move || {
        let is_free = |name: &String| !open_board.template().options.contains(name);
        let name = (1..=MAX_OPTIONS + 1).map(|number| t!("editor.new-option", number = number)).find(is_free);
        open_board.act(Action::Edit(TemplateEdit::AddOption(name.unwrap_or_default())));
    };
    view! {
        <div class="row options">
            {move || (0..count.get()).map(field).collect_view()}
            <Button kind="quiet" on_press=add>{t!("editor.add-option")}</Button>
        </div>
    }
}

#[component]
fn Key() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let correct = Signal::derive(move || open_board.template().correct.to_string());
    let decoy =
        Signal::derive(move || open_board.template().decoy.map(|option| option.to_string()).unwrap_or_default());
    view! {
        <Select
            label=t!("editor.correct")
            options=Signal::derive(move || numbered(None, &open_board.template().options))
            value=correct
            on_choose=move |option: String| open_board.act(Action::Edit(TemplateEdit::Correct(option.parse().unwrap_or(0))))
        />
        <Select
            label=t!("editor.decoy")
            options=Signal::derive(move || numbered(Some(t!("editor.strongest-rival")), &open_board.template().options))
            value=decoy
            on_choose=move |option: String| open_board.act(Action::Edit(TemplateEdit::Decoy(option.parse().ok())))
        />
    }
}

#[component]
fn Agents() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let resize = move |agents: u32| {
        let handed_on = stranded(&open_board.board_result.get().holders, agents as usize).len();
        open_board.act(Action::Edit(TemplateEdit::Agents(agents as usize)));
        if handed_on > 0 {
            notices.inform(t!("editor.handed-on", count = handed_on));
        }
    };
    let range = *AGENTS.start() as u32..=*AGENTS.end() as u32;
    let value = Signal::derive(move || open_board.template().agents as u32);
    view! { <NumberField kind="count" label=t!("editor.agents") range value on_commit=resize /> }
}

#[component]
fn Names() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let names = Signal::derive(move || open_board.template().names.join(", "));
    let rename = move |typed: String| open_board.type_in("names".into(), TemplateEdit::Names(typed_names(&typed)));
    view! { <TextField kind="grow" label=t!("editor.names") value=names commit=rename on_leave=move || open_board.end_gesture() /> }
}
