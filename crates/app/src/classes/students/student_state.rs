//! A student's way through a class, on their own phone. It changes only by a [`StudentEvent`].

use engine::{Choice, choices};
use serde::{Deserialize, Serialize};

use super::{invitation::Invitation, inviting::TeacherState};
use crate::classes::{
    clock::Moment,
    groups::{MAX_ROUNDS, MAX_SEATS, SeatId},
    live::LiveMessage,
    results::{Ballot, MARK_BITS, StudentReport},
    settings::Way,
};

choices! {
    #[derive(Default, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    StudentStep in "student-step" {
        #[default]
        Read = "read",
        Discuss = "discuss",
        Vote = "vote",
        Tick = "tick",
        Done = "done",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StudentState {
    pub phone: u64,
    /// It carries over to the next round.
    pub seat: Option<SeatId>,
    pub rounds: [Answers; MAX_ROUNDS],
    pub revision: u32,
    /// The teacher's latest, so that a reload without a network still has the exercise.
    pub teacher_state: Option<TeacherState>,
    /// The round that the class has left while this student was part of the way through it.
    pub unfinished: Option<TeacherState>,
    /// How far this phone's clock is ahead of the teacher's, in milliseconds.
    pub lead: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    pub step: StudentStep,
    pub report: StudentReport,
    /// Where they were given, so that a move in the next round leaves them there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<SeatId>,
}

#[derive(Clone, Debug)]
pub enum StudentEvent {
    Sit(SeatId),
    /// Answers the present step's question.
    Choose(usize),
    /// Says whether the fact at this position on the sheet came up.
    Tick(usize, bool),
    Next,
    Back,
    /// Gives up an unfinished round, and joins the class in the next.
    CatchUp,
    /// With this phone's time.
    Hear(LiveMessage, f64),
}

impl StudentStep {
    /// A show of hands cannot carry ticks, so they are not asked for.
    pub fn all_for(way: Way) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|&step| step != StudentStep::Tick || way != Way::Hands).collect()
    }

    /// The one of a report's choices that it asks for.
    pub fn question(self) -> Option<Ballot> {
        match self {
            StudentStep::Read => Some(Ballot::FirstVote),
            StudentStep::Discuss => Some(Ballot::Decision),
            StudentStep::Vote => Some(Ballot::SecondVote),
            StudentStep::Tick | StudentStep::Done => None,
        }
    }

    /// There is no way back to the first vote, which must be made before the discussion.
    pub fn previous(self) -> Option<Self> {
        (self > StudentStep::Discuss).then(|| Self::ALL[self as usize - 1])
    }

    fn at(moment: Moment) -> Self {
        match moment {
            Moment::Join | Moment::Read => StudentStep::Read,
            Moment::Discuss => StudentStep::Discuss,
            Moment::Vote | Moment::Collect => StudentStep::Vote,
        }
    }
}

impl Answers {
    pub fn choice(&self) -> Option<usize> {
        self.report.choices.get(self.step.question()?)
    }

    pub fn can_go_on(&self) -> bool {
        self.step == StudentStep::Tick || self.choice().is_some()
    }

    fn go_back_to(&mut self, step: StudentStep) {
        while self.step > step && self.step.question().is_some() && self.choice().is_none() {
            self.step = StudentStep::ALL[self.step as usize - 1];
        }
    }

    fn go_on(&mut self) {
        if self.step == StudentStep::Tick {
            self.report.mentioned.get_or_insert_default();
        }
        if self.can_go_on() {
            self.step = StudentStep::ALL[self.step as usize + 1];
        }
    }
}

impl StudentState {
    pub fn new(link: &Invitation, phone: u64) -> Self {
        Self { phone, seat: link.seat, ..Self::default() }
    }

    /// What the student has been given: the teacher's latest word in a live class, and otherwise the link.
    pub fn invitation<'a>(&'a self, link: &'a Invitation) -> &'a Invitation {
        let mut heard = self.unfinished.iter().chain(&self.teacher_state).map(|heard| &heard.invitation);
        heard.find(|heard| link.channel.is_some() && heard.round >= link.round).unwrap_or(link)
    }

    /// Whether the next step is one that the class has not reached.
    pub fn is_ahead(&self, round: usize) -> bool {
        let step = self.rounds[round].step;
        let teacher_state = self.teacher_state.as_ref().filter(|teacher_state| teacher_state.clock.round == round);
        step < StudentStep::Vote
            && teacher_state.is_some_and(|teacher_state| StudentStep::at(teacher_state.clock.moment) <= step)
    }

