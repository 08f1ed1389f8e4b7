//! The link, the timed phases and the count of results, in large type. Nothing here says anything about the answer.

use app::{
    classes::{ClassEvent, ClockEvent, Moment, Turnout},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    live::{LiveClass, LiveStatus},
    open_class::{OpenClass, Screen},
    sheet::qr_code,
};
use crate::components::{Button, Dialog, Fitted, Segments, listen_to_clicker, named, ticking};

#[component]
pub fn Run() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let line = |moment: &Moment| {
        let name = match moment.phase() {
            Some(phase) => t!("projector.phase", name = moment.name(), minutes = phase.minutes()),
            None => moment.name() + ".",
        };
        view! { <li><span class="strong">{name}</span>{moment.hint()}</li> }
    };
    let label = move || match open_class.round.get() {
        round if round == open_class.clock.get().round => t!("projector.open"),
        round => t!("projector.move", number = round + 1),
    };
    view! {
        <section class="panel" aria-label=t!("projector.title")>
            <h2>{t!("projector.title")}</h2>
            <p>{t!("projector.intro")}</p>
            <ol class="messages">{Moment::ALL.iter().map(line).collect_view()}</ol>
            <div class="row"><Button kind="primary" on_press=move || open_class.project()>{label}</Button><LiveStatus /></div>
        </section>
    }
}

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
    let live_class = expect_context::<LiveClass>();
    let now = ticking();
    let send = move |event| open_class.send(ClassEvent::Clock(event));
    let moment = Memo::new(move |_| open_class.clock.get().moment);
    listen_to_clicker(move |by| send(ClockEvent::Go(moment.get_untracked().step(by))));
    let round = Memo::new(move |_| open_class.clock.get().round);
    let turnout = Memo::new(move |_| Turnout::of(&open_class.class.with(|class| class.results(class.clock.round))));
    let face = Memo::new(move |_| open_class.clock.get().face(now.get()));
    let remark = Memo::new(move |_| open_class.clock.get().remark(now.get()));
    let link = Memo::new(move |_| {
        let invitation = open_class.header.get().invitation(round.get(), open_class.opened);
        invitation.address(&open_class.site.get()).unwrap_or_default()
    });
    let exercise = Memo::new(move |_| open_class.seating.get().rounds[round.get()].exercise.clone());
    let seated = move || live_class.is_on().then(|| turnout.read().seated());
    let instruction = move || match moment.get() {
        Moment::Discuss if open_class.header.read().settings.hides_facts => t!("sheet.put-away"),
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
