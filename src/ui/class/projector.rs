//! The timed phases, in large type. Nothing here says anything about the facts or the answer.

use super::Room;
use crate::{
    browser::clock,
    classroom::tally::{Phase, Timer},
    text::excerpt,
    ui::prelude::*,
};

const WARNING_SECONDS: f64 = 120.0;

pub fn view(room: Room) -> AnyView {
    let is_open = RwSignal::new(false);
    let phase = |phase: &Phase| {
        all(vec![
            span("strong", t!("projector.phase", name = phase.name(), minutes = phase.minutes())),
            words(phase.hint()),
        ])
    };
    panel(
        t!("projector.title"),
        vec![
            note(t!("projector.intro")),
            list("messages", Phase::ALL.iter().map(phase).collect()),
            row(vec![primary(t!("projector.open"), move || is_open.set(true))]),
            dialog(t!("projector.title"), bound(is_open), move || screen(room)),
        ],
    )
}

fn screen(room: Room) -> AnyView {
    let (now, timer) = (RwSignal::new(clock::date()), move || room.notes.read().timer);
    Job::new().start(async move |_| {
        loop {
            clock::sleep(200.0).await;
            now.set(clock::date());
        }
    });
    let change = move |change: &dyn Fn(Timer, f64) -> Timer| {
        now.set(clock::date());
        room.note(&|notes| notes.timer = change(notes.timer, clock::date()));
    };
    let left = Memo::new(move |_| timer().left(now.get()).ceil() as usize);
    let remark = move || match left.get() {
        0 => t!("projector.time-up"),
        seconds if timer().phase == Phase::Discuss && seconds as f64 <= WARNING_SECONDS => t!("projector.warning"),
        _ => String::new(),
    };
    let toggle = live_text(move || if timer().started.is_some() { t!("run.pause") } else { t!("projector.start") });
    let template = room.class.get().template;
    group(
        "projector",
        vec![
            segments(
                "tabs",
                t!("projector.phases"),
                named(Phase::ALL),
                by_id(move || timer().phase, move |phase| change(&|_, _| Timer::at(phase))),
            ),
            paragraph("instruction", live_text(move || timer().phase.hint())),
            html! {
                <div class="clock" role="timer">
                    {live_text(move || format!("{}:{:02}", left.get() / 60, left.get() % 60))}
                </div>
            },
            status(t!("projector.phases"), "remark", live_text(remark)),
            paragraph("projected-task", words(excerpt(&template.task, 260))),
            list("projected-options", template.options.iter().cloned().map(words).collect()),
            row(vec![
                button(t!("projector.less"), move || change(&|timer, now| timer.extended(-60.0, now))),
                Button::new("button primary", toggle, move || change(&Timer::toggled)).view(),
                button(t!("projector.more"), move || change(&|timer, now| timer.extended(60.0, now))),
            ]),
        ],
    )
}