    pub fn report(&self, round: usize) -> Option<StudentReport> {
        let SeatId { group, seat } = self.rounds[round].seat.or(self.seat)?;
        let mark = Some((self.phone % (1 << MARK_BITS)) as usize);
        Some(StudentReport { round, group, seat, mark, ..self.rounds[round].report.clone() })
    }

    pub fn apply(&mut self, event: StudentEvent, link: &Invitation) {
        let invitation = self.invitation(link);
        let round = invitation.round;
        let groups = invitation.groups.clone();
        let steps = StudentStep::all_for(invitation.settings.way);
        let finished = self.report(round).filter(|_| self.rounds[round].step == StudentStep::Done);
        let answers = &mut self.rounds[round];
        match event {
            StudentEvent::Sit(id) if id.group < groups.len() && id.seat < MAX_SEATS => {
                // Ticks are positions on a sheet, so they do not carry over to another. Votes do.
                let sheet = |id: SeatId| groups.get(id.group).map(|group| (group.setup, id.seat % group.setup.hands));
                let earlier = self.seat.replace(id);
                if earlier.and_then(sheet) != sheet(id) {
                    answers.step = StudentStep::Read;
                    answers.report.mentioned = None;
                }
                // The decision was the old group's.
                if earlier.is_some_and(|earlier| earlier.group != id.group) {
                    answers.report.choices.decision = None;
                    answers.step = answers.step.min(StudentStep::Discuss);
                }
            }
            StudentEvent::Sit(..) => {}
            StudentEvent::Choose(option) => {
                if let Some(ballot) = answers.step.question() {
                    answers.report.choices.set(ballot, option);
                }
            }
            StudentEvent::Tick(position, is_on) => {
                let ticked = answers.report.mentioned.get_or_insert_default();
                ticked.retain(|&other| other != position);
                if is_on {
                    ticked.push(position);
                }
                ticked.sort_unstable();
            }
            StudentEvent::Next => {
                answers.go_on();
                answers.step = steps.into_iter().find(|&step| step >= answers.step).unwrap_or(answers.step);
            }
            StudentEvent::Back => {
                let previous = answers.step.previous().unwrap_or(answers.step);
                answers.step = steps.into_iter().rfind(|&step| step <= previous).unwrap_or(previous);
            }
            StudentEvent::CatchUp => self.unfinished = None,
            StudentEvent::Hear(message, now) => return self.follow(&message, now),
        }
        self.rounds[round].seat = self.seat;
        let is_reopened = |finished: &StudentReport| {
            self.rounds[round].step != StudentStep::Done || self.report(round).as_ref() != Some(finished)
        };
        if let Some(finished) = finished.filter(is_reopened) {
            self.rounds[round].report.amends = Some(finished.next_amendment());
        }
        self.unfinished.take_if(|_| self.rounds[round].step == StudentStep::Done);
        self.revision += 1;
    }

    /// When the class moves on, so does a phone that has answered. One that has not stays until it has.
    /// When the class moves back, so does a phone that has not answered since.
    fn follow(&mut self, message: &LiveMessage, now: f64) {
        let Some(teacher_state) = TeacherState::read(&message.body) else { return };
        let clock = teacher_state.clock;
        let earlier = self.teacher_state.as_ref().map(|earlier| earlier.clock);
        let has_moved = earlier.is_none_or(|earlier| earlier.round != clock.round || earlier.moment != clock.moment);
        self.stay_if_unfinished(clock.round);
        let answers = &mut self.rounds[clock.round];
        let has_gone_back =
            earlier.is_some_and(|earlier| earlier.round == clock.round && earlier.moment > clock.moment);
        // The Join screen is also shown again for a latecomer.
        if has_gone_back && clock.moment != Moment::Join {
            answers.go_back_to(StudentStep::at(clock.moment));
        }
        while has_moved && answers.step < StudentStep::at(clock.moment) && answers.can_go_on() {
            answers.go_on();
        }
        self.lead = message.sent.map_or(self.lead, |sent| now - sent);
        self.teacher_state = Some(teacher_state);
    }

    fn stay_if_unfinished(&mut self, class_round: usize) {
        let Some(earlier) = self.teacher_state.as_ref().filter(|earlier| earlier.clock.round != class_round) else {
            return;
        };
        let answers = &self.rounds[earlier.clock.round];
        let is_midway = answers.report.choices.first_vote.is_some() && answers.step != StudentStep::Done;
        self.unfinished = (is_midway && earlier.clock.round < class_round).then(|| earlier.clone());
    }
}
