//! The link, the timed phases and the count of results, in large type. Nothing here says anything about the answer.

use app::{
    classes::{ClassEvent, ClockEvent, Moment, Turnout, Way, class_code, join_page},
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    hands::HandCounters,
    live::{LiveClass, LiveStatus},
    open_class::{OpenClass, Screen},
    sheet::qr_code,
};
use crate::components::{Button, Dialog, Fitted, Segments, SimulatedMark, listen_to_clicker, named, ticking};

#[component]
pub fn Projector() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let is_open = Signal::derive(move || open_class.screen.get() == Some(Screen::Timer));
    // The reveal may have taken the screen by now.
    let close = move || {
        open_class.screen.write().take_if(|screen| *screen == Screen::Timer);
    };
    view! {
        <Dialog title=t!("projector.title") is_open on_close=close>
            <Phases />
        </Dialog>
    }
}

#[component]
fn Phases() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let now = ticking();
    let send = move |event| open_class.send(ClassEvent::Clock(event));
    let moment = Memo::new(move |_| open_class.clock.get().moment);
    let round = Memo::new(move |_| open_class.clock.get().round);
    let reveal = move || open_class.reveal(round.get_untracked());
    listen_to_clicker(move |by| match moment.get_untracked() {
        Moment::Collect if by > 0 => reveal(),
        moment => send(ClockEvent::Go(moment.step(by))),
    });
    let turnout = Memo::new(move |_| Turnout::of(&open_class.class.with(|class| class.results(class.clock.round))));
    let face = Memo::new(move |_| open_class.clock.get().face(now.get()));
    let remark = Memo::new(move |_| open_class.clock.get().remark(now.get()));
    let exercise = Memo::new(move |_| open_class.seating.get().rounds[round.get()].exercise.clone());
    let instruction = move || open_class.header.read().instruction(moment.get());
    let body = move || {
        match moment.get() {
        Moment::Join => view! { <Joining round=round.get() turnout /> }.into_any(),
        Moment::Collect if open_class.way.get() == Way::Hands => view! {
            <Fitted><p class="instruction">{instruction}</p><HandCounters round=round.get() /></Fitted>
        }
        .into_any(),
        Moment::Collect => view! {
            <Fitted>
                <p class="instruction">{instruction}</p>
                <p class="returned" role="status" aria-label=t!("progress.title")>{move || turnout.read().returned()}</p>
            </Fitted>
        }
        .into_any(),
        _ => {
            let template = exercise.get().template.clone();
            view! {
                <Fitted>
                    <p class="instruction">{instruction}</p>
                    <div class="clock" role="timer">{face}</div>
                    <p class="remark" role="status">{remark}</p>
                    <p class="projected-task">{excerpt(&template.task, 260)}</p>
                    <ul class="projected-options">{template.options.iter().map(|option| view! { <li>{excerpt(option, 60)}</li> }).collect_view()}</ul>
                </Fitted>
            }
            .into_any()
        }
    }
    };
    let go_to = move |id: String| {
        if let Some(moment) = Moment::from_id(&id) {
            send(ClockEvent::Go(moment));
        }
    };
    let toggle =
        move || if open_class.clock.get().timer.started.is_some() { t!("run.pause") } else { t!("projector.start") };
    view! {
        <div class="projector">
            {body}
            <div class="row spread screen-foot">
                <Segments
                    kind="bare"
                    label=t!("projector.phases")
                    options=named(Moment::ALL)
                    value=Signal::derive(move || moment.get().id().to_owned())
                    on_choose=go_to
                />
                <LiveStatus />
                {open_class.class.read_untracked().is_rehearsal.then(SimulatedMark)}
                <Show when=move || moment.get() == Moment::Collect>
                    <Button kind="primary" submits=true on_press=reveal>{t!("debrief.start")}</Button>
                </Show>
                <Show when=move || moment.get().phase().is_some()>
                    <div class="row">
                        <Button repeats=true on_press=move || send(ClockEvent::Extend(-60.0))>{t!("projector.less")}</Button>
                        <Button on_press=move || send(ClockEvent::Toggle)>{toggle}</Button>
                        <Button repeats=true on_press=move || send(ClockEvent::Extend(60.0))>{t!("projector.more")}</Button>
                    </div>
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Joining(round: usize, turnout: Memo<Turnout>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let live_class = expect_context::<LiveClass>();
    let seated = move || live_class.is_on().then(|| turnout.read().seated());
    move || {
        let header = open_class.header.get();
        let site = open_class.site.get();
        let invitation = header.invitation(round, open_class.opened);
        let qr = qr_code(&invitation.address(&site).unwrap_or_default(), t!("projector.qr"));
        let instruction = if qr.is_some() { header.instruction(Moment::Join) } else { t!("projector.no-qr") };
        let typed = class_code::write(&invitation).map(|code| {
            let page = join_page(&site).trim_start_matches("https://").to_owned();
            view! {
                <p class="typed">
                    {t!("projector.or-type")}
                    <strong translate="no">{page}</strong>
                    <output translate="no" aria-label=t!("join.code")>{code}</output>
                </p>
            }
        });
        view! {
            <div class="joining">
                {qr}
                <Fitted>
                    <p class="instruction">{instruction}</p>
                    <p>{header.how_to_find_group(round)}</p>
                    {typed}
                    <p class="remark" role="status">{seated}</p>
                </Fitted>
            </div>
        }
    }
}
