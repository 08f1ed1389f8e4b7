//! The rules about money, through any order of presses, reloads, second tabs and failures, in the page and
//! in the program.

use std::collections::{HashMap, HashSet};

use app::{
    runs::{Ask, Limits, Permission, Run, Spending, TokenPrices, Unit},
    studies::{Footing, Study},
};
use engine::Unhurried;
use llm::Method;
use proptest::{collection::vec, prelude::*, sample::select};
use testing::arbitrary::check;

use crate::support::{
    Health,
    run_tab::{Answer, Sent, TOKENS, Tab, csv, mark, new_run},
};

#[derive(Clone, Copy, Debug)]
enum Step {
    Start(Ask),
    Pause,
    Cancel,
    Reload,
    Crash,
    RaiseCap,
    Answer(Answer),
    Wait,
    Disk(Health),
    CloseDatabase,
    Flush,
}

/// A step, its tab, and whether the next step comes before anything else can happen.
fn steps() -> impl Strategy<Value = Vec<(Step, usize, bool)>> {
    let rare = [
        Step::Start(Ask::Retry),
        Step::Start(Ask::RetryUnpaid),
        Step::Pause,
        Step::Cancel,
        Step::Reload,
        Step::Crash,
        Step::RaiseCap,
        Step::CloseDatabase,
    ];
    let step = prop_oneof![
        6 => select(rare.to_vec()),
        3 => Just(Step::Start(Ask::Resume)),
        8 => Just(Step::Answer(Answer::Sound)),
        3 => select(vec![Answer::CutOff, Answer::Overloaded, Answer::Dropped, Answer::Late]).prop_map(Step::Answer),
        2 => select(vec![Step::Wait, Step::Flush]),
        2 => select(vec![Health::Full, Health::Blocked, Health::Sound, Health::Sound]).prop_map(Step::Disk),
    ];
    vec((step, prop_oneof![3 => Just(0), 1 => Just(1)], prop::bool::weighted(0.15)), 1..90)
}

/// The most that the provider can charge for a request, as far as is known.
fn bill(sent: &Sent, unit: Unit) -> f64 {
    let tokens = match sent.answer {
        Some(Answer::Overloaded) => return 0.0,
        Some(_) => TOKENS,
        None => [
            sent.body["messages"][0]["content"].as_str().unwrap().len() as u64,
            sent.body["max_tokens"].as_u64().unwrap(),
        ],
    };
    match unit {
        Unit::Calls => 1.0,
        Unit::Tokens => (tokens[0] + tokens[1]) as f64,
        Unit::Money => (2 * tokens[0] + 8 * tokens[1]) as f64 / 1e6,
    }
}

