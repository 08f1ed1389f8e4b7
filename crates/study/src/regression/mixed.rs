//! Logistic regression with a random intercept, by Laplace's approximation, as lme4's `glmer` does by default.

const MAX_STEPS: usize = 60;
/// Beyond these, a coefficient is running off to infinity or is not pinned down at all.
const LARGEST_COEFFICIENT: f64 = 15.0;
const LARGEST_ERROR: f64 = 30.0;

#[derive(Clone, Debug)]
pub struct Observation {
    pub predictors: Vec<f64>,
    pub successes: f64,
    pub trials: f64,
}

/// The observations that share an intercept.
pub type Cluster = Vec<Observation>;

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub coefficients: Vec<f64>,
    pub standard_errors: Vec<f64>,
    /// The standard deviation of the groups' intercepts.
    pub spread: f64,
    pub log_likelihood: f64,
}

/// Newton's method, damped wherever a full step does not help. None if the data do not determine every coefficient.
pub fn fit(groups: &[Cluster]) -> Option<Fit> {
    let terms = groups.first()?.first()?.predictors.len();
    // The coefficients, then the spread.
    let mut parameters = vec![0.0; terms + 1];
    parameters[terms] = 0.7;
    for _ in 0..MAX_STEPS {
        let (value, gradient) = likelihood(groups, &parameters);
        let curvature = curvature(groups, &parameters, &gradient);
        let stepped = |damping: f64| {
            let step = solve(&curvature, &gradient, damping)?;
            let next: Vec<f64> = parameters.iter().zip(&step).map(|(parameter, step)| parameter + step).collect();
            let is_last = damping == 0.0 && step.iter().all(|step| step.abs() < 1e-6);
            (is_last || likelihood(groups, &next).0 > value).then_some((next, is_last))
        };
        let (next, is_last) = [0.0, 1e-2, 1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e7].into_iter().find_map(stepped)?;
        if next.iter().any(|parameter| parameter.abs() > LARGEST_COEFFICIENT) {
            return None;
        } else if is_last {
            let error = |term: usize| {
                let unit: Vec<f64> = (0..=terms).map(|other| f64::from(other == term)).collect();
                Some(solve(&curvature, &unit, 0.0)?[term].sqrt()).filter(|&error| error < LARGEST_ERROR)
            };
            let standard_errors = (0..terms).map(error).collect::<Option<_>>()?;
            return Some(Fit {
                coefficients: next[..terms].to_vec(),
                standard_errors,
                spread: next[terms].abs(),
                log_likelihood: value,
            });
        }
        parameters = next;
    }
    None
}

/// The approximate log-likelihood and its gradient.
fn likelihood(groups: &[Cluster], parameters: &[f64]) -> (f64, Vec<f64>) {
    let terms = parameters.len() - 1;
    let spread = parameters[terms];
    let mut value = 0.0;
    let mut gradient = vec![0.0; terms + 1];
    for group in groups {
        let fixed: Vec<f64> =
            group.iter().map(|row| row.predictors.iter().zip(parameters).map(|(x, beta)| x * beta).sum()).collect();
        let mode = mode(group, &fixed, spread);
        // Sums over the group of the residual, the weight and the weight's slope: alone, and times each predictor.
        let mut residual = 0.0;
        let mut weight = 0.0;
        let mut slope = 0.0;
        let mut by_term = vec![[0.0; 3]; terms];
        for (row, fixed) in group.iter().zip(&fixed) {
            let odds = fixed + spread * mode;
            let chance = logistic(odds);
            value += row.successes * odds - row.trials * (odds.max(0.0) + libm::log(1.0 + libm::exp(-odds.abs())));
            let own_weight = row.trials * chance * (1.0 - chance);
            let own = [row.successes - row.trials * chance, own_weight, own_weight * (1.0 - 2.0 * chance)];
            residual += own[0];
            weight += own[1];
            slope += own[2];
            for (sums, x) in by_term.iter_mut().zip(&row.predictors) {
                *sums = [sums[0] + own[0] * x, sums[1] + own[1] * x, sums[2] + own[2] * x];
            }
        }
        let variance = spread * spread;
        let precision = 1.0 + spread * spread * weight;
        value -= (mode * mode + libm::log(precision)) / 2.0;
        for (gradient, [residual_x, weight_x, slope_x]) in gradient.iter_mut().zip(by_term) {
            *gradient +=
                residual_x - variance / (2.0 * precision) * (slope_x - slope * variance * weight_x / precision);
        }
        let mode_shift = (residual - spread * mode * weight) / precision;
        gradient[terms] += residual * mode
            - (2.0 * spread * weight + variance * slope * (mode + spread * mode_shift)) / (2.0 * precision);
    }
    (value, gradient)
}

/// The group's most likely intercept, in standard deviations.
fn mode(group: &Cluster, fixed: &[f64], spread: f64) -> f64 {
    let mut mode = 0.0;
    for _ in 0..100 {
        let mut slope = -mode;
        let mut precision = 1.0;
        for (row, fixed) in group.iter().zip(fixed) {
            let chance = logistic(fixed + spread * mode);
            slope += spread * (row.successes - row.trials * chance);
            precision += spread * spread * row.trials * chance * (1.0 - chance);
        }
        // A step of more than one in the log-odds can overshoot.
        let step = slope / precision / (slope / precision * spread).abs().max(1.0);
        mode += step;
        if step.abs() < 1e-11 {
            break;
        }
    }
    mode
}

fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

/// Minus the second derivatives, from differences of the gradient.
fn curvature(groups: &[Cluster], parameters: &[f64], gradient: &[f64]) -> Vec<Vec<f64>> {
    const STEP: f64 = 1e-6;
    let row = |parameter: usize| {
        let mut moved = parameters.to_vec();
        moved[parameter] += STEP;
        likelihood(groups, &moved).1.iter().zip(gradient).map(|(after, before)| (before - after) / STEP).collect()
    };
    (0..parameters.len()).map(row).collect()
}

/// Solves (matrix + damping) x = right by elimination. None unless the matrix is positive definite.
fn solve(matrix: &[Vec<f64>], right: &[f64], damping: f64) -> Option<Vec<f64>> {
    let size = right.len();
    let mut rows: Vec<Vec<f64>> =
        matrix.iter().zip(right).map(|(row, &value)| [row.as_slice(), &[value]].concat()).collect();
    for (diagonal, row) in rows.iter_mut().enumerate() {
        row[diagonal] += damping;
    }
    for column in 0..size {
        let pivot = Some(rows[column].clone()).filter(|pivot| pivot[column] > 1e-9)?;
        for (_, row) in rows.iter_mut().enumerate().filter(|(row, _)| *row != column) {
            let factor = row[column] / pivot[column];
            for (value, above) in row.iter_mut().zip(&pivot) {
                *value -= factor * above;
            }
        }
    }
    Some((0..size).map(|row| rows[row][size] / rows[row][row]).collect())
}
