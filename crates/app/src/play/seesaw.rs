//! What the simulated decider weighs, as a seesaw. A brick's area is its fact's pull, so the heavier side is the pick.

use engine::{Case, Impression, Weights, fixed, memory::Line};

use super::board_result::BoardResult;

pub const VIEW_BOX: &str = "0 0 200 100";
pub const BEAM: &str = "M10 72H190";
pub const FULCRUM: &str = "M100 73l13 25h-26z";
const PIVOT: &str = "100 72";
const PILE_CENTRES: [f64; 2] = [44.0, 156.0];
const BEAM_TOP: f64 = 70.0;
const WIDEST_BRICK: f64 = 60.0;
const TALLEST_PILE: f64 = 54.0;
/// The height of an ordinary fact, unless a pile would then be too tall.
const BRICK_HEIGHT: f64 = 13.0;
/// The share of that height that is left between bricks.
const GAP_SHARE: f64 = 0.16;
/// A thinner brick has no room for a dot for each face.
const LEAST_DOTTED_HEIGHT: f64 = 6.0;
const DOT_SPACING: f64 = 6.5;
const DEGREES_PER_FACT: f64 = 5.0;
/// The least lean is one that can still be seen.
const DEGREES: std::ops::RangeInclusive<f64> = 2.0..=14.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Seesaw {
    /// The correct option on the left. On the right is the decoy, unless a third option is picked in its place.
    pub options: [usize; 2],
    /// Each from the beam up.
    pub piles: [Vec<Brick>; 2],
    /// Clockwise, so it is positive when the right side is down.
    pub degrees: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brick {
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub faces: usize,
}

impl Seesaw {
    /// None without a memory of labelled facts.
    pub fn of(board_result: &BoardResult) -> Option<Self> {
        board_result.judgement.as_ref()?;
        let settings = &board_result.scenario.settings;
        let lines = board_result.meeting().weighed_lines(board_result.memory()?, settings);
        Some(Self::of_lines(&board_result.case, &lines, settings.weights))
    }

    /// `lines` holds each fact once.
    pub fn of_lines(case: &Case, lines: &[Line], weights: Weights) -> Self {
        let template = &case.template;
        let leanings = Impression::of(lines, &case.labels, template.options.len(), template.agents).leanings(weights);
        let picks = leanings.best();
        let third = picks.iter().copied().find(|&pick| pick != template.correct && !picks.contains(&case.rival));
        let options = [template.correct, third.unwrap_or(case.rival)];

        // A fact against one of the two weighs for the other.
        let side_of = |fact: usize| {
            let label = case.labels[fact];
            let own = options.iter().position(|&option| label.evidence().is_some_and(|(about, _)| about == option))?;
            Some(if label.points() > 0 { own } else { 1 - own })
        };
        let sides = [0, 1].map(|side| lines.iter().filter(|line| side_of(line.fact) == Some(side)).collect::<Vec<_>>());
        let weight = |fact: usize| f64::from(case.labels[fact].weight);
        // Scaled to all the facts, so that a brick keeps its size from one deal to the next.
        let whole = |side: usize| (0..case.labels.len()).filter(|&fact| side_of(fact) == Some(side)).map(weight).sum();
        let heaviest = f64::max(whole(0), whole(1));
        let unit = BRICK_HEIGHT.min(TALLEST_PILE / heaviest);
        let pull = |tags: usize| f64::from(weights.pull(tags, template.agents));
        let strongest = pull(template.agents).max(1.0);
        let pile = |side: Vec<&Line>| {
            let mut top = BEAM_TOP;
            let brick = |line: &Line| {
                top -= unit * weight(line.fact);
                let faces = line.tags.count();
                Brick {
                    top,
                    width: WIDEST_BRICK * pull(faces) / strongest,
                    height: unit * (weight(line.fact) - GAP_SHARE),
                    faces,
                }
            };
            side.into_iter().map(brick).collect()
        };

        let lean = leanings.margin(options[1], options[0]);
        let facts = f64::from(lean.abs()) / pull(1).max(1.0);
        let degrees = f64::from(lean.signum()) * (facts * DEGREES_PER_FACT).clamp(*DEGREES.start(), *DEGREES.end());
        Self { options, piles: sides.map(pile), degrees }
    }

    /// The SVG transform of the beam and all that is on it.
    pub fn rotation(&self) -> String {
        format!("rotate({} {PIVOT})", fixed(self.degrees, 1))
    }

    /// One side's bricks, as an SVG path.
    pub fn bricks(&self, side: usize) -> String {
        let outline = |brick: &Brick| {
            let left = fixed(PILE_CENTRES[side] - brick.width / 2.0, 1);
            let width = fixed(brick.width, 1);
            format!("M{left} {}h{width}v{}h-{width}z", fixed(brick.top, 2), fixed(brick.height, 2))
        };
        self.piles[side].iter().map(outline).collect()
    }

    /// A dot for each face on each brick, as an SVG path to stroke with round caps.
    pub fn dots(&self) -> String {
        let mut path = String::new();
        for (centre, pile) in PILE_CENTRES.iter().zip(&self.piles) {
            for brick in pile.iter().filter(|brick| brick.height >= LEAST_DOTTED_HEIGHT && brick.width > 0.0) {
                for face in 0..brick.faces {
                    let x = centre + DOT_SPACING * (face as f64 - (brick.faces - 1) as f64 / 2.0);
                    path += &format!("M{} {}h0", fixed(x, 1), fixed(brick.top + brick.height / 2.0, 1));
                }
            }
        }
        path
    }
}
