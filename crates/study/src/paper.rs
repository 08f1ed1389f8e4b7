//! Published figures, to show beside ours. No result is ever computed from them, except the decider's two weights.
//!
//! Source: Imel, Charradi, Sghir and El Khammar, "Rare, Relevant, and Still Wrong", arXiv:2610.37624.

use engine::{Choice, Policy, Settings, memory::TagMode, parse_decimal, signed, tokens::Basis};

use crate::contrasts::{Contrast, ContrastKind};

const FIGURES: &str = include_str!("paper-figures.csv");
pub const MODELS: [&str; 3] = ["Qwen", "Llama", "DeepSeek"];
/// The budget that the paper's tables report.
pub const BUDGET: u8 = 60;

/// In percentage points, for each of [`MODELS`] that was measured.
pub type Figure = [Option<f64>; 3];

pub fn figure(benchmark: &str, measure: &str, policy: &str, layout: &str) -> Option<Figure> {
    let start = [benchmark, measure, policy, layout, ""].join(",");
    let mut cells = FIGURES.lines().find_map(|line| line.strip_prefix(&start))?.split(',');
    let number =
        |cell: &str| cell.strip_prefix('-').map_or_else(|| parse_decimal(cell), |size| Some(-parse_decimal(size)?));
    Some(std::array::from_fn(|_| number(cells.next()?)))
}

/// Whether these are the settings that the paper's tables were made with.
pub fn applies(settings: &Settings) -> bool {
    let budget_fits = !settings.policy.has_budget || (settings.budget == BUDGET && settings.basis == Basis::Full);
    budget_fits && settings.tags == TagMode::Shown && settings.disclosure == 100
}

/// `layout` is a standard layout's id, or "mean".
pub fn accuracy(policy: Policy, layout: &str) -> Option<Figure> {
    figure("crossprofile", "accuracy at 60%", policy.id(), layout)
}

pub fn accuracy_at_margin(margin: i32) -> Option<Figure> {
    let name = if margin >= 4 { "+4 or more".to_owned() } else { signed(margin) };
    figure("crossprofile", &["accuracy at margin ", &name].concat(), "", "")
}

pub fn contrast(contrast: &Contrast) -> Option<Figure> {
    let policy = contrast.policy.id();
    let tags = contrast.tags.id();
    let (measure, policy, layout) = match contrast.kind {
        ContrastKind::SocialProof => (["social proof with tags ", tags].concat(), policy, ""),
        ContrastKind::HidingTags => ([tags, " minus shown"].concat(), policy, "psp"),
        _ if contrast.budget != Some(BUDGET) || contrast.tags != TagMode::Shown => return None,
        ContrastKind::H1 => ("H1".to_owned(), "", ""),
        ContrastKind::H1AgainstRandom => ("H1 against random".to_owned(), "", ""),
        ContrastKind::H2 => ("H2".to_owned(), "", ""),
        ContrastKind::H3 => ("H3".to_owned(), policy, ""),
        ContrastKind::ClassicLoss => ("classic loss".to_owned(), policy, "psp"),
    };
    figure("crossprofile", &measure, policy, layout)
}
