//! The Learn view: the lesson's steps and then its puzzles, each a link of its own.

mod puzzle;
mod step;

use super::{
    play::StageView,
    prelude::*,
    state::{navigation::Visit, records},
};
use crate::{
    browser::{address::Entry, fetch, page, storage::Storage},
    engine::{layout::Pattern, policy::Policy, template::Template},
    formats::fragment::{Fragment, Part, View},
    lesson::{figures::Figures, puzzles::PUZZLES, scene, steps::STEPS},
    text,
};

/// The ids of what has been finished, with commas between.
const PROGRESS_SETTING: &str = "lesson";

/// What a step or a puzzle is built from.
#[derive(Clone)]
struct Page {
    position: usize,
    template: Arc<Template>,
    figures: Arc<Figures>,
    finished: RwSignal<String>,
}

fn ids() -> Vec<&'static str> {
    STEPS.iter().map(|step| step.id).chain(PUZZLES.iter().map(|puzzle| puzzle.id)).collect()
}

fn link_to(position: usize) -> Fragment {
    ids()
        .get(position)
        .map_or_else(|| app().navigation.link_to(View::Play), |id| Fragment::new(View::Learn).with("step", id))
}

pub fn view(visit: Visit) -> AnyView {
    let Some(template) = visit.template else { return nothing() };
    let finished = records::setting(PROGRESS_SETTING).unwrap_or_default();
    let named = visit.fragment.get("step").map(|id| ids().iter().position(|known| *known == id).ok_or(id));
    if let Some(Err(id)) = named {
        app().notices.refuse(t!("learn.unknown-step", id = text::excerpt(id, 40)));
    }
    let unfinished = || ids().iter().position(|id| finished.split(',').all(|done| done != *id));
    let position = named.and_then(Result::ok).or_else(unfinished).unwrap_or(0);
    app().navigation.publish(Ok(link_to(position)), Entry::Same);

    let (figures, failure, job, finished) =
        (RwSignal::new(None), RwSignal::new(None), Job::new(), RwSignal::new(finished));
    let own = template.clone();
    job.start(async move |pace| match fetch_text().await {
        Some(()) => figures.set(Figures::of(&own, pace).await.map(Arc::new)),
        None => failure.set(Some(t!("common.not-fetched", name = t!("view.learn")))),
    });
    let page = move || {
        let page = Page { position, template: template.clone(), figures: figures.get().unwrap_or_default(), finished };
        page::arrive();
        STEPS
            .get(position)
            .map_or_else(|| puzzle::view(&page, &PUZZLES[position - STEPS.len()]), |step| step::view(&page, step))
    };
    all(vec![problem(failure), when(move || figures.read().is_some(), page)])
}

async fn fetch_text() -> Option<()> {
    const SENTINEL: &str = "lesson.alone.title";
    if text::plain(SENTINEL) == SENTINEL {
        text::extend(fetch::own_file(&format!("lessons/{}.txt", text::language().code)).await?.leak());
    }
    Some(())
}

/// The lesson's board, under its card.
fn stage_view(card: AnyView) -> AnyView {
    html! { <StageView stage=app().lesson>{card}</StageView> }
}

impl Page {
    fn text(&self, part: &str) -> String {
        self.figures.message(ids()[self.position], part)
    }

    fn set_board(&self, (layout, policy): (Pattern, Policy), parts: &'static [Part]) {
        app().lesson.only.set(Some(parts));
        app().lesson.reset(scene(&self.template, layout, policy), None);
    }

    /// Progress is a convenience, so a browser that will not store it is not worth an alert.
    fn finish(&self) {
        let id = ids()[self.position];
        // Another tab may have finished other steps meanwhile.
        let mut finished = records::setting(PROGRESS_SETTING).unwrap_or_else(|| self.finished.get_untracked());
        if finished.split(',').all(|done| done != id) {
            finished.extend([id, ","]);
            _ = Storage::Lasting.set(PROGRESS_SETTING, Some(&finished));
        }
        self.finished.set(finished);
    }

    /// The card above the board. `is_done` turns Skip into Next.
    fn card(&self, body: Vec<AnyView>, is_done: RwSignal<bool>) -> AnyView {
        let address = |position: usize| app().navigation.in_language(link_to(position)).to_string();
        let (own, finished) = (self.position, self.finished);
        let dot = |(position, id): (usize, &'static str)| {
            let title = self.figures.message(id, "title");
            let label = if position < STEPS.len() {
                (position + 1).to_string()
            } else {
                char::from(b'A' + (position - STEPS.len()) as u8).to_string()
            };
            let is_finished = move || finished.read().split(',').any(|done| done == id);
            let name = [&label, ". ", &title].concat();
            html! {
                <a href=address(position) title=title aria-current=(position == own).then(|| "step".to_owned())
                    class=move || if is_finished() { "finished" } else { "" }.to_owned()
                    aria-label=move || if is_finished() { t!("learn.finished", name = name) } else { name.clone() }
                >{words(label)}</a>
            }
        };
        let mut dots: Vec<AnyView> = ids().into_iter().enumerate().map(dot).collect();
        dots.insert(STEPS.len(), span("note", t!("learn.puzzles")));
        let onwards = live(move || match (is_done.get(), own + 1 == ids().len()) {
            (_, true) => link("button primary", t!("learn.to-play"), address(own + 1)),
            (true, _) => link("button primary", t!("common.next"), address(own + 1)),
            (false, _) => link("button quiet", t!("learn.skip"), address(own + 1)),
        });
        group(
            "panel lesson",
            vec![
                html! { <nav class="dots" aria-label=t!("learn.steps")>{dots}</nav> },
                page_title(self.text("title")),
                all(body),
                group("row end", vec![onwards]),
            ],
        )
    }
}