#[test]
fn nothing_is_sent_unasked_or_past_the_cap_and_nothing_is_bought_twice() {
    let base = new_run(Method::new("m"), Limits::default());
    let id = base.id.clone();
    let mut calm = Tab::with(&base);
    calm.start(&id, Ask::Resume);
    calm.finish(Answer::Sound);
    let undisturbed = calm.csv(&base);

    let units = select(vec![(Unit::Calls, 3.0), (Unit::Tokens, 3000.0), (Unit::Money, 0.007)]);
    check(500, (steps(), units, 1..5, any::<bool>()), |(steps, (unit, stride), strides, is_program)| {
        let mut limits = Limits {
            prices: TokenPrices { input: Some(2.0), output: Some(8.0) },
            cap: Some(stride * f64::from(strides)),
            unit,
        };
        let mut run = base.clone();
        run.limits = limits;
        let first = Tab::with(&run);
        let office = first.office.clone();
        let mut tabs = [first, Tab::open(&office, 1)];
        // Each reply that has reached a tab, and the requests that the user wants again.
        let mut is_asked = [false; 2];
        let mut paid = HashMap::<String, (usize, Answer)>::new();
        let mut seen = 0;
        let mut noted = HashSet::new();
        let mut retries = HashSet::new();

        for (step, number, is_hasty) in steps {
            // The lock on its file lets one program run at a time.
            let number = if is_program { 0 } else { number };
            let tab = &mut tabs[number];
            let is_on_disk = |mark: &str| office.disk.records.borrow().values().any(|text| text.contains(mark));
            match step {
                Step::Start(_) if is_program && tab.phase().is_some_and(|phase| phase.is_busy()) => {}
                Step::Start(ask) => {
                    if is_program {
                        let Some(process) = Tab::launch(&office, &Run { limits, ..run.clone() }) else { continue };
                        *tab = process;
                        paid.retain(|mark, _| is_on_disk(mark));
                    }
                    is_asked[number] = true;
                    retries.extend(
                        paid.iter()
                            .filter(|(_, (_, answer))| ask == Ask::Retry && *answer == Answer::CutOff)
                            .map(|(mark, _)| mark.clone()),
                    );
                    tab.start(&id, ask);
                }
                Step::Pause => tab.runs.pause(),
                Step::Cancel => tab.runs.cancel(),
                Step::Reload | Step::Crash => tab.reload(matches!(step, Step::Reload) && !is_program),
                Step::RaiseCap => {
                    limits.cap = limits.cap.map(|cap| cap + stride);
                    if !is_program {
                        _ = tab.wait(async |runs| runs.set_limits(&id, limits).await);
                    }
                }
                Step::Answer(answer) => _ = office.answer(answer),
                Step::Wait => _ = office.let_time_pass(),
                Step::Disk(health) => office.disk.health.set(health),
                Step::CloseDatabase => office.disk.generation.set(office.disk.generation.get() + 1),
                Step::Flush => {
                    let records = tab.records.clone();
                    tab.wait(async |_| records.flush().await);
                    tab.runs.release_saved();
                }
            }
            is_asked[number] &= !matches!(step, Step::Pause | Step::Cancel | Step::Crash);
            // A press is handled before the next one. Only an answer can still be on its way.
            if !(is_hasty && matches!(step, Step::Answer(_))) {
                if matches!(step, Step::Reload | Step::Crash | Step::Cancel) {
                    paid.retain(|mark, (tab, _)| *tab != number || is_on_disk(mark));
                }
                tabs.iter_mut().for_each(Tab::settle);
            }

            let log = office.log.borrow();
            for (position, sent) in log.iter().enumerate().filter(|(_, sent)| sent.has_arrived) {
                if let (Some(answer @ (Answer::Sound | Answer::CutOff)), true) = (sent.answer, noted.insert(position)) {
                    paid.insert(mark(&sent.body), (sent.tab, answer));
                    retries.remove(&mark(&sent.body));
                }
            }
            for sent in &log[seen..] {
                assert!(is_asked[sent.tab], "a call was sent unasked");
                assert!(
                    !paid.contains_key(&mark(&sent.body)) || retries.contains(&mark(&sent.body)),
                    "a reply was bought twice"
                );
            }
            assert!(
                log.iter().map(|sent| bill(sent, unit)).sum::<f64>() <= limits.cap.unwrap() + 1e-12,
                "the cap was passed"
            );
            seen = log.len();
        }

        office.disk.health.set(Health::Sound);
        tabs.iter_mut().for_each(|tab| tab.reload(false));
        let [tab, _] = &mut tabs;
        if is_program {
            *tab = Tab::launch(&office, &base).unwrap();
        }
        tab.wait(async |runs| runs.set_limits(&id, Limits::default()).await).unwrap();
        tab.start(&id, Ask::Retry);
        tab.finish(Answer::Sound);
        assert_eq!(tab.csv(&run), undisturbed);
    });
}

#[test]
fn a_large_run_needs_leave_and_every_run_has_a_cap() {
    let calls = |calls: usize| Spending::new(calls, 0, 0);
    let cap =
        |permission: Permission, spent: usize, expected: usize| permission.limits(calls(spent), calls(expected))?.cap;
    assert_eq!([cap(Permission::Unasked, 0, 1000), cap(Permission::Unasked, 0, 1001)], [Some(1000.0), None]);
    assert_eq!(cap(Permission::Unasked, 20_000, 300), Some(20_600.0));
    assert_eq!(
        [cap(Permission::ToEstimate, 0, 5000), cap(Permission::MostCalls(7), 0, 5000)],
        [Some(10_000.0), Some(7.0)]
    );
}

#[test]
fn only_whole_results_that_rest_on_no_less_replace_earlier_ones() {
    let run = new_run(Method::new("m"), Limits::default());
    let mut tab = Tab::with(&run);
    let simulated = futures::executor::block_on(Study::simulated(run.plan.clone(), &Unhurried));
    let real = [tab.csv(&run), tab.report(&run)];
    let simulated = [csv(&simulated), simulated.markdown(Default::default(), "")];
    for (is_whole, is_real, replaces) in
        [(true, true, [true, true]), (true, false, [false, true]), (false, true, [false, false])]
    {
        let footing = Footing { is_whole, is_real };
        for (earlier, replaces) in [&real, &simulated].into_iter().zip(replaces) {
            assert!(earlier.iter().all(|text| footing.may_replace(text) == replaces) && footing.may_replace(""));
        }
    }
}
