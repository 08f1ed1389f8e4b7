//! The link, the timed phases and the count of results, in large type. Nothing here says anything about the answer.

use hidden_profile_core::{
    app::classes::{
        ClassEvent,
        clock::{ClockEvent, Moment},
        turnout::Turnout,
    },
    t,
    text::{Choice, excerpt},
};
use leptos::prelude::*;

use super::{
    live::{Broadcast, LiveStatus},
    room::{Room, Screen},
    sheet::qr_code,
};
use crate::ui::{
    components::{Button, Dialog, Segments, named},
    slides::screen::{Fitted, listen_to_clicker, ticking},
};

#[component]
pub fn Run() -> impl IntoView {
    let room = expect_context::<Room>();
    let line = |moment: &Moment| {
        let name = match moment.phase() {
            Some(phase) => t!("projector.phase", name = moment.name(), minutes = phase.minutes()),
            None => moment.name() + ".",
        };
        view! { <li><span class="strong">{name}</span>{moment.hint()}</li> }
    };
    let label = move || match room.round.get() {
        round if round == room.clock.get().round => t!("projector.open"),
        round => t!("projector.move", number = round + 1),
    };
    view! {
        <section class="panel" aria-label=t!("projector.title")>
            <h2>{t!("projector.title")}</h2>
            <p>{t!("projector.intro")}</p>
            <ol class="messages">{Moment::ALL.iter().map(line).collect_view()}</ol>
            <div class="row"><Button kind="primary" on_press=move || room.project()>{label}</Button><LiveStatus /></div>
        </section>
    }
}

#[component]
pub fn Projector() -> impl IntoView {
    let room = expect_context::<Room>();
    let is_open = Signal::derive(move || room.screen.get() == Some(Screen::Timer));
    view! {
        <Dialog title=t!("projector.title") is_open on_close=move || _ = room.screen.write().take_if(|screen| *screen == Screen::Timer)>
            <Phases />
        </Dialog>
    }
}

#[component]
fn Phases() -> impl IntoView {
    let (room, broadcast, now) = (expect_context::<Room>(), expect_context::<Broadcast>(), ticking());
    let (send, moment) =
        (move |event| room.send(ClassEvent::Clock(event)), Memo::new(move |_| room.clock.get().moment));
    listen_to_clicker(move |by| send(ClockEvent::Go(moment.get_untracked().step(by))));
    let round = Memo::new(move |_| room.clock.get().round);
    let turnout = Memo::new(move |_| Turnout::of(&room.class.with(|class| class.results(class.clock.round))));
    let (face, remark) =
        (Memo::new(move |_| room.clock.get().face(now.get())), Memo::new(move |_| room.clock.get().remark(now.get())));
    let link = Memo::new(move |_| {
        room.header.get().invitation(round.get(), room.opened).address(&room.site.get()).unwrap_or_default()
    });
    let exercise = Memo::new(move |_| room.cohort.get().rounds[round.get()].exercise.clone());
    let seated = move || broadcast.is_on().then(|| turnout.read().seated());
    let instruction = move || match moment.get() {
        Moment::Discuss if room.header.read().hides_facts => t!("sheet.put-away"),
        moment => moment.hint(),
    };
    let body = move || {
        match moment.get() {
        Moment::Join => {
            let code = qr_code(&link.get(), t!("projector.qr"));
            let instruction = if code.is_some() { Moment::Join.hint() } else { t!("projector.no-qr") };
            view! {
                <div class="joining">
                    {code}
                    <div class="stack"><p class="instruction">{instruction}</p><p class="remark" role="status">{seated}</p></div>
                </div>
            }
            .into_any()
        }
        Moment::Collect => view! {
            <Fitted>
                <p class="instruction">{instruction()}</p>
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
    let toggle = move || if room.clock.get().timer.started.is_some() { t!("run.pause") } else { t!("projector.start") };
    view! {
        <div class="projector">
            {body}
            <div class="row spread screen-foot">
                <Segments
                    kind="bare"
                    label=t!("projector.phases")
                    options=named(Moment::ALL)
                    value=Signal::derive(move || moment.get().id().to_owned())
                    on_choose=move |id: String| Moment::from_id(&id).map(ClockEvent::Go).into_iter().for_each(send)
                />
                <Show when=move || moment.get().phase().is_some() fallback=LiveStatus>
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
