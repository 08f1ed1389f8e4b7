//! A study's results, whoever decided.

use super::trials;
use crate::{
    browser::{
        address,
        files::{self, Download},
    },
    engine::pace::Pace,
    formats::{study_csv, study_link},
    llm::live::Talk,
    report::{
        Block, Section, Selection, markdown,
        study::{Focus, Report},
    },
    study::{
        analysis::{Analysis, Results},
        outcome::Outcome,
        plan::Plan,
    },
    ui::{
        prelude::*,
        state::runs::SharedLedger,
        widgets::document::{self, Opener},
    },
};

const CSV_PIECE_ROWS: usize = 500;

pub enum Source {
    Simulated,
    /// With the sections that only a real model's run has.
    Model {
        name: String,
        talk: Talk,
        extras: Vec<Section>,
    },
}

pub struct Study {
    pub plan: Arc<Plan>,
    outcomes: Vec<Outcome>,
    pub analysis: Analysis,
    source: Source,
}

pub type Shown = RwSignal<Option<Arc<Study>>>;
pub type OpenLedger = RwSignal<Option<SharedLedger>, LocalStorage>;

impl Study {
    pub async fn of(plan: Arc<Plan>, outcomes: Vec<Outcome>, source: Source, pace: &dyn Pace) -> Self {
        let analysis = Analysis::of(Results { plan: &plan, outcomes: &outcomes }, pace).await;
        Self { plan, outcomes, analysis, source }
    }

    pub fn report(&self) -> Report<'_> {
        let model = if let Source::Model { name, .. } = &self.source { Some(name.as_str()) } else { None };
        Report { results: Results { plan: &self.plan, outcomes: &self.outcomes }, analysis: &self.analysis, model }
    }

    fn sections(&self, foci: &[Focus]) -> Vec<Section> {
        let extras = if let Source::Model { extras, .. } = &self.source { extras.as_slice() } else { &[] };
        [&self.report().sections(foci), extras].concat()
    }

    /// Ends the report with the link that reproduces its design.
    pub fn download_report(&self, name: &str, title: String, mut sections: Vec<Section>) {
        let link = address::base() + &study_link::write(&self.plan.design).to_string();
        sections.push(Section {
            title: t!("report.design"),
            blocks: vec![Block::Text(link), Block::Note(t!("report.method"))],
        });
        files::download(name, &markdown::write(&title, &sections));
    }
}

/// What the results and the audit share: the choice of budget and tags, and the dialog of a cell's trials.
pub struct Frame {
    pub focus: Memo<Focus>,
    pub controls: AnyView,
    pub opener: Opener,
    pub trials: AnyView,
}

impl Frame {
    pub fn new(study: Shown, ledger: Option<OpenLedger>) -> Self {
        let (wanted, selection) = (RwSignal::new(Focus::default()), RwSignal::new(None::<Selection>));
        let focus = Memo::new(move |_| study.get().map_or(wanted.get(), |study| wanted.get().within(&study.plan)));
        let design = move || study.get().map(|study| study.plan.design.clone()).unwrap_or_default();
        let budgets =
            move || design().budgets.iter().map(|budget| (budget.to_string(), format!("{budget}%"))).collect();
        let budget = bind(
            move || focus.get().budget.to_string(),
            move |text| wanted.write().budget = text.parse().unwrap_or_default(),
        );
        let tags = by_id(move || focus.get().tags, move |tags| wanted.write().tags = tags);
        Self {
            focus,
            controls: row(vec![
                select("field inline", t!("memory.budget"), Arc::new(budgets), budget),
                select("field inline", t!("memory.tags"), Arc::new(move || named(&design().tags)), tags),
            ]),
            opener: Opener { open: Arc::new(move |cell| selection.set(Some(cell))), current: None },
            trials: trials::view(study, ledger, selection),
        }
    }
}

pub fn view(study: Shown, ledger: Option<OpenLedger>) -> AnyView {
    when(
        move || study.read().is_some(),
        move || {
            let (Frame { focus, controls, opener, trials }, job) = (Frame::new(study, ledger), Job::new());
            let csv = move || {
                let Some(study) = study.get_untracked() else { return };
                // A run's tables may be a moment behind its replies. Its file must not be.
                let latest = ledger
                    .and_then(|ledger| ledger.get_untracked())
                    .map(|ledger| ledger.borrow().results().outcomes.to_vec());
                job.start(async move |pace| {
                    download_csv(&study, latest.as_ref().unwrap_or(&study.outcomes), pace).await
                });
            };
            let report = move || {
                let Some(study) = study.get_untracked() else { return };
                study.download_report("study.md", t!("study.title"), study.sections(&Focus::all(&study.plan)));
            };
            let sections = maybe(move || {
                Some(all(study
                    .get()?
                    .sections(&[focus.get()])
                    .iter()
                    .map(|section| document::section(section, Some(&opener)))
                    .collect()))
            });
            let downloads =
                row(vec![button(t!("common.download-csv"), csv), button(t!("study.download-report"), report)]);
            all(vec![group("row spread", vec![controls, downloads]), job.view(t!("study.writing")), sections, trials])
        },
    )
}

async fn download_csv(study: &Study, outcomes: &[Outcome], pace: &dyn Pace) {
    let (decider, talk) = match &study.source {
        Source::Simulated => (study_csv::SIMULATED, Talk::Scripted),
        Source::Model { name, talk, .. } => (name.as_str(), *talk),
    };
    let file = Download::default();
    file.add(study_csv::HEADER);
    for first in (0..outcomes.len()).step_by(CSV_PIECE_ROWS) {
        let trials = first..outcomes.len().min(first + CSV_PIECE_ROWS);
        file.add(&study_csv::rows(Results { plan: &study.plan, outcomes }, trials, decider, talk));
        pace.breathe(first as f64 / outcomes.len() as f64).await;
    }
    file.save_as("study.csv");
}
