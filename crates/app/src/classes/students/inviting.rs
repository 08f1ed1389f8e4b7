//! What a class tells its students, in a link or over the broker.

use serde_json::Value;

use super::invitation::{self, Invitation, Material, PAGE};
use crate::{
    classes::{clock::Clock, header::ClassHeader},
    shared::{files::json, links::fragment::Fragment, text},
};

/// The teacher's standing message to every phone.
#[derive(Clone, Debug, PartialEq)]
pub struct TeacherState {
    pub clock: Clock,
    pub invitation: Invitation,
}

impl ClassHeader {
    /// One link for everyone. An exercise that can travel over the broker stays out of it, so that it fits a QR code.
    pub fn invitation(&self, round: usize, now: f64) -> Invitation {
        let mut invitation = self.offline_invitation(round);
        let channel = self.live_channel(now).cloned();
        invitation.material.take_if(|material| channel.is_some() && matches!(material, Material::Own(_)));
        Invitation { channel, ..invitation }
    }

    pub(crate) fn offline_invitation(&self, round: usize) -> Invitation {
        let own = &self.seating.rounds[round];
        Invitation {
            class: self.id,
            round,
            groups: self.seating.groups.iter().map(Vec::len).zip(own.tables.iter().copied()).collect(),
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
    pub fn for_seat(&self, group: usize, seat: usize) -> Self {
        let material = match &self.material {
            Some(Material::Own(handout)) => Some(Material::Own(handout.for_seat(self.groups[group].1, seat))),
            other => other.clone(),
        };
        Self { material, seat: Some((group, seat)), ..self.clone() }
    }

    /// `site` is the playground's public address.
    pub fn address(&self, site: &str) -> Result<String, String> {
        let site = site.split('?').next().unwrap_or(site);
        let folder =
            site.rsplit_once('/').filter(|(_, file)| file.ends_with(".html")).map_or(site, |(folder, _)| folder);
        Ok(format!("{}/{PAGE}{}", folder.trim_end_matches('/'), invitation::write(self, text::language().code)?))
    }
}

impl TeacherState {
    pub fn write(&self) -> Option<Value> {
        let link = invitation::write(&self.invitation, "en").ok()?.to_string();
        Some(json::object(vec![("clock", self.clock.write()), ("link", link.into())]))
    }

    pub fn read(value: &Value) -> Option<Self> {
        let invitation = invitation::read(&Fragment::parse(value["link"].as_str()?).ok()?).ok()?;
        Some(Self { clock: Clock::read(&value["clock"])?, invitation })
    }
}
