//! Against SciPy, statsmodels and lme4. The scripts that made the reference figures are beside them in `fixtures/`.

use engine::Unhurried;
use futures::executor::block_on;
use proptest::{collection::vec, prelude::*};
use serde_json::Value;
use study::{
    bootstrap, chi_squared_tail, holm,
    mixed::{self, Cluster, Observation},
    wilson,
};
use testing::{arbitrary, json};

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &Value, tolerance: f64) {
    let expected = numbers(expected);
    assert!(
        found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{found:?} {expected:?}"
    );
}

#[test]
fn holm_wilson_and_chi_squared_agree_with_statsmodels() {
    let reference = json("tests/fixtures/statistics.json");
    for case in reference["holm"].as_array().unwrap() {
        assert_close(&holm(&numbers(&case[0])), &case[1], 1e-12);
    }
    for case in reference["wilson"].as_array().unwrap() {
        assert_close(&wilson(case[0].as_u64().unwrap() as usize, case[1].as_u64().unwrap() as usize), &case[2], 1e-12);
    }
    assert_close(&[1, 2, 3, 4, 7].map(|degrees| chi_squared_tail(5.5, degrees)), &reference["chi_squared"], 1e-12);
}

#[test]
fn the_bootstrap_agrees_with_scipy_to_within_resampling_noise() {
    let reference = json("tests/fixtures/statistics.json");
    let estimate = block_on(bootstrap(&[numbers(&reference["sample"])], &Unhurried))[0].unwrap();
    // Four standard errors of what 10,000 resamples can tell.
    assert_close(&estimate.interval.unwrap(), &reference["interval"], 0.004);
    assert_close(&[estimate.p.unwrap()], &reference["p"], 0.02);
}

#[test]
fn edge_samples() {
    let estimates = block_on(bootstrap(&[vec![], vec![0.5], vec![0.0; 12], vec![0.25; 12]], &Unhurried));
    assert_eq!(
        estimates.iter().map(|estimate| estimate.map(|estimate| estimate.p)).collect::<Vec<_>>(),
        [None, Some(None), Some(Some(1.0)), Some(Some(0.0))]
    );
}

#[test]
fn intervals_cover_the_true_mean_about_95_times_in_100() {
    // Each template has its own skewed accuracy, with a mean of 2/3.
    let accuracy = (0.0..1.0_f64).prop_map(f64::sqrt);
    let samples: Vec<Vec<f64>> = arbitrary::samples(vec(accuracy, 60)).take(1000).collect();
    let intervals =
        block_on(bootstrap(&samples, &Unhurried)).into_iter().map(|estimate| estimate.unwrap().interval.unwrap());
    let covered = intervals.filter(|[low, high]| (*low..=*high).contains(&(2.0 / 3.0))).count();
    println!("{covered} of 1000 intervals cover the mean");
    assert!((930..=970).contains(&covered), "{covered}");
}

fn groups(terms: usize) -> Vec<Cluster> {
    let mut groups = vec![Cluster::new(); 24];
    for row in json("tests/fixtures/regression.json")["rows"].as_array().unwrap().iter().map(numbers) {
        let predictors = [1.0, row[1], row[2], f64::from(row[3] == 1.0), f64::from(row[3] == 2.0)];
        groups[row[0] as usize].push(Observation {
            predictors: predictors[..terms].to_vec(),
            successes: row[4],
            trials: 1.0,
        });
    }
    groups
}

#[test]
fn the_regression_agrees_with_lme4() {
    let reference = json("tests/fixtures/regression.json");
    let (fit, without) = (mixed::fit(&groups(5)).unwrap(), mixed::fit(&groups(3)).unwrap());
    assert_close(&fit.coefficients, &reference["coefficients"], 1e-3);
    assert_close(&fit.standard_errors, &reference["errors"], 1e-3);
    let p = chi_squared_tail(2.0 * (fit.log_likelihood - without.log_likelihood), 2);
    assert_close(&[fit.spread, fit.log_likelihood, p], &reference["spread_likelihood_p"], 1e-3);
}

#[test]
fn separation_and_twin_terms_give_no_fit_but_identical_groups_do() {
    let changed = |change: fn(&mut Observation)| {
        let mut groups = groups(5);
        groups.iter_mut().flatten().for_each(change);
        mixed::fit(&groups)
    };
    assert_eq!(changed(|row| row.successes = f64::from(row.predictors[1] > 0.0)), None);
    assert_eq!(changed(|row| row.successes = row.successes.max(row.predictors[4])), None);
    assert_eq!(changed(|row| row.predictors[2] = row.predictors[1]), None);
    assert!(mixed::fit(&vec![groups(3).concat(); 6]).unwrap().spread < 1e-4);
}
