//! A board as a picture to share: its question, its deal beside another, and the verdict on each.

use engine::{Layout, Pattern, Place, Role, Scenario};
use llm::shorten::excerpt;

use super::{
    arrange::swapped,
    board_result::BoardResult,
    names::place_name,
    seesaw::{BEAM, FULCRUM, Seesaw},
    verdict::{Verdict, role_of},
};
use crate::{
    shared::{
        report::{escape, face},
        text::Named,
    },
    t,
};

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 900;
const MARGIN: f64 = 40.0;
const PANEL_TOP: f64 = 140.0;
const PANEL_WIDTH: f64 = 548.0;
const PANEL_HEIGHT: f64 = 690.0;
const PANEL_GAP: f64 = 24.0;
/// The room in a panel for its row of shared facts, or its row of agents.
const INNER_WIDTH: f64 = PANEL_WIDTH - 40.0;
const AGENTS_TOP: f64 = 112.0;
const COLUMN_HEIGHT: f64 = 120.0;
const SEESAW_TOP: f64 = 345.0;
const SEESAW_SCALE: f64 = 2.2;
/// A wide letter's share of the font's size. SVG cannot measure text, so a long one is made smaller by this.
const LETTER_WIDTH: f64 = 0.68;
const INK: &str = "#1c2430";
const SOFT: &str = "#545c69";

/// The board, and the same facts under the same settings with other owners: if any standard deal ends otherwise, that one.
pub fn deals(scenario: &Scenario) -> Option<[BoardResult; 2]> {
    let own = BoardResult::by_rule(scenario);
    let outcome = Verdict::of(&own)?.outcome;
    let layouts = [swapped(&own)].into_iter().chain(Pattern::standard().iter().copied().map(Layout::Pattern));
    let dealt = layouts.map(|layout| BoardResult::by_rule(&Scenario { layout, ..scenario.clone() }));
    let others = dealt.filter(|other| other.holders != own.holders && other.judgement.is_some());
    let other = others.min_by_key(|other| Verdict::of(other).is_some_and(|verdict| verdict.outcome == outcome))?;
    Some([own, other])
}

/// None without a simulated verdict on two deals.
pub fn svg(scenario: &Scenario) -> Option<String> {
    let template = &scenario.template;
    let full_width = f64::from(WIDTH) - 2.0 * MARGIN;
    let line =
        |y: f64, size: f64, fill: &'static str| Caption { x: f64::from(WIDTH) / 2.0, y, size, room: full_width, fill };
    let mut picture = format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#faf8f4"/>"##);
    picture += &line(68.0, 46.0, INK).of(&template.title);
    picture += &line(112.0, 25.0, SOFT).of(&t!(
        "picture.same",
        count = template.facts.len(),
        policy = scenario.settings.policy.name()
    ));
    for (position, deal) in deals(scenario)?.iter().enumerate() {
        let left = MARGIN + position as f64 * (PANEL_WIDTH + PANEL_GAP);
        picture += &format!(r#"<g transform="translate({left} {PANEL_TOP})">{}</g>"#, panel(deal)?);
    }
    let mut credits = vec![t!("decision.simulated"), t!("app.name")];
    if template.unchecked() > 0 {
        credits.insert(0, t!("decision.unchecked", count = template.unchecked()));
    }
    picture += &line(874.0, 22.0, SOFT).of(&credits.join(" · "));
    Some(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="Segoe UI, Roboto, Helvetica, Liberation Sans, sans-serif" font-weight="600" text-anchor="middle">{picture}</svg>"#
    ))
}

