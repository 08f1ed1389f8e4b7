//! The link that students open. It has no field for the answer or for a name.

use engine::{AGENTS, Choice, FACTS, OPTIONS};
use serde::Deserialize;

use crate::{
    classes::{
        exercises::{Handout, exercise_file},
        groups::{GroupCondition, GroupSetup, MAX_ROUNDS, MAX_SEATS, Remedy, STUDENTS, SeatId},
        live::{Broker, Login},
        settings::ClassSettings,
        stored::to_json,
    },
    shared::links::{
        fragment::{Fragment, View},
        payload,
    },
    t,
};

/// The page that these links open. It is the app, with a title and a preview that say nothing of hidden profiles.
pub const PAGE: &str = "join.html";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub class: u32,
    pub round: usize,
    pub groups: Vec<InvitedGroup>,
    pub remedy: Option<Remedy>,
    pub settings: ClassSettings,
    /// None where it travels over the broker.
    pub material: Option<Material>,
    /// Set in a link that is for one student.
    pub seat: Option<SeatId>,
    pub channel: Option<Channel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvitedGroup {
    pub seats: usize,
    pub setup: GroupSetup,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Material {
    /// A built-in case, such as `hire-en`.
    Case(String),
    Own(Handout),
}

/// Where a live class meets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    pub broker: Broker,
    pub secret: u128,
}

/// Whether this address, which has no fragment, is the students' page. Some hosts take the `.html` off.
pub fn is_page(address: &str) -> bool {
    let path = address.split('?').next().unwrap_or_default();
    path.rsplit('/').next().is_some_and(|file| file == PAGE || PAGE.strip_suffix(".html") == Some(file))
}

pub fn is_one(fragment: &Fragment) -> bool {
    fragment.get("id").is_some()
}

/// The last key is one whose loss is noticed, so that a link that is cut short never opens as another.
pub fn write(invitation: &Invitation, language: &str) -> Result<Fragment, String> {
    let mut link = Fragment::new(View::Role)
        .with("id", format!("{:08x}", invitation.class))
        .with_unless("lang", language, "en")
        .with_unless("r", invitation.round + 1, 1)
        .with("n", write_groups(&invitation.groups))
        .with_unless("rule", invitation.remedy.map_or("", Choice::id), "");
    link = invitation.settings.add_to(link);
    if let Some(SeatId { group, seat }) = invitation.seat {
        link = link.with("g", group + 1).with("s", seat + 1);
    }
    if let Some(Channel { broker, secret }) = &invitation.channel {
        link = link
            .with("b", &broker.address)
            .with_unless("user", broker.login.user.as_str(), "")
            .with_unless("pass", broker.login.password.as_str(), "")
            .with("k", format!("{secret:032x}"));
    }
    Ok(match &invitation.material {
        Some(Material::Case(case)) => link.with("c", case),
        Some(Material::Own(handout)) => link.with("d", payload::pack(&to_json(handout))?),
        None => link,
    })
}

pub fn read(link: &Fragment) -> Result<Invitation, String> {
    let material = read_material(link)?;
    let channel = read_channel(link)?;
    if material.is_none() && channel.is_none() {
        return Err(cut_short());
    }
    let position = |key: &str| link.get(key)?.parse::<usize>().ok()?.checked_sub(1);
    let class = link.get("id").and_then(|id| u32::from_str_radix(id, 16).ok()).ok_or_else(garbled)?;
    let round = if link.get("r").is_some() { position("r").ok_or_else(garbled)? } else { 0 };
    let groups = link.get("n").and_then(read_groups).ok_or_else(garbled)?;
    let seat = position("g").zip(position("s")).map(|(group, seat)| SeatId { group, seat });
    if round >= MAX_ROUNDS || seat.is_some_and(|id| id.group >= groups.len() || id.seat >= MAX_SEATS) {
        return Err(garbled());
    }
    let remedy = link.get("rule").and_then(Remedy::from_id);
    Ok(Invitation { class, round, groups, remedy, settings: ClassSettings::of_link(link), material, seat, channel })
}

fn read_material(link: &Fragment) -> Result<Option<Material>, String> {
    if let Some(packed) = link.get("d") {
        let handout = Handout::deserialize(&payload::unpack(packed)?).ok().filter(is_sound).ok_or_else(garbled)?;
        return Ok(Some(Material::Own(handout)));
    }
    match link.get("c") {
        Some(case) if exercise_file::path(case).is_none() => Err(cut_short()),
        Some(case) => Ok(Some(Material::Case(case.to_owned()))),
        None => Ok(None),
    }
}

fn is_sound(handout: &Handout) -> bool {
    OPTIONS.contains(&handout.options.len()) && handout.clues.len() <= *FACTS.end() && !handout.roles.is_empty()
}

fn read_channel(link: &Fragment) -> Result<Option<Channel>, String> {
    let Some(address) = link.get("b") else { return Ok(None) };
    let digits = link.get("k").filter(|digits| digits.len() == 32);
    let secret = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok()).ok_or_else(cut_short)?;
    let text = |key: &str| link.get(key).unwrap_or_default().to_owned();
    let login = Login { user: text("user"), password: text("pass") };
    Ok(Some(Channel { broker: Broker::read(address, login), secret }))
}

fn cut_short() -> String {
    t!("link.truncated")
}

fn garbled() -> String {
    t!("link.garbled")
}

/// "54s2.44c1" is two split groups of five seats and four hands, and then a control group of four.
fn write_groups(groups: &[InvitedGroup]) -> String {
    let run = |run: &[InvitedGroup]| {
        let InvitedGroup { seats, setup: GroupSetup { condition, hands } } = run[0];
        format!("{seats:x}{hands}{}{}", &condition.id()[..1], run.len())
    };
    groups.chunk_by(PartialEq::eq).map(run).collect::<Vec<_>>().join(".")
}

fn read_groups(text: &str) -> Option<Vec<InvitedGroup>> {
    let mut groups = Vec::new();
    for run in text.split('.') {
        let digit = |at: usize| usize::from_str_radix(run.get(at..=at)?, 16).ok().filter(|&digit| digit > 0);
        let letter = run.get(2..3)?;
        let condition = *GroupCondition::ALL.iter().find(|condition| condition.id().starts_with(letter))?;
        let setup = GroupSetup { condition, hands: digit(1).filter(|hands| hands <= AGENTS.end())? };
        let count =
            run.get(3..)?.parse().ok().filter(|count| (1..=STUDENTS.end() / 2 - groups.len()).contains(count))?;
        groups.extend(std::iter::repeat_n(InvitedGroup { seats: digit(0)?, setup }, count));
    }
    Some(groups)
}
