//! Edits the task, its options and its key. Facts are edited on their cards.

use super::labelling;
use crate::{
    browser::page,
    engine::{
        scenario::Edit,
        template::{AGENTS, MAX_OPTIONS},
        verifier::{Warning, verify},
    },
    formats::builtin,
    ui::{prelude::*, state::stage::Stage, widgets::template_export::export_json},
};

pub fn toggle(stage: &'static Stage) -> AnyView {
    let label = live_text(|| if stage.is_editing.get() { t!("editor.done") } else { t!("editor.open") });
    Button::new("button", label, || stage.is_editing.set(!stage.is_editing.get_untracked())).view()
}

pub fn view(stage: &'static Stage) -> AnyView {
    let by_model = when(|| stage.template().model_labelled, || note(t!("editor.model-labelled")));
    all(vec![
        when(|| stage.is_editing.get(), move || tools(stage)),
        live(move || warnings(stage)),
        by_model,
        labelling::view(stage),
    ])
}

fn warnings(stage: &'static Stage) -> AnyView {
    let case = stage.case.get();
    let (correct, decoy) = (&case.template.options[case.template.correct], &case.template.options[case.rival]);
    let explain = |warning: Warning| match warning {
        Warning::Unlabelled(count) => row(vec![
            words(t!("verifier.unlabelled", count = count)),
            button(t!("labelling.open"), || stage.is_labelling.set(true)),
        ]),
        Warning::CorrectDoesNotLeadOverAll => words(t!("verifier.overall", correct = correct)),
        Warning::DecoyDoesNotLeadOnDecoys => words(t!("verifier.decoys", decoy = decoy)),
        Warning::CorrectDoesNotLeadOnSupport => words(t!("verifier.support", correct = correct)),
        Warning::HintWord { fact, word } => words(t!("verifier.hint", number = fact + 1, word = word)),
    };
    match verify(&case.template) {
        found if !found.is_empty() => {
            group("warning verifier", vec![list("", found.into_iter().map(explain).collect())])
        }
        _ if stage.is_editing.get() => paragraph("note good", words(t!("verifier.passes"))),
        _ => nothing(),
    }
}

fn tools(stage: &'static Stage) -> AnyView {
    let add_fact = || {
        stage.edit(None, Edit::AddFact(t!("editor.new-fact")));
        page::focus_soon(format!("[data-fact=\"{}\"] textarea", stage.template().facts.len()));
    };
    let restore = || {
        spawn(async {
            match app().library.builtin(&stage.template().id).await {
                Ok(original) => stage.open_template(original),
                Err(problem) => app().notices.refuse(problem),
            }
        });
    };
    let is_edited =
        || builtin::language(&stage.template().id).is_some() && !app().library.is_original(&stage.template());
    group(
        "stack editor",
        vec![
            row(vec![
                primary(t!("editor.add-fact"), add_fact),
                button(t!("labelling.quick"), || stage.is_labelling.set(true)),
                button(t!("templates.export-json"), || export_json(&[stage.template()])),
                when(is_edited, move || button(t!("editor.restore"), restore)),
                live_note(|| {
                    if app().library.saved_as(&stage.template()).is_some() {
                        t!("editor.saved")
                    } else {
                        t!("editor.will-save")
                    }
                }),
            ]),
            details(words(t!("editor.rest")), move || form(stage)),
        ],
    )
}

fn form(stage: &'static Stage) -> AnyView {
    let typed = |gesture: &'static str, edit: fn(String) -> Edit| {
        move |text: String| stage.edit(Some(gesture.to_owned()), edit(text))
    };
    let criteria = |text: String| {
        Edit::Criteria(text.split(';').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect())
    };
    let title = bind(|| stage.template().title.clone(), typed("title", Edit::Title));
    let criteria = bind(|| stage.template().criteria.join("; "), typed("criteria", criteria));
    let task = bind(|| stage.template().task.clone(), typed("task", Edit::Task));
    let names =
        |none: Option<String>| -> Getter<_> { Arc::new(move || numbered(none.clone(), &stage.template().options)) };
    let correct =
        bind(|| Some(stage.template().correct), |option| stage.edit(None, Edit::Correct(option.unwrap_or(0))));
    let decoy = bind(|| stage.template().decoy, |option| stage.edit(None, Edit::Decoy(option)));
    let agents = bind(|| stage.template().agents, |agents| stage.edit(None, Edit::Agents(agents)));
    all(vec![
        row(vec![
            field("field grow", t!("editor.title"), title).view(),
            field("field grow", t!("editor.criteria"), criteria).on_leaving().view(),
        ]),
        field("field", t!("editor.task"), task).kind("textarea").view(),
        remount(|| stage.template().options.len(), move |count| options(stage, count)),
        row(vec![
            select("field", t!("editor.correct"), names(None), by_position(correct)),
            select("field", t!("editor.decoy"), names(Some(t!("editor.strongest-rival"))), by_position(decoy)),
            number_field("field", t!("editor.agents"), [*AGENTS.start(), *AGENTS.end()], agents),
        ]),
    ])
}

fn options(stage: &'static Stage, count: usize) -> AnyView {
    let option = |option: usize| {
        let name = move || stage.template().options.get(option).cloned().unwrap_or_default();
        let rename = move |name: String| stage.edit(Some(format!("option {option}")), Edit::OptionName(option, name));
        let remove = move || match stage.template().correct == option {
            true => app().notices.refuse(t!("editor.keep-correct")),
            false => stage.edit(None, Edit::RemoveOption(option)),
        };
        let number = option + 1;
        group(
            "option",
            vec![
                field("field", t!("template.option", number = number), bind(name, rename)).view(),
                remove_button(t!("editor.remove-option", number = number), remove),
            ],
        )
    };
    let add = || {
        let is_free = |name: &String| !stage.template().options.contains(name);
        let name = (1..=MAX_OPTIONS + 1).map(|number| t!("editor.new-option", number = number)).find(is_free);
        stage.edit(None, Edit::AddOption(name.unwrap_or_default()));
    };
    group("row bottom", (0..count).map(option).chain([quiet(t!("editor.add-option"), add)]).collect())
}
