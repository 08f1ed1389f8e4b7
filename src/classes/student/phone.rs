//! A student's state, kept on their phone, and its connection to the teacher.

use app::classes::{
    Answers, Handout, LiveSide, Received, Reception, Round, SeatId, StudentEvent, StudentState,
    invitation::{Invitation, Material},
};
use leptos::prelude::*;

use crate::{
    browser::{clock, random, storage::Storage},
    classes::{cases, live_connection},
    shared::Job,
};

#[derive(Clone, Copy)]
pub struct Phone {
    pub link: StoredValue<Invitation>,
    pub state: RwSignal<StudentState>,
    pub invitation: Memo<Invitation>,
    pub answers: Memo<Answers>,
    pub seat: Memo<Option<SeatId>>,
    /// None until the exercise is here.
    pub sheet: Memo<Option<Handout>>,
    pub failure: RwSignal<Option<String>>,
    pub is_moving: RwSignal<bool>,
    /// The browser will not store the state, so a reload would lose it.
    pub is_forgetful: RwSignal<bool>,
    pub reception: Memo<Reception>,
}

const RETRY_MILLISECONDS: f64 = 3000.0;

fn stored(link: &Invitation) -> Option<StudentState> {
    StudentState::read(&Storage::Lasting.get(&StudentState::key(link))?)
}

impl Phone {
    pub fn new(link: Invitation) -> Self {
        let state = stored(&link).unwrap_or_else(|| StudentState::new(&link, u64::from_be_bytes(random::bytes())));
        let side = LiveSide::Phone(state.phone);
        let state = RwSignal::new(state);
        let link = StoredValue::new(link);
        let failure = RwSignal::new(None);
        let is_forgetful = RwSignal::new(false);
        let invitation = Memo::new(move |_| state.read().invitation(&link.read_value()).clone());
        let seat =
            Memo::new(move |_| state.with(|state| state.seat).filter(|id| id.group < invitation.read().groups.len()));
        let handout = fetch_handout(Memo::new(move |_| invitation.read().material.clone()), failure);
        let hear = move |heard: Vec<Received>| {
            for heard in heard {
                if let Received::Message(message) = heard {
                    apply(link, state, is_forgetful, StudentEvent::Hear(message, clock::date()));
                }
            }
        };
        let channel = Memo::new(move |_| link.read_value().channel.clone());
        let message = Memo::new(move |_| state.read().message(&link.read_value()));
        let following = window_event_listener_untyped("storage", move |_| {
            if let Some(other) = stored(&link.read_value()) {
                state.set(other);
            }
        });
        on_cleanup(move || following.remove());
        Self {
            link,
            state,
            invitation,
            answers: Memo::new(move |_| {
                let round = invitation.read().round;
                state.read().rounds[round].clone()
            }),
            seat,
            sheet: Memo::new(move |_| {
                let SeatId { group, seat } = seat.get()?;
                Some(handout.get()?.for_seat(invitation.read().groups.get(group)?.setup, seat))
            }),
            failure,
            is_moving: RwSignal::new(false),
            is_forgetful,
            reception: live_connection::connect(channel, side, message, Callback::new(hear)),
        }
    }

    pub fn send(self, event: StudentEvent) {
        apply(self.link, self.state, self.is_forgetful, event);
    }
}

fn apply(
    link: StoredValue<Invitation>,
    state: RwSignal<StudentState>,
    is_forgetful: RwSignal<bool>,
    event: StudentEvent,
) {
    let link = link.get_value();
    let mut next = state.get_untracked();
    next.apply(event, &link);
    is_forgetful.set(Storage::Lasting.set(&StudentState::key(&link), Some(&next.write())).is_err());
    state.set(next);
}

/// A built-in case is fetched, again and again if need be. Only what a student may have is kept of it.
fn fetch_handout(material: Memo<Option<Material>>, failure: RwSignal<Option<String>>) -> Memo<Option<Handout>> {
    let fetched = RwSignal::new(None::<(String, Handout)>);
    let job = Job::new();
    Effect::new(move || {
        let Some(Material::Case(case)) = material.get() else { return job.cancel() };
        job.start(async move |_| {
            let exercise = loop {
                match cases::named(&case).await {
                    Ok(exercise) => break exercise,
                    Err(problem) => failure.set(Some(problem)),
                }
                clock::sleep(RETRY_MILLISECONDS).await;
            };
            failure.set(None);
            fetched.set(Some((case, Round::new(exercise, &[], 0, None).handout())));
        });
    });
    Memo::new(move |_| match material.get()? {
        Material::Own(handout) => Some(handout),
        Material::Case(case) => fetched.get().filter(|(own, _)| *own == case).map(|(_, handout)| handout),
    })
}
