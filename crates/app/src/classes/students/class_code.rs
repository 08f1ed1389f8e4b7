//! An invitation as a short code, for a student who cannot scan the link.
//!
//! It has room for a built-in case and the groups, and not for an exercise of the teacher's own, a form or a broker.

use engine::{AGENTS, Choice};

use super::invitation::{Invitation, InvitedGroup, Material};
use crate::{
    classes::{
        exercises::CASES,
        groups::{GroupCondition, GroupSetup, Remedy, STUDENTS},
        results::report_code::{self, TAG_BITS},
        settings::{ClassSettings, Way},
    },
    shared::{
        code::{self, Bits},
        text::LANGUAGES,
    },
    t,
};

const PREFIX: &str = "HC";
/// For a case, a language, a way, a remedy or a group's condition.
const CHOICE_BITS: usize = 2;
const SEAT_BITS: usize = 4;
const COUNT_BITS: usize = 9;

/// What a typed code opens.
#[derive(Debug, PartialEq)]
pub struct TypedInvitation {
    /// Its class is only the tag that reports carry.
    pub invitation: Invitation,
    pub language: &'static str,
}

/// None for an exercise of the teacher's own.
pub fn write(invitation: &Invitation) -> Option<String> {
    let Some(Material::Case(case)) = &invitation.material else { return None };
    let (id, code) = case.split_once('-')?;
    let mut bits = Bits::default();
    bits.put(report_code::tag(invitation.class), TAG_BITS);
    bits.put(invitation.round, 1);
    bits.put(invitation.settings.hides_facts.into(), 1);
    bits.put(invitation.settings.way as usize, CHOICE_BITS);
    bits.put(invitation.remedy.map_or(0, |remedy| remedy as usize + 1), CHOICE_BITS);
    bits.put(CASES.iter().position(|known| *known == id)?, CHOICE_BITS);
    bits.put(LANGUAGES.iter().position(|language| language.code == code)?, CHOICE_BITS);
    for run in invitation.groups.chunk_by(PartialEq::eq) {
        let InvitedGroup { seats, setup } = run[0];
        bits.put(run.len(), COUNT_BITS);
        bits.put(seats, SEAT_BITS);
        bits.put(setup.hands, SEAT_BITS);
        bits.put(setup.condition as usize, CHOICE_BITS);
    }
    Some(code::write(PREFIX, bits))
}

pub fn read(typed: &str) -> Result<TypedInvitation, String> {
    let bits = code::find(PREFIX, typed).into_iter().find_map(|found| found.bits);
    bits.and_then(from_bits).ok_or_else(|| t!("join.mistyped"))
}

fn from_bits(mut bits: Bits) -> Option<TypedInvitation> {
    let class = bits.take(TAG_BITS) as u32;
    let round = bits.take(1);
    let hides_facts = bits.take(1) == 1;
    let way = *Way::ALL.get(bits.take(CHOICE_BITS))?;
    let remedy = bits.take(CHOICE_BITS).checked_sub(1).and_then(|position| Remedy::ALL.get(position).copied());
    let case = CASES.get(bits.take(CHOICE_BITS))?;
    let language = LANGUAGES.get(bits.take(CHOICE_BITS))?.code;
    let invitation = Invitation {
        class,
        round,
        groups: groups(bits)?,
        remedy,
        settings: ClassSettings { hides_facts, way, ..ClassSettings::default() },
        material: Some(Material::Case(format!("{case}-{language}"))),
        seat: None,
        channel: None,
    };
    Some(TypedInvitation { invitation, language })
}

fn groups(mut bits: Bits) -> Option<Vec<InvitedGroup>> {
    let mut groups = Vec::new();
    while let count @ 1.. = bits.take(COUNT_BITS) {
        let seats = Some(bits.take(SEAT_BITS)).filter(|&seats| seats > 0)?;
        let hands = Some(bits.take(SEAT_BITS)).filter(|hands| (1..=*AGENTS.end()).contains(hands))?;
        let condition = *GroupCondition::ALL.get(bits.take(CHOICE_BITS))?;
        groups.extend(std::iter::repeat_n(InvitedGroup { seats, setup: GroupSetup { condition, hands } }, count));
    }
    (1..=STUDENTS.end() / 2).contains(&groups.len()).then_some(groups)
}
