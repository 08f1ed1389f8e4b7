//! The settings that Play's links and a study's spell alike.

use engine::{Choice, Settings, Weights, fixed, parse_decimal};

use super::fragment::{Fragment, Values};
use crate::t;

/// The settings that study links spell the same way.
pub fn read_shared_settings(values: &mut Values) -> Settings {
    let defaults = Settings::default();
    let mut weight = |key: &str, fitted: u16| values.read(key, &t!("link.weight"), &hundredths).unwrap_or(fitted);
    let weights = Weights {
        evidence: weight("evidence", defaults.weights.evidence),
        social_proof: weight("social", defaults.weights.social_proof),
    };
    Settings {
        basis: values.choice("basis").unwrap_or(defaults.basis),
        disclosure: values.number("disclosure", 0..=100).map_or(defaults.disclosure, |percent| percent as u8),
        weights,
        ..defaults
    }
}

pub fn write_shared_settings(fragment: Fragment, settings: &Settings) -> Fragment {
    let defaults = Settings::default();
    let decimal = |hundredths: u16| fixed(f64::from(hundredths) / 100.0, 2);
    fragment
        .with_unless("basis", settings.basis.id(), defaults.basis.id())
        .with_unless("disclosure", settings.disclosure, defaults.disclosure)
        .with_unless("evidence", decimal(settings.weights.evidence), decimal(defaults.weights.evidence))
        .with_unless("social", decimal(settings.weights.social_proof), decimal(defaults.weights.social_proof))
}

/// "0.9" is 90.
fn hundredths(text: &str) -> Option<u16> {
    let value = (parse_decimal(text)? * 100.0).round();
    (value <= f64::from(Weights::MAX)).then_some(value as u16)
}
