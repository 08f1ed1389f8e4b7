//! The last step: what to change in each stage, and how to keep it so.

use std::sync::Arc;

use app::{memories::trace::Loss, studies::Study, t};
use engine::Choice;
use leptos::prelude::*;
use llm::EVIDENCE_FIRST;
use study::Collection;

use crate::{components::Button, shared::Notices};

const REMEMBER: &str = "from hidden_profile import remember

memory = remember(
    messages, budget_tokens=300,
    task=task, options=options,
    base_url=url, model=name,
)";

fn check_snippet(set: Collection) -> String {
    let templates = if set == Collection::Mine { "\n          templates=\"tasks.csv\"," } else { "" };
    format!(
        "from hidden_profile import check

def test_my_team():
    check(pipeline=run_my_team,{templates}
          quick=True, min_accuracy=85)"
    )
}

#[component]
pub fn FixStep(set: Collection, study: Signal<Option<Arc<Study>>>) -> impl IntoView {
    let blame = Memo::new(move |_| {
        let study = study.get()?;
        Some(study.blame(study.pipelines().next()?))
    });
    let is_blamed =
        move |loss: Loss| Signal::derive(move || blame.get().is_some_and(|blame| blame.commonest().contains(&loss)));
    let headline = move || {
        let study = study.get()?;
        let condition = study.pipelines().next()?;
        let verdict = t!(
            "agents.verdict",
            name = study.plan.conditions[condition].policy.id(),
            verdict = blame.get()?.headline()
        );
        Some(view! { <p><b>{verdict}</b>" "<span class="note">{study.report().basis(&[condition])}</span></p> })
    };
    view! {
        {headline}
        <ul class="fixes">
            <Fix title=t!("agents.fix-talk") hint=t!("agents.fix-talk-how") text=EVIDENCE_FIRST.trim() is_blamed=is_blamed(Loss::Talk) />
            <Fix title=t!("agents.fix-memory") hint=t!("agents.fix-memory-how") text=REMEMBER is_blamed=is_blamed(Loss::Memory) />
            <Fix title=t!("agents.fix-decider") hint=t!("agents.fix-decider-how") text="" is_blamed=is_blamed(Loss::Decider) />
            <Fix title=t!("agents.fix-gate") hint=t!("agents.fix-gate-how") text=check_snippet(set) is_blamed=false />
        </ul>
    }
}

/// `text` is what to copy, if there is anything.
#[component]
fn Fix(
    title: String,
    hint: String,
    #[prop(into)] text: String,
    #[prop(into)] is_blamed: Signal<bool>,
) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let name = [t!("agents.copy"), title.clone()].join(": ");
    let copyable = (!text.is_empty()).then(|| {
        view! {
            <pre tabindex="0">{text.clone()}</pre>
            <div class="row"><Button name on_press=move || notices.copy(text.clone())>{t!("agents.copy")}</Button></div>
        }
    });
    view! {
        <li class="panel" class:blamed=is_blamed>
            <h2>{title}</h2>
            <p>{hint}</p>
            {copyable}
        </li>
    }
}
