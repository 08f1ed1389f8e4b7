//! What surrounds every view.

pub mod app_state;
mod events;
mod header;
mod router;

pub use router::Router;

use app::{
    shared::{
        links::fragment::{PagePart, View},
        text::{self, Named},
    },
    t,
};
use engine::Choice;
use leptos::prelude::*;

use crate::{
    browser::page,
    components::{Button, Dialog, NoticeArea, OnDemand, Render, UnsavedBanner},
    models::ModelSettings,
    play::{OpenBoard, Play},
    runs::RunBanner,
    shared::Visit,
};
use app_state::{App, board_in_view};
use header::Header;

split_point!(model: fn load_model_settings() -> Render = || view! { <ModelSettings /> }.into_any());
split_point!(views: fn load_run_banner() -> Render = || view! { <RunBanner /> }.into_any());

#[component]
pub fn Shell(app: &'static App, router: Router) -> impl IntoView {
    let navigation = app.navigation;
    let has_update = RwSignal::new(false);
    events::listen(app, router, has_update);
    // Text is not reactive, so a change of language builds the whole page again.
    let language = Memo::new(move |_| navigation.visit.read().as_ref().map(|_| text::language().code));
    move || language.get().map(|_| view! { <Page app router has_update /> })
}

#[component]
fn Page(app: &'static App, router: Router, has_update: RwSignal<bool>) -> impl IntoView {
    let navigation = app.navigation;
    // Play follows its links in place. Every other view reads its link once, when it is built.
    let page = move || {
        let visit = navigation.visit.get();
        visit.map(|visit| if visit.fragment.view == View::Play { String::new() } else { visit.number.to_string() })
    };
    let is_for_student = move || navigation.view() == View::Role;
    view! {
        <Show when=move || !is_for_student() && !navigation.hidden().contains(&PagePart::Navigation)>
            <Header router open_board=Signal::derive(move || board_in_view(app)) />
        </Show>
        <div class="banners">
            <UnsavedBanner />
            <Show when=move || app.runs.may_spend() || app.runs.elsewhere.read().is_some()><OnDemand load=load_run_banner /></Show>
        </div>
        <For each=page key=String::clone let:_page>
            {navigation.visit.get_untracked().map(|visit| view! { <Main visit open_board=app.play /> })}
        </For>
        <Show when=move || !is_for_student() && navigation.hidden().is_empty()>
            <Footer app has_update />
        </Show>
        <aside aria-label=t!("app.notices")>
            <Show when=move || navigation.is_opening.get()>
                <p class="opening spinner" role="status">{t!("loading.waiting")}</p>
            </Show>
            <NoticeArea />
            <Dialog
                title=t!("common.copy-by-hand")
                is_open=Signal::derive(move || app.notices.to_copy.read().is_some())
                on_close=move || app.notices.to_copy.set(None)
            >
                <pre tabindex="0">{app.notices.to_copy.get_untracked()}</pre>
            </Dialog>
        </aside>
        <Dialog
            title=t!("model.settings")
            is_open=app.models.is_configuring
            on_close=move || app.models.is_configuring.set(false)
        >
            <OnDemand load=load_model_settings />
        </Dialog>
    }
}

#[component]
fn Main(visit: Visit, open_board: OpenBoard) -> impl IntoView {
    let view = visit.fragment.view;
    if let Some(splash) = page::find("#splash") {
        splash.remove();
    }
    // The app's name would tell a student what kind of exercise this is.
    let title = if view == View::Role { view.name() } else { [view.name(), t!("app.name")].join(" · ") };
    page::document().set_title(&title);
    let content = match visit.render {
        Some(render) => untrack(|| render(visit)),
        None if view == View::Play => view! { <Play open_board /> }.into_any(),
        None => view! {
            <h1>{view.name()}</h1>
            <p>{t!("handout.ask-teacher")}</p>
        }
        .into_any(),
    };
    view! { <main class=view.id()>{content}</main> }
}

#[component]
fn Footer(app: &'static App, has_update: RwSignal<bool>) -> impl IntoView {
    // A reload in the middle of a run or a class is the last thing that anyone wants.
    let is_good_moment = move || has_update.get() && !app.runs.may_spend() && app.navigation.view() != View::Class;
    view! {
        <footer>
            <p class="note">{t!("app.credit")}</p>
            <Show when=is_good_moment>
                <div class="notice update">
                    <p>{t!("update.ready")}</p>
                    <Button kind="primary" on_press=|| page::tell("update-accepted", "")>{t!("update.accept")}</Button>
                    <Button kind="quiet" on_press=move || has_update.set(false)>{t!("update.later")}</Button>
                </div>
            </Show>
        </footer>
    }
}
