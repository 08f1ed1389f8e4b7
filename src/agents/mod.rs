//! Test your agents: one path from the user's tasks, through their code, to the result and the fix.

mod code;
mod fix;
mod tasks;

use app::{
    memories::own_code::OwnCode,
    shared::{
        links::{
            fragment::{Fragment, View},
            study_link,
        },
        text::Named,
    },
    t,
};
use engine::{Choice, Policy, choices};
use leptos::prelude::*;

use crate::{
    components::{Button, Drawer},
    shared::{Navigation, Notices},
    studies::{
        self, Audit, AuditDrawer, CompareDrawer, DesignForm, LinkedTabs, PlannedStudy, RealModelLink, Results,
        StudyProgress,
    },
};
use code::CodeStep;
use fix::FixStep;
use tasks::TasksStep;

choices! {
    AgentsStep in "agents-step" {
        Tasks = "tasks",
        Code = "code",
        Result = "result",
        Fix = "fix",
    }
}

#[component]
pub fn AgentsView(link: Fragment) -> impl IntoView {
    studies::follow_saved_work();
    let navigation = expect_context::<Navigation>();
    let step = RwSignal::new(link.get("show").and_then(AgentsStep::from_id).unwrap_or(AgentsStep::Tasks));
    let code = RwSignal::new(link.get("code").and_then(OwnCode::from_id).unwrap_or(OwnCode::Pipeline));
    let (design, problems) =
        if link.is_bare() { (tasks::quick_built_in(), Vec::new()) } else { study_link::read(&link) };
    expect_context::<Notices>().refuse_all(problems);
    let shows_results = Memo::new(move |_| matches!(step.get(), AgentsStep::Result | AgentsStep::Fix));
    let planned = PlannedStudy::follow(design, shows_results, Signal::derive(move || step.get() == AgentsStep::Code));
    let PlannedStudy { design, plan, shown, .. } = planned;
    let address = move || {
        let link = study_link::to_agents(&design.read());
        link.with_unless("code", code.get().id(), OwnCode::Pipeline.id())
    };
    let other_view = move |view: View| view! { <a href=navigation.link_to(view).to_string()>{view.name()}</a> };
    let content = move || match step.get() {
        AgentsStep::Tasks => view! { <TasksStep design on_next=move || step.set(AgentsStep::Code) /> }.into_any(),
        AgentsStep::Code => {
            view! { <CodeStep code planned on_results=move || step.set(AgentsStep::Result) /> }.into_any()
        }
        AgentsStep::Result => view! { <ResultStep planned on_next=move || step.set(AgentsStep::Fix) /> }.into_any(),
        AgentsStep::Fix => view! { <FixStep set=design.read_untracked().set study=shown.study /> }.into_any(),
    };
    view! {
        <div class="row spread">
            <div class="page-head">
                <h1 tabindex="-1">{View::Agents.name()}</h1>
                <p>{t!("agents.intro")}</p>
            </div>
            <p class="row other-views">{other_view(View::Templates)}{other_view(View::Transcript)}</p>
        </div>
        <LinkedTabs tab=step link=Signal::derive(address) />
        <Show when=move || step.get() != AgentsStep::Fix><DesignForm design plan /></Show>
        <StudyProgress planned />
        {content}
    }
}

/// With no code of the user's, the result is the audit of a built-in policy.
#[component]
fn ResultStep(planned: PlannedStudy, #[prop(into)] on_next: Callback<()>) -> impl IntoView {
    let PlannedStudy { design, plan, shown, .. } = planned;
    let has_own = Memo::new(move |_| design.read().has_own_policies());
    let on_need = Callback::new(move |policy: Policy| design.write().include(policy));
    let compare = move || view! { <CompareDrawer plan source=String::new() /> };
    let audit = move || {
        view! {
            <Audit shown on_need=Some(on_need) />
            <Drawer summary=t!("agents.all-results")><Results shown>{compare()}</Results></Drawer>
        }
    };
    view! {
        <Show when=move || has_own.get() fallback=audit>
            <Results shown>
                {compare()}
                <Show when=move || design.read().has_own_memories()><AuditDrawer shown on_need /></Show>
            </Results>
        </Show>
        <div class="row">
            <Button kind="primary" on_press=on_next>{t!("agents.to-fix")}</Button>
            <RealModelLink design />
        </div>
    }
}
