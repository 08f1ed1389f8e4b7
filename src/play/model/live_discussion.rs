//! Model agents discuss the board as it stands. All that shows is read from the replies so far.

use app::{
    play::live::{Aftermath, Proceedings, question, usual_calls},
    t,
};
use engine::{AgentMessage, Choice, Place};
use leptos::prelude::*;
use llm::live::Talk;

use crate::{
    components::{Button, Checkbox, Drawer, Face, ReportTable},
    models::{ModelRequest, SettingsButton, Waiting, connected::Models},
    play::open_board::OpenBoard,
    shared::Drafts,
};

#[component]
pub fn LiveDiscussion() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let models = expect_context::<Models>();
    let request = ModelRequest::new();
    let chosen = RwSignal::from(expect_context::<Drafts>().text("live/talk"));
    let talk = move || Talk::from_id(&chosen.read()).unwrap_or(Talk::Live);
    request.drop_on(move || (open_board.scenario.get(), talk()));
    let start = move || {
        let board_result = open_board.board_result.get();
        let talk = talk();
        request.start(Box::new(move |lookup| question(lookup, &board_result, talk)));
    };
    let so_far = Memo::new(move |_| Proceedings::of(&models.replies.read(), &open_board.board_result.get(), talk()));
    let aftermath = Memo::new(move |_| so_far.read().aftermath.clone());
    view! {
        <p class="note">{move || t!("live.intro", calls = usual_calls(open_board.template().agents))}</p>
        <Checkbox
            value=Signal::derive(move || talk() == Talk::EvidenceFirst)
            on_toggle=move |is_on: bool| chosen.set(if is_on { Talk::EvidenceFirst } else { Talk::Live }.id().to_owned())
        >
            {t!("live.evidence-first")}
        </Checkbox>
        <div class="row">
            <Button kind="primary" submits=true on_press=start>{t!("live.start")}</Button>
            <SettingsButton />
        </div>
        <Show when=move || so_far.read().first_votes.is_some()>
            <p class="note">{move || t!("live.by-model", model = so_far.read().model)}</p>
            <p>{move || so_far.read().first_votes.clone()}</p>
            <ul class="messages">
                <For each=move || so_far.get().messages.into_iter().enumerate() key=Clone::clone let:((_, AgentMessage { agent, text }))>
                    <li><Face agent /><span class="strong">{open_board.name_of(Place::Agent(agent)) + ": "}</span>{text}</li>
                </For>
            </ul>
            <p>{move || so_far.read().final_votes.clone()}</p>
        </Show>
        {move || aftermath.get().map(|aftermath| view! { <Findings aftermath /> })}
        <Waiting request />
    }
}

#[component]
fn Findings(aftermath: Aftermath) -> impl IntoView {
    let Aftermath { remarks, stages, claims, facts, memory, decisions } = aftermath;
    view! {
        <ReportTable table=decisions />
        {remarks.into_iter().map(|remark| view! { <p>{remark}</p> }).collect_view()}
        <ReportTable table=stages />
        <Drawer summary=t!("live.claims")><ReportTable table=claims.clone() /></Drawer>
        <Drawer summary=t!("live.memory")><pre tabindex="0">{memory.clone()}</pre></Drawer>
        <Drawer summary=t!("live.each")><ReportTable table=facts.clone() /></Drawer>
    }
}
