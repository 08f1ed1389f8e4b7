//! The small model: its download, and runs that it decides.

use std::{rc::Rc, sync::Arc};

use app::{
    local_model::{Consent, ModelPhase as Stand, Trouble},
    runs::{Ask, Forecast, Run, RunError, RunPhase, Stop, duration, obstacle, setup::local_run},
    shared::{report::Block, storage::Stamp},
    studies::{Focus, study_csv},
};
use engine::{Pattern, Policy, Template, Unhurried};
use futures::{
    executor::{LocalPool, block_on},
    task::LocalSpawnExt,
};
use proptest::prelude::*;
use study::{Design, Plan, Tally};
use testing::{arbitrary::check, template};

use crate::support::{MILLISECONDS_A_PROMPT, Site, manifest, run_tab::Tab};

const FINISHED: Option<RunPhase> = Some(RunPhase::Stopped(Ok(Stop::Finished)));

fn site() -> Rc<Site> {
    let site = Rc::<Site>::default();
    site.serve("old", "a");
    site
}

#[test]
fn nothing_is_downloaded_unless_asked() {
    let site = site();
    let bare = Rc::<Site>::default().open();
    let model = site.open();
    block_on(model.look());
    assert_eq!(model.status().manifest.unwrap().bytes(), 400);
    assert_eq!(block_on(model.start(Consent::StoredOnly)), Err(Trouble::NotDownloaded));
    assert!(site.fetched.borrow().is_empty());
    assert_eq!(block_on(bare.start(Consent::Download)), Err(Trouble::NotInBuild));
}

#[test]
fn a_cancelled_download_resumes_with_the_part_that_it_was_on() {
    let site = site();
    let mut pool = LocalPool::new();
    let model = site.open();
    site.is_slow.set(true);
    // The second press must not start the download again once the first is cancelled.
    for model in [model.clone(), model.clone()] {
        pool.spawner().spawn_local(async move { _ = model.start(Consent::Download).await }).unwrap();
    }
    for _ in 0..2 {
        pool.run_until_stalled();
        site.release();
    }
    pool.run_until_stalled();
    assert_eq!((model.status().phase, model.status().arrived), (Stand::Downloading, 240));
    model.cancel();
    pool.run_until_stalled();
    assert_eq!((model.status().phase, model.status().arrived, model.status().trouble), (Stand::Idle, 200, None));

    site.is_slow.set(false);
    assert_eq!(block_on(site.open().start(Consent::Download)), Ok(()));
    assert_eq!(*site.fetched.borrow(), ["old.wasm", "a1.gguf", "a2.gguf", "a2.gguf", "a3.gguf"]);
}

#[test]
fn an_update_fetches_only_the_new_code_and_a_damaged_part_only_itself() {
    let site = site();
    block_on(site.open().start(Consent::Download)).unwrap();
    site.serve("new", "a");
    site.fetched.take();
    assert_eq!(block_on(site.open().start(Consent::StoredOnly)), Ok(()));

    site.files.borrow_mut().insert("a2.gguf".into(), false);
    let model = site.open();
    assert_eq!(block_on(model.start(Consent::StoredOnly)), Err(Trouble::StoredDamaged("a2.gguf".into())));
    assert!(!model.status().is_whole);
    assert_eq!(block_on(model.start(Consent::Download)), Ok(()));
    assert_eq!(*site.fetched.borrow(), ["new.wasm", "a2.gguf"]);

    block_on(model.remove());
    assert_eq!((site.files.borrow().len(), model.status().phase), (0, Stand::Idle));
}

#[test]
fn whatever_fails_on_the_way_each_part_is_stored_once_and_the_model_starts_in_the_end() {
    let trouble =
        prop::sample::select(vec![Trouble::Unreachable, Trouble::ArrivedDamaged, Trouble::Full, Trouble::Memory]);
    check(100, prop::collection::vec(prop::option::of(trouble), 0..12), |faults| {
        let site = site();
        let model = site.open();
        let mut failures = 0;
        site.faults.replace(faults.into());
        while let Err(trouble) = block_on(model.start(Consent::Download)) {
            assert_eq!((model.status().phase, model.status().trouble), (Stand::Idle, Some(trouble)));
            failures += usize::from(!model.status().is_whole);
        }
        assert_eq!((model.status().phase, model.status().trouble), (Stand::Ready, None));
        assert_eq!(site.fetched.borrow().len(), 4 + failures);
    });
}

fn plan(templates: Vec<Arc<Template>>) -> Arc<Plan> {
    let design = Design {
        layouts: vec![Pattern::Psp, Pattern::Spp],
        policies: vec![Policy::RAREST, Policy::FIRST],
        budgets: vec![60],
        seeds: vec![17],
        ..Design::default()
    };
    Arc::new(Plan::new(design, templates).unwrap())
}

/// A tab that has the model, and a new run for it.
fn ready(templates: Vec<Arc<Template>>) -> (Run, Tab, Rc<Site>) {
    let run = local_run(plan(templates), &manifest("old", "a"), Stamp { random: 1 << 50, time: 0.0 });
    let tab = Tab::with(&run);
    let site = tab.office.site.clone();
    site.serve("old", "a");
    block_on(site.open().start(Consent::Download)).unwrap();
    (run, tab, site)
}

fn two() -> Vec<Arc<Template>> {
    vec![template("bus-1"), template("lunch-1")]
}

fn drive(tab: &mut Tab, run: &Run) -> Option<RunPhase> {
    tab.start(&run.id, Ask::Resume);
    tab.settle();
    tab.phase()
}

