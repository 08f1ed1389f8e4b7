//! A model labels every unlabelled task, and the user reviews its proposals in one table.

use hidden_profile_core::{
    app::labelling::{Corrections, Proposal, accept, choice_of, label_name, labels, propose_all},
    t,
    text::{excerpt, number::grouped},
};
use leptos::prelude::*;

use crate::ui::{
    asking::{ModelRequest, RequestState, SettingsButton, Waiting},
    components::{Button, Dialog, Pager, Paging, Select, numbered},
    state::{drafts::Drafts, library::Library, models::Models, notices::Notices, stage::Stage},
};

const ROWS_AT_A_TIME: usize = 50;

/// The request and the user's corrections outlast the dialog, so closing it loses neither.
#[component]
pub fn LabelAll() -> impl IntoView {
    let (library, is_open, request) = (expect_context::<Library>(), RwSignal::new(false), ModelRequest::new());
    let corrections = RwSignal::from(expect_context::<Drafts>().text("labelling/corrections"));
    let tasks = Memo::new(move |_| {
        library.shelf.read().entries().iter().filter(|saved| saved.template.unlabelled() > 0).count()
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
    let (library, models) = (expect_context::<Library>(), expect_context::<Models>());
    let (play, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let is_waiting = Memo::new(move |_| request.state.get() == RequestState::Waiting);
    // The proposals, and the titles of the unreadable ones once every reply is in.
    let found = Memo::new(move |_| {
        request.state.track();
        let (proposals, unread) = propose_all(&mut models.replies.read_untracked().script(), &library.shelf.read());
        (proposals, unread.ok())
    });
    let count = move || found.read().0.len();
    let paging = Paging::new(ROWS_AT_A_TIME, count);
    let ask = move || {
        let shelf = library.shelf.get();
        request.start_or_retry(Box::new(move |script| propose_all(script, &shelf).1.map(drop)));
    };
    let accept_all = move || {
        let own = Corrections(corrections.get());
        let corrected = |proposal: Proposal| Proposal { label: own.label_of(&proposal), ..proposal };
        let proposals: Vec<Proposal> = found.get().0.into_iter().map(corrected).collect();
        let events = accept(&proposals, &library.shelf.read());
        notices.inform(t!("labelling.accepted", count = grouped(events.len())));
        events.into_iter().for_each(|event| play.revise(event));
        corrections.write().clear();
        on_done.run(());
    };
    let unread = move || {
        let titles = found.read().1.clone().filter(|titles| !titles.is_empty())?;
        Some(view! { <p class="warning">{t!("labelling.unread", titles = excerpt(&titles.join(", "), 600))}</p> })
    };
    let rows = move || {
        let shown = found.read().0.get(paging.range()).unwrap_or_default().to_vec();
        shown.into_iter().map(|proposal| view! { <Row proposal corrections /> }).collect_view()
    };
    view! {
        <div class="stack wide proposals">
            <Show when=move || found.read().1.as_ref().is_none_or(|unread| !unread.is_empty())>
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
    let (template, place) = (proposal.template.clone(), proposal.place.clone());
    let (offered, text) = (labels(&template), excerpt(&template.facts[place.fact].text, 300));
    let names: Vec<String> = offered.iter().map(|&label| label_name(label, &template.options)).collect();
    let label = t!("labelling.label-of", number = place.fact + 1, title = template.title);
    let proposal = StoredValue::new(proposal);
    let chosen = move || {
        let own = Corrections(corrections.get()).label_of(&proposal.read_value());
        choice_of(own, &proposal.read_value().template).map(|position| position.to_string()).unwrap_or_default()
    };
    let choose = move |id: String| {
        let mut own = Corrections(corrections.get());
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
