//! Sharing a board: its link, a picture, or a frame for another page.

use app::{
    play::{
        embed::{Embed, iframe},
        picture,
    },
    shared::text::Named,
    t,
    templates::template_file::slug,
};
use engine::Choice;
use leptos::prelude::*;

use super::open_board::OpenBoard;
use crate::{
    browser,
    components::{Button, Dialog, OnDemand, Render},
    shared::{Navigation, Notices, public_address, spawn},
};

split_point!(tools: fn load_ways() -> Render = || view! { <Ways /> }.into_any());

#[component]
pub fn ShareButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <Button submits=true on_press=move || is_open.set(true)>{t!("share.title")}</Button>
        <Dialog title=t!("share.title") is_open on_close=move || is_open.set(false)><OnDemand load=load_ways /></Dialog>
    }
}

#[component]
fn Ways() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let svg = Memo::new(move |_| picture::svg(&open_board.scenario.get()));
    let preview = move || match svg.get() {
        Some(svg) => {
            view! { <img class="picture" src=browser::picture::address(&svg) alt=t!("share.picture") /> }.into_any()
        }
        None => view! { <p class="note">{t!("share.no-picture")}</p> }.into_any(),
    };
    let save = move || {
        let Some(svg) = svg.get() else { return };
        let name = slug(&open_board.template().title) + ".png";
        spawn(async move {
            notices.report(browser::picture::save_as_png(&svg, &name).await.map_err(|_| t!("share.not-saved")))
        });
    };
    let embed_button = move |&embed: &Embed| {
        let copy = move || {
            let link = navigation.present().map(|link| link.hiding(&embed.hidden()));
            notices.report(link.map(|link| notices.copy(iframe(&(public_address() + &link.to_string())))));
        };
        view! { <Button on_press=copy>{embed.name()}</Button> }
    };
    view! {
        {preview}
        <div class="ways">
            <Button kind="primary" on_press=move || navigation.copy_link()>{t!("app.copy-link")}</Button>
            <Button disabled=Signal::derive(move || svg.read().is_none()) on_press=save>{t!("share.save")}</Button>
            {Embed::ALL.iter().map(embed_button).collect_view()}
        </div>
        <p class="note">{t!("share.holds")}</p>
    }
}