#[test]
fn its_top_choice_is_its_answer_and_its_probabilities_have_their_own_columns() {
    let (run, mut tab, _) = ready(two());
    assert_eq!(drive(&mut tab, &run), FINISHED);
    let csv = tab.csv(&run);
    let header =
        [study_csv::header(Default::default()).trim_end(), "model_p_correct,model_p_decoy,model_p_options"].join(",");
    assert_eq!((csv.lines().next(), csv.lines().count(), tab.office.requests()), (Some(&*header), 9, 0));
    for row in csv.lines().skip(1) {
        let cell = |name: &str| row.split(',').nth(header.split(',').position(|own| own == name).unwrap()).unwrap();
        let own = template(cell("template"));
        let shares: Vec<&str> = cell("model_p_options").split(' ').collect();
        let pick = shares.iter().position(|&share| share == "0.7000").unwrap();
        assert_eq!(cell("answer"), own.options[pick]);
        assert_eq!(cell("p_correct"), if pick == own.correct { "1" } else { "0" });
        assert_eq!([cell("model_p_correct"), cell("model_p_decoy")], [shares[own.correct], shares[own.rival()]]);
    }
}

#[test]
fn a_run_pauses_reloads_and_survives_a_crash_of_the_model_with_the_same_results() {
    let (run, mut calm, _) = ready(two());
    drive(&mut calm, &run);
    let (_, mut tab, site) = ready(two());
    let release = |tab: &mut Tab, steps: usize| {
        for _ in 0..steps {
            assert!(site.release());
            tab.settle();
        }
    };
    site.is_slow.set(true);
    drive(&mut tab, &run);
    release(&mut tab, 2);
    assert!(!tab.runs.connection_changed(None), "it uses no connection");
    tab.runs.pause();
    release(&mut tab, 1);
    assert_eq!((tab.phase(), site.prompts.borrow().len()), (Some(RunPhase::Stopped(Ok(Stop::Paused))), 2));

    site.faults.borrow_mut().push_back(Some(Trouble::Crashed("unreachable".into())));
    drive(&mut tab, &run);
    release(&mut tab, 1);
    assert!(matches!(tab.phase(), Some(RunPhase::Stopped(Ok(Stop::Failed(_))))));
    drive(&mut tab, &run);
    release(&mut tab, 2);
    site.is_slow.set(false);
    tab.reload(true);
    tab.settle();
    assert_eq!((tab.phase(), tab.csv(&run)), (FINISHED, calm.csv(&run)));
}

#[test]
fn a_run_does_not_download_the_model_or_go_on_with_other_weights() {
    let (run, mut tab, site) = ready(two());
    site.files.take();
    site.fetched.take();
    assert_eq!(drive(&mut tab, &run), Some(RunPhase::Stopped(Err(RunError::Local(Trouble::NotDownloaded)))));
    assert!(site.fetched.borrow().is_empty());
    site.serve("old", "b");
    tab.reload(false);
    block_on(site.open().start(Consent::Download)).unwrap();
    let refusal = RunError::Local(Trouble::OtherWeights("tiny".into()));
    assert_eq!(drive(&mut tab, &run), Some(RunPhase::Stopped(Err(refusal))));
}

#[test]
fn what_it_cannot_read_is_missing_with_its_cause_and_does_not_stop_the_rest() {
    let [mut long, mut odd] = two().try_into().unwrap();
    Arc::make_mut(&mut long).task += &" Think hard.".repeat(200);
    Arc::make_mut(&mut odd).task += " It feeds ~400.";
    let (run, mut tab, site) = ready(vec![template("bus-1-ru"), long, odd]);
    site.longest_prompt.set(Some(2000));
    assert_eq!(drive(&mut tab, &run), FINISHED);
    let study = tab.study(&run);
    assert_eq!(study.report().results.tally(), Tally { answered: 4, missing: 8, pending: 0 });
    let blocks = study.sections(&[Focus::default()]).remove(0).blocks;
    for cause in ["reads English only", "was not cut to fit", "In 4 prompts the model met text"] {
        assert!(blocks.iter().any(|block| matches!(block, Block::Warning(text) if text.contains(cause))), "{cause}");
    }
    let forecast = block_on(Forecast::of(run.plan.clone(), &Default::default(), &Unhurried));
    assert_eq!((forecast.prompts, forecast.foreign_prompts), (site.prompts.borrow().len(), 4));
}

#[test]
fn the_forecast_is_the_time_that_the_run_takes_at_the_measured_speed() {
    let (run, mut tab, site) = ready(two());
    drive(&mut tab, &run);
    let forecast = block_on(Forecast::of(run.plan.clone(), &Default::default(), &Unhurried));
    let seconds = forecast.tokens as f64 * tab.small_model.seconds_per_token().unwrap();
    assert_eq!(seconds.round(), site.prompts.borrow().len() as f64 * MILLISECONDS_A_PROMPT / 1000.0);
    assert_eq!([1.0, 89.0, 90.0, 20_000.0].map(duration), ["1 second", "89 seconds", "2 minutes", "6 hours"]);
    let summaries = Plan::new(Design { policies: vec![Policy::SUMMARY], ..Design::default() }, two()).unwrap();
    assert_eq!([obstacle(&run.plan).is_some(), obstacle(&summaries).is_some()], [false, true]);
}

#[test]
fn a_task_in_another_language_is_missing_though_it_has_latin_letters() {
    let mut polish = template("bus-1");
    Arc::make_mut(&mut polish).facts[0].text =
        "Linia kanałowa omija wszystkie korki dzięki własnym pasom dla autobusów.".into();
    let (run, mut tab, site) = ready(vec![polish]);
    drive(&mut tab, &run);
    assert!(site.prompts.borrow().is_empty() && tab.report(&run).contains("reads English only"));
}
