//! The second step: the user's pipeline or memory, or else a transcript or a built-in policy.

use app::{memories::own_code::OwnCode, shared::links::fragment::View, studies::audit_design, t};
use engine::Choice;
use leptos::prelude::*;
use study::Design;

use crate::{
    components::{Button, Segments, named},
    memories::{OwnList, OwnSteps},
    shared::Navigation,
    studies::PlannedStudy,
};

#[component]
pub fn CodeStep(
    code: RwSignal<OwnCode>,
    planned: PlannedStudy,
    #[prop(into)] on_results: Callback<()>,
) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let PlannedStudy { design, bare_plan: plan, sets, .. } = planned;
    let audit = move || {
        let Some(plan) = plan.get() else { return };
        let templates: Vec<_> = plan.cases.iter().map(|case| case.template.clone()).collect();
        design.set(Design { set: plan.design.set, only: plan.design.only.clone(), ..audit_design::design(&templates) });
        on_results.run(());
    };
    view! {
        <section class="panel launch">
            <Segments
                label=t!("agents.what-code")
                options=named(OwnCode::ALL)
                value=Signal::derive(move || code.get().id().to_owned())
                on_choose=move |id: String| code.set(OwnCode::from_id(&id).unwrap_or(OwnCode::Pipeline))
            />
            {move || view! { <OwnSteps code=code.get() design plan sets on_results /> }}
            <div class="row">
                <span class="note">{t!("agents.no-code")}</span>
                <Button kind="quiet" on_press=move || navigation.go(navigation.link_to(View::Transcript))>{t!("agents.transcript")}</Button>
                <Button kind="quiet" disabled=Signal::derive(move || plan.read().is_none()) on_press=audit>{t!("agents.audit")}</Button>
            </div>
        </section>
        <OwnList design sets on_results />
    }
}