fn panel(deal: &BoardResult) -> Option<String> {
    let verdict = Verdict::of(deal)?;
    let tone = if let [only] = verdict.picks[..] { colour(role_of(only, &deal.case)) } else { INK };
    let pick = Caption { x: PANEL_WIDTH / 2.0, y: PANEL_HEIGHT - 30.0, size: 44.0, room: INNER_WIDTH, fill: tone };
    let parts = [
        format!(r##"<rect width="{PANEL_WIDTH}" height="{PANEL_HEIGHT}" rx="24" fill="#f0ebe0"/>"##),
        shared_row(deal),
        (0..deal.case.template.agents).map(|agent| column(deal, agent)).collect(),
        seesaw(deal, &Seesaw::of(deal)?),
        pick.of(&[verdict.who(&deal.names), verdict.mark()].join(" ")),
    ];
    Some(parts.concat())
}

fn roles_at(deal: &BoardResult, place: Place) -> Vec<Role> {
    let facts = deal.holders.iter().zip(&deal.case.roles);
    facts.filter(|(held, _)| held.places(deal.case.template.agents).contains(&place)).map(|(_, &role)| role).collect()
}

fn shared_row(deal: &BoardResult) -> String {
    let roles = roles_at(deal, Place::Everyone);
    let step = (INNER_WIDTH / roles.len() as f64).min(76.0);
    let mut row =
        format!(r##"<rect x="12" y="12" width="{}" height="88" rx="16" fill="#e4dccb"/>"##, PANEL_WIDTH - 24.0);
    row += &Caption { x: PANEL_WIDTH / 2.0, y: 42.0, size: 22.0, room: INNER_WIDTH, fill: INK }
        .of(&t!("picture.everyone"));
    for (position, &role) in roles.iter().enumerate() {
        let x = PANEL_WIDTH / 2.0 + step * (position as f64 - (roles.len() - 1) as f64 / 2.0);
        row += &tile(role, [x, 72.0], [step * 0.9, 30.0]);
    }
    row
}

fn column(deal: &BoardResult, agent: usize) -> String {
    let width = INNER_WIDTH / deal.case.template.agents as f64;
    let x = (PANEL_WIDTH - INNER_WIDTH) / 2.0 + width * (agent as f64 + 0.5);
    let patches = face::patches(agent).map(|patch| format!(r#"<path d="{}" fill="{}"/>"#, patch.path, patch.fill));
    let mut column = format!(
        r#"<g transform="translate({} {AGENTS_TOP}) scale(1.25)">{}<path d="{}" fill="none" stroke="{}" stroke-width="1.8" stroke-linecap="round"/></g>"#,
        x - 30.0,
        patches.concat(),
        face::EYES_AND_SMILE,
        face::FEATURE_COLOUR,
    );
    let name = place_name(Place::Agent(agent), &deal.case.template);
    column += &Caption { x, y: AGENTS_TOP + 84.0, size: 19.0, room: width, fill: INK }.of(&name);
    let roles = roles_at(deal, Place::Agent(agent));
    let step = (COLUMN_HEIGHT / roles.len() as f64).min(36.0);
    for (position, &role) in roles.iter().enumerate() {
        let y = AGENTS_TOP + 96.0 + step * (position as f64 + 0.5);
        column += &tile(role, [x, y], [(width * 0.85).min(68.0), step * 0.84]);
    }
    column
}

fn seesaw(deal: &BoardResult, seesaw: &Seesaw) -> String {
    let roles = seesaw.options.map(|option| role_of(option, &deal.case));
    let piles = [0, 1].map(|side| format!(r#"<path d="{}" fill="{}"/>"#, seesaw.bricks(side), colour(roles[side])));
    let mut drawing = format!(
        r##"<g transform="translate({} {SEESAW_TOP}) scale({SEESAW_SCALE})" stroke-linecap="round"><path d="{FULCRUM}" fill="#8a8f98"/><g transform="{}">{}<path d="{}" stroke="#fff" stroke-width="3.5"/><path d="{BEAM}" stroke="{INK}" stroke-width="4"/></g></g>"##,
        PANEL_WIDTH / 2.0 - 100.0 * SEESAW_SCALE,
        seesaw.rotation(),
        piles.concat(),
        seesaw.dots(),
    );
    for (side, x) in [0.25, 0.75].map(|share| PANEL_WIDTH * share).into_iter().enumerate() {
        let name = [sign(roles[side]), &deal.names[seesaw.options[side]]].join(" ");
        drawing += &Caption { x, y: 592.0, size: 24.0, room: INNER_WIDTH / 2.0, fill: colour(roles[side]) }.of(&name);
    }
    drawing
}

/// One fact, in its side's colour and with its side's sign.
fn tile(role: Role, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> String {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    let size = height.min(width) * 0.7;
    let fill = colour(role);
    format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6" fill="{fill}"/>"#)
        + &Caption { x, y: y + size / 3.0, size, room: width, fill: "#fff" }.of(sign(role))
}

fn colour(role: Role) -> &'static str {
    match role {
        Role::Support => "#0b66a8",
        Role::Decoy => "#ad4208",
        Role::Other => "#7439a8",
        Role::Irrelevant | Role::Background | Role::Unlabelled => "#a3a7ae",
    }
}

fn sign(role: Role) -> &'static str {
    match role {
        Role::Support => "●",
        Role::Decoy => "◆",
        Role::Other => "■",
        Role::Irrelevant | Role::Background | Role::Unlabelled => "",
    }
}

/// A centred line of text.
struct Caption {
    x: f64,
    y: f64,
    size: f64,
    room: f64,
    fill: &'static str,
}

impl Caption {
    /// A long text shrinks to half the size, and is then cut.
    fn of(&self, text: &str) -> String {
        let Self { x, y, room, fill, .. } = self;
        let text = excerpt(text, (2.0 * room / (self.size * LETTER_WIDTH)) as usize);
        let size = self.size.min(room / (text.chars().count() as f64 * LETTER_WIDTH));
        format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{}</text>"#, escape(&text))
    }
}
