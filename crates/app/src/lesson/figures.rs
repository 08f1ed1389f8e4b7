//! Every name and number that the lesson's text may quote: from the engine, or from the paper's table.

use std::sync::Arc;

use engine::{
    Case, Choice, Meeting, Pace, Pattern, Policy, Settings, Template, draws::Draws, memory::TagMode, signed, sweep,
};
use study::paper;

use super::steps::QUIET_DISCLOSURE;
use crate::shared::text::{
    self,
    number::{decimal, percent},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures(pub Vec<(String, String)>);

impl Figures {
    /// None unless the template is labelled.
    pub async fn of(template: &Arc<Template>, pace: &dyn Pace) -> Option<Self> {
        let case = Case::new(template.clone());
        let defaults = Settings::default();
        let mut figures = Self::default();
        let mut add = |name: &[&str], value: String| figures.0.push((name.join("."), value));
        add(&["correct"], template.options[template.correct].clone());
        add(&["decoy"], template.options[case.rival].clone());
        add(&["full"], signed(case.full_margin()));

        let draws = Draws::new(template, defaults.seed);
        for layout in [Pattern::Psp, Pattern::Spp] {
            let holders = layout.deal(template, &draws);
            let meeting = Meeting::hold(&case, &draws, &holders, defaults.disclosure);
            for policy in [Policy::RAREST, Policy::FIRST, Policy::RELEVANT, Policy::BALANCED, Policy::EVERYTHING] {
                for tags in [TagMode::Shown, TagMode::Hidden] {
                    let settings = Settings { policy, tags, ..defaults };
                    let judgement = meeting.judge(&meeting.remember(&settings).ok()?, &settings)?;
                    add(&[layout.id(), policy.id(), tags.id()], percent(judgement.probabilities[template.correct]));
                    add(&[layout.id(), policy.id(), "margin"], signed(judgement.margin));
                }
            }
        }
        for row in sweep::matrix(&case, defaults, &[Policy::RAREST, Policy::FIRST, Policy::BALANCED], pace).await? {
            add(&["worst", row.policy.id()], percent(row.means.iter().copied().fold(1.0, f64::min)));
        }
        let stated = f64::from(QUIET_DISCLOSURE) / 100.0;
        add(&["quiet"], percent(stated));
        add(&["quiet", "shared"], percent(1.0 - (1.0 - stated).powi(template.agents as i32)));

        let qwen = 0;
        let deepseek = 2;
        for (name, figure, model) in [
            ("psp", paper::accuracy(Policy::RAREST, "psp"), qwen),
            ("spp", paper::accuracy(Policy::RAREST, "spp"), qwen),
            ("relevant", paper::accuracy(Policy::RELEVANT_MODEL, "psp"), qwen),
            ("minus2", paper::accuracy_at_margin(-2), qwen),
            ("plus2", paper::accuracy_at_margin(2), qwen),
            ("plus4", paper::accuracy_at_margin(4), qwen),
            (
                "stated",
                paper::figure("hiddenbench", "live discussion: private facts stated in full", "", "given"),
                deepseek,
            ),
            ("small", paper::figure("crossprofile", "H1", "", ""), qwen),
            ("large", paper::figure("crossprofile", "H1", "", ""), deepseek),
        ] {
            add(&["paper", name], decimal(figure?[model]?, 1));
        }
        Some(figures)
    }

    /// A message of the lesson, such as `message("owners", "after")`.
    pub fn message(&self, step: &str, part: &str) -> String {
        let arguments: Vec<(&str, &dyn std::fmt::Display)> =
            self.0.iter().map(|(name, value)| (name.as_str(), value as _)).collect();
        text::filled(&["lesson", step, part].join("."), &arguments)
    }
}
