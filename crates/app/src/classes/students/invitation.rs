//! The link that students open. It has no field for the answer or for a name.

use engine::{AGENTS, Choice, FACTS, OPTIONS};
use serde_json::Value;

use crate::{
    classes::{
        exercises::{
            Clue, Handout,
            exercise_file::{self, read_roles, write_roles},
        },
        groups::{
            GroupCondition, GroupSetup, MAX_ROUNDS, MAX_SEATS, Remedy, STUDENTS,
            seating_record::{read_holders, write_holders},
        },
        live::{Broker, Login},
        settings::ClassSettings,
    },
    shared::{
        files::json,
        links::{
            fragment::{Fragment, View},
            payload,
        },
    },
    t,
};

/// The page that these links open. It is the app, with a title and a preview that say nothing of hidden profiles.
pub const PAGE: &str = "join.html";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub class: u32,
    pub round: usize,
    /// Each group's number of seats, and its part in the round.
    pub groups: Vec<(usize, GroupSetup)>,
    pub remedy: Option<Remedy>,
    pub settings: ClassSettings,
    /// None where it travels over the broker.
    pub material: Option<Material>,
    /// A group and a seat, in a link that is for one student.
    pub seat: Option<(usize, usize)>,
    pub channel: Option<Channel>,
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
    if let Some((group, seat)) = invitation.seat {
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
        Some(Material::Own(handout)) => link.with("d", payload::pack(&write_handout(handout))?),
        None => link,
    })
}

pub fn read(link: &Fragment) -> Result<Invitation, String> {
    let cut = || t!("link.truncated");
    let material = match (link.get("d"), link.get("c")) {
        (Some(packed), _) => Some(Material::Own(read_handout(&payload::unpack(packed)?).ok_or_else(garbled)?)),
        (None, Some(case)) => Some(Material::Case(exercise_file::path(case).map(|_| case.to_owned()).ok_or_else(cut)?)),
        (None, None) => None,
    };
    let secret = link.get("k").filter(|digits| digits.len() == 32).and_then(|hex| u128::from_str_radix(hex, 16).ok());
    let text = |key: &str| link.get(key).unwrap_or_default().to_owned();
    let login = Login { user: text("user"), password: text("pass") };
    let channel = link.get("b").map(|address| Some(Channel { broker: Broker::read(address, login), secret: secret? }));
    let channel = channel.map(|channel| channel.ok_or_else(cut)).transpose()?;
    if material.is_none() && channel.is_none() {
        return Err(cut());
    }
    let position = |key: &str| link.get(key)?.parse::<usize>().ok()?.checked_sub(1);
    let whole = || {
        let groups = read_groups(link.get("n")?)?;
        let seat = position("g").zip(position("s"));
        seat.is_none_or(|(group, seat)| group < groups.len() && seat < MAX_SEATS).then_some(())?;
        Some(Invitation {
            class: u32::from_str_radix(link.get("id")?, 16).ok()?,
            round: link.get("r").map_or(Some(0), |_| position("r")).filter(|&round| round < MAX_ROUNDS)?,
            remedy: link.get("rule").and_then(Remedy::from_id),
            settings: ClassSettings::of_link(link),
            groups,
            material,
            seat,
            channel,
        })
    };
    whole().ok_or_else(garbled)
}

fn garbled() -> String {
    t!("link.garbled")
}

/// "54s2.44c1" is two split groups of five seats and four hands, and then a control group of four.
fn write_groups(groups: &[(usize, GroupSetup)]) -> String {
    let run = |run: &[(usize, GroupSetup)]| {
        let (seats, GroupSetup { condition, hands }) = run[0];
        format!("{seats:x}{hands}{}{}", &condition.id()[..1], run.len())
    };
    groups.chunk_by(PartialEq::eq).map(run).collect::<Vec<_>>().join(".")
}

fn read_groups(text: &str) -> Option<Vec<(usize, GroupSetup)>> {
    let mut groups = Vec::new();
    for run in text.split('.') {
        let digit = |at: usize| usize::from_str_radix(run.get(at..=at)?, 16).ok().filter(|&digit| digit > 0);
        let letter = run.get(2..3)?;
        let condition = *GroupCondition::ALL.iter().find(|condition| condition.id().starts_with(letter))?;
        let table = GroupSetup { condition, hands: digit(1).filter(|hands| hands <= AGENTS.end())? };
        let count =
            run.get(3..)?.parse().ok().filter(|count| (1..=STUDENTS.end() / 2 - groups.len()).contains(count))?;
        groups.extend(std::iter::repeat_n((digit(0)?, table), count));
    }
    Some(groups)
}

fn write_handout(handout: &Handout) -> Value {
    let clue = |clue: &Clue| -> Value {
        let fields = [clue.text.as_str().into(), clue.option.into(), write_holders(clue.roles)];
        fields.into_iter().chain(clue.redealt.map(write_holders)).collect()
    };
    json::object(vec![
        ("story", handout.story.as_str().into()),
        ("task", handout.task.as_str().into()),
        ("options", handout.options.as_slice().into()),
        ("roles", write_roles(&handout.roles)),
        ("clues", handout.clues.iter().map(clue).collect()),
    ])
}

fn read_handout(value: &Value) -> Option<Handout> {
    let clue = |clue: &Value| {
        let text = clue[0].as_str()?.to_owned();
        let roles = read_holders(&clue[2])?;
        Some(Clue { text, option: json::index(&clue[1]), roles, redealt: read_holders(&clue[3]) })
    };
    let handout = Handout {
        story: json::string(&value["story"]),
        task: value["task"].as_str()?.to_owned(),
        options: json::strings(&value["options"]),
        roles: read_roles(&value["roles"]),
        clues: value["clues"].as_array()?.iter().map(clue).collect::<Option<_>>()?,
    };
    let is_sound =
        OPTIONS.contains(&handout.options.len()) && handout.clues.len() <= *FACTS.end() && !handout.roles.is_empty();
    is_sound.then_some(handout)
}
