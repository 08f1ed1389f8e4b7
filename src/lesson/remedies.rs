//! Predict the best remedy, replay the meeting with it, and see what each does over a thousand meetings.

use app::{
    classes::Remedy,
    lesson::{
        Playthrough,
        meeting::{Average, SAMPLE, average},
    },
    shared::{
        report::{Bar, Panel},
        text::{Named, number::grouped},
    },
    t,
};
use engine::{Choice, Role};
use leptos::prelude::*;

use super::{
    frame::Frame,
    meeting::{MeetingRoom, Seat},
    open_lesson::{OpenLesson, PLAYTHROUGHS},
};
use crate::{
    browser::{clock, page},
    components::{Button, panel},
};

#[component]
pub fn Remedies(seed: Option<u32>) -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let seat = Seat::new(PLAYTHROUGHS[1], seed);
    let chosen = Memo::new(move |_| seat.playthrough.read().as_ref().and_then(|playthrough| playthrough.remedy));
    let is_skipped = RwSignal::new(false);
    let has_ended = Memo::new(move |_| seat.decision().is_some() || is_skipped.get());
    lesson.finish_when(has_ended);
    let choice = move |(answer, &remedy): (usize, &Remedy)| {
        let choose = move |_| {
            lesson.note(|progress| progress.give(lesson.page.id(), answer));
            if chosen.get_untracked() != Some(remedy) {
                is_skipped.set(false);
                seat.begin(Playthrough::new(seed.unwrap_or_else(clock::fresh_seed), Some(remedy)));
            }
        };
        view! {
            <button type="button" aria-pressed=move || (chosen.get() == Some(remedy)).to_string() on:click=choose>
                <span class="strong">{remedy.name()}</span><span class="detail">{lesson.text(remedy.id())}</span>
            </button>
        }
    };
    let skip = move || {
        is_skipped.set(true);
        page::focus_soon(".averages h2".to_owned());
    };
    view! {
        <Frame kind="meeting-page" is_done=has_ended>
            <Show when=move || chosen.get().is_none()><p>{lesson.text("before")}</p><p class="strong">{lesson.text("ask")}</p></Show>
            <div class="answers remedies" role="group" aria-label=t!("second.remedy")>{Remedy::ALL.iter().enumerate().map(choice).collect_view()}</div>
            <Show when=move || chosen.get().is_some() && !is_skipped.get()><MeetingRoom seat /></Show>
            <Show when=move || chosen.get().is_some() && !has_ended.get()>
                <div class="row"><Button kind="quiet" on_press=skip>{t!("meeting.skip-to-all", count = grouped(SAMPLE as usize))}</Button></div>
            </Show>
            <Show when=move || has_ended.get()><Averages /></Show>
        </Frame>
    }
}

#[component]
fn Averages() -> impl IntoView {
    let lesson = expect_context::<OpenLesson>();
    let remedies = [None].into_iter().chain(Remedy::ALL.iter().copied().map(Some));
    let all: Vec<(String, Average)> = remedies
        .map(|remedy| (remedy.map_or_else(|| t!("meeting.no-remedy"), Remedy::name), average(remedy)))
        .collect();
    let chart = |title: String, share: fn(&Average) -> f64, tone: Role| {
        let bars =
            all.iter().filter_map(|(name, average)| Bar::as_percentage(name.clone(), Some(share(average)), tone));
        panel(Panel { title, bars: bars.collect() })
    };
    view! {
        <div class="panel averages">
            <h2 tabindex="-1">{t!("meeting.averages", count = grouped(SAMPLE as usize))}</h2>
            <div class="pair bars">
                {chart(t!("reveal.groups-right"), |average| average.right, Role::Support)}
                {chart(t!("reveal.private-mentioned"), |average| average.disclosed, Role::Irrelevant)}
            </div>
            {lesson.paragraphs("after")}
        </div>
    }
}
