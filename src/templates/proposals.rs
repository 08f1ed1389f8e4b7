//! A model labels every unlabelled task, and the user reviews its proposals in one table.

use app::{
    shared::text::number::grouped,
    t,
    templates::labelling::{Proposal, ProposalEdits, accept, choice_of, label_name, labels, propose_all},
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{all_templates::AllTemplates, board_link::BoardLink};
use crate::{
    components::{Button, Dialog, Pager, Paging, Select, numbered},
    models::{ModelRequest, RequestState, SettingsButton, Waiting, connected::Models},
    shared::{Drafts, Notices},
};

const ROWS_AT_A_TIME: usize = 50;

#[derive(Clone, PartialEq)]
struct Received {
    proposals: Vec<Proposal>,
    /// The titles of the tasks whose replies could not be read. None until every reply is in.
    unreadable: Option<Vec<String>>,
}

/// The request and the user's corrections outlast the dialog, so closing it loses neither.
#[component]
pub fn LabelAll() -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let is_open = RwSignal::new(false);
    let request = ModelRequest::new();
    let corrections = RwSignal::from(expect_context::<Drafts>().text("labelling/corrections"));
    let tasks = Memo::new(move |_| {
        all_templates.saved_templates.read().entries().iter().filter(|saved| saved.template.unlabelled() > 0).count()
    });
    view! {
        <Show when=move || { tasks.get() > 0 }><Button on_press=move || is_open.set(true)>{t!("labelling.all")}</Button></Show>
        <Dialog title=t!("labelling.all") is_open on_close=move || is_open.set(false)>
            <Review tasks request corrections on_done=move || is_open.set(false) />
        </Dialog>
    }
}

#[component]
fn Review(
    tasks: Memo<usize>,
    request: ModelRequest,
    corrections: RwSignal<String>,
    #[prop(into)] on_done: Callback<()>,
) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let models = expect_context::<Models>();
    let board = expect_context::<BoardLink>();
    let notices = expect_context::<Notices>();
    let is_waiting = Memo::new(move |_| request.state.get() == RequestState::Waiting);

    let found = Memo::new(move |_| {
        request.state.track();
        let proposed =
            propose_all(&mut models.replies.read_untracked().lookup(), &all_templates.saved_templates.read());
        Received { proposals: proposed.proposals, unreadable: proposed.unreadable.ok() }
    });
    let count = move || found.read().proposals.len();
    let paging = Paging::new(ROWS_AT_A_TIME, count);
    let ask = move || {
        let saved_templates = all_templates.saved_templates.get();
        request.start_or_retry(Box::new(move |lookup| propose_all(lookup, &saved_templates).unreadable.map(drop)));
    };
    let accept_all = move || {
        let own = ProposalEdits(corrections.get());
        let corrected = |proposal: Proposal| Proposal { label: own.label_of(&proposal), ..proposal };
        let proposals: Vec<Proposal> = found.get().proposals.into_iter().map(corrected).collect();
        let events = accept(&proposals, &all_templates.saved_templates.read());
        notices.inform(t!("labelling.accepted", count = grouped(events.len())));
        for event in events {
            board.revise.run(event);
        }
        corrections.write().clear();
        on_done.run(());
    };
    let unread = move || {
        let titles = found.read().unreadable.clone().filter(|titles| !titles.is_empty())?;
        Some(view! { <p class="warning">{t!("labelling.unread", titles = excerpt(&titles.join(", "), 600))}</p> })
    };
    let rows = move || {
        let shown = found.read().proposals.get(paging.range()).unwrap_or_default().to_vec();
        shown.into_iter().map(|proposal| view! { <Row proposal corrections /> }).collect_view()
    };
    view! {
        <div class="stack wide proposals">
            <Show when=move || found.read().unreadable.as_ref().is_none_or(|unread| !unread.is_empty())>
                <p>{move || t!("labelling.all-intro", count = grouped(tasks.get()))}</p>
                <div class="row">
                    <Button kind="primary" disabled=is_waiting on_press=ask>{t!("labelling.propose")}</Button>
                    <SettingsButton />
                </div>
            </Show>
            <Waiting request />
            {unread}
            <Show when=move || { count() > 0 }>
                <div class="row spread">
                    <p>{move || t!("labelling.review", model = models.name(), count = grouped(count()))}</p>
                    <Button kind="primary" disabled=is_waiting on_press=accept_all>{t!("labelling.accept-these")}</Button>
                </div>
                <table aria-label=t!("labelling.proposals")>
                    <thead><tr><th scope="col">{t!("funnel.fact")}</th><th scope="col">{t!("labelling.label")}</th></tr></thead>
                    <tbody>{rows}</tbody>
                </table>
                <Pager paging />
            </Show>
        </div>
    }
}

#[component]
fn Row(proposal: Proposal, corrections: RwSignal<String>) -> impl IntoView {
    let template = proposal.template.clone();
    let place = proposal.place.clone();
    let offered = labels(&template);
    let text = excerpt(&template.facts[place.fact].text, 300);
    let names: Vec<String> = offered.iter().map(|&label| label_name(label, &template.options)).collect();
    let label = t!("labelling.label-of", number = place.fact + 1, title = template.title);
    let proposal = StoredValue::new(proposal);
    let chosen = move || {
        let own = ProposalEdits(corrections.get()).label_of(&proposal.read_value());
        choice_of(own, &proposal.read_value().template).map(|position| position.to_string()).unwrap_or_default()
    };
    let choose = move |id: String| {
        let mut own = ProposalEdits(corrections.get());
        own.correct(&proposal.read_value(), id.parse().ok());
        corrections.set(own.0);
    };
    view! {
        <tr>
            <th scope="row">{text}<span class="detail">{template.title.clone()}</span></th>
            <td><Select kind="bare" label options=numbered(Some(t!("board.no-label")), &names) value=Signal::derive(chosen) on_choose=choose /></td>
        </tr>
    }
}
