//! Figures and names as reports give them.

use engine::{Pattern, Template};
use study::{
    paper::{Figure, MODELS},
    share,
};

use crate::{
    shared::text::{
        Named,
        number::{decimal, signed_decimal},
    },
    t,
};

/// A share as percentage points, or a dash where there is none.
pub fn points(share: Option<f64>) -> String {
    share.map_or_else(|| "–".to_owned(), |share| decimal(share * 100.0, 1))
}

pub fn signed_points(share: f64) -> String {
    signed_decimal(share * 100.0, 1)
}

pub fn layout_name(pattern: Pattern) -> String {
    if let Some([support, decoys, irrelevant]) = pattern.spreads().map(|spreads| spreads.map(Named::name)) {
        return t!("layout.spelled", support = support, decoys = decoys, irrelevant = irrelevant);
    }
    match pattern {
        Pattern::Rotate => t!("layout.rotate"),
        Pattern::KeyFact(agent) => t!("layout.key-fact", agent = agent + 1),
        _ => t!("layout.given"),
    }
}

/// An option that was picked, marked right or wrong.
pub fn judged(template: &Template, option: usize) -> String {
    template.options[option].clone() + if option == template.correct { " ✓" } else { " ✗" }
}

pub fn range(ends: [f64; 2]) -> String {
    ends.map(|end| points(Some(end))).join("–")
}

/// "Qwen 96.7 · Llama 97.2".
pub fn published(figure: Option<Figure>) -> String {
    let measured = MODELS.iter().zip(figure.unwrap_or_default());
    measured
        .filter_map(|(model, value)| Some([model, "\u{a0}", &*decimal(value?, 1)].concat()))
        .collect::<Vec<_>>()
        .join(" · ")
}

/// So many out of so many.
pub type Count = [usize; 2];

pub fn rate([part, whole]: Count) -> Option<f64> {
    share(part as f64, whole as f64)
}
