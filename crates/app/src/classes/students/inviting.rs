//! What a class tells its students, in a link or over the broker.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    address::join_page,
    invitation::{self, Invitation, InvitedGroup, Material},
};
use crate::{
    classes::{clock::Clock, groups::SeatId, header::ClassHeader, stored::to_json},
    shared::{links::fragment::Fragment, text},
};

/// The teacher's standing message to every phone.
#[derive(Clone, Debug, PartialEq)]
pub struct TeacherState {
    pub clock: Clock,
    pub invitation: Invitation,
}

#[derive(Serialize, Deserialize)]
struct TeacherMessage {
    clock: Clock,
    /// The invitation, as the fragment of a link.
    link: String,
}

impl ClassHeader {
    /// One link for everyone. An exercise that can travel over the broker stays out of it, so that it fits a QR code.
    pub fn invitation(&self, round: usize, now: f64) -> Invitation {
        let mut invitation = self.offline_invitation(round);
        let channel = self.live_channel(now).cloned();
        if channel.is_some() && matches!(invitation.material, Some(Material::Own(_))) {
            invitation.material = None;
        }
        Invitation { channel, ..invitation }
    }

    fn offline_invitation(&self, round: usize) -> Invitation {
        let own = &self.seating.rounds[round];
        let groups = self.seating.groups.iter().zip(&own.setups);
        Invitation {
            class: self.id,
            round,
            groups: groups.map(|(seats, &setup)| InvitedGroup { seats: seats.len(), setup }).collect(),
            remedy: own.remedy,
            settings: self.settings.clone(),
            material: Some(own.exercise.case.clone().map_or_else(|| Material::Own(own.handout()), Material::Case)),
            seat: None,
            channel: None,
        }
    }

    pub fn teacher_state(&self, clock: Clock) -> TeacherState {
        TeacherState { clock, invitation: self.offline_invitation(clock.round) }
    }
}

impl Invitation {
    /// The link on one student's sheet. It holds no other seat's facts.
    pub fn for_seat(&self, id: SeatId) -> Self {
        let material = match &self.material {
            Some(Material::Own(handout)) => Some(Material::Own(handout.for_seat(self.groups[id.group].setup, id.seat))),
            other => other.clone(),
        };
        Self { material, seat: Some(id), ..self.clone() }
    }

    /// `site` is the playground's public address.
    pub fn address(&self, site: &str) -> Result<String, String> {
        Ok(format!("{}{}", join_page(site), invitation::write(self, text::language().code)?))
    }
}

impl TeacherState {
    pub fn write(&self) -> Option<Value> {
        let link = invitation::write(&self.invitation, "en").ok()?.to_string();
        Some(to_json(&TeacherMessage { clock: self.clock, link }))
    }

    pub fn read(value: &Value) -> Option<Self> {
        let TeacherMessage { clock, link } = TeacherMessage::deserialize(value).ok()?;
        let invitation = invitation::read(&Fragment::parse(&link).ok()?).ok()?;
        (clock.round == invitation.round).then_some(Self { clock, invitation })
    }
}
