//! A student's way through a class, on their own phone. It changes only by a [`StudentEvent`].

use engine::{Choice, choices};
use serde_json::Value;

use super::{invitation::Invitation, inviting::TeacherState};
use crate::{
    classes::{
        class::ClassEvent,
        clock::Moment,
        groups::{MAX_ROUNDS, MAX_SEATS},
        live::{LiveMessage, Received},
        results::{DECISION, FIRST_VOTE, SECOND_VOTE, StudentReport, read_report, write_report},
    },
    shared::files::{VERSION, check_version, json},
};

choices! {
    #[derive(Default, PartialOrd, Ord)]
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
    /// A group and a seat, which carry over to the next round.
    pub seat: Option<(usize, usize)>,
    pub rounds: [Answers; MAX_ROUNDS],
    pub revision: u32,
    /// The teacher's latest, so that a reload without a network still has the exercise.
    pub teacher_state: Option<TeacherState>,
    /// How far this phone's clock is ahead of the teacher's, in milliseconds.
    pub lead: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    pub step: StudentStep,
    pub report: StudentReport,
    /// Where they were given, so that a move in the next round leaves them there.
    pub seat: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub enum StudentEvent {
    Sit(usize, usize),
    /// Answers the present step's question.
    Choose(usize),
    Tick(usize, bool),
    Next,
    Back,
    /// With this phone's time.
    Hear(LiveMessage, f64),
}

impl StudentStep {
    /// The one of a report's choices that it asks for.
    pub fn question(self) -> Option<usize> {
        [FIRST_VOTE, DECISION, SECOND_VOTE].get(self as usize).copied()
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
        self.report.choices[self.step.question()?]
    }

    pub fn can_go_on(&self) -> bool {
        self.step == StudentStep::Tick || self.choice().is_some()
    }

    fn go_on(&mut self) {
        if self.step == StudentStep::Tick {
            self.report.mentioned.get_or_insert_default();
        }
        self.step = StudentStep::ALL[self.step as usize + usize::from(self.can_go_on())];
    }
}

impl StudentState {
    /// A sheet's own link has a place of its own, so that two students can share a phone.
    pub fn key(link: &Invitation) -> String {
        let seat = link.seat.map(|(group, seat)| format!("/{group}/{seat}")).unwrap_or_default();
        format!("place/{:08x}{seat}", link.class)
    }

    pub fn new(link: &Invitation, phone: u64) -> Self {
        Self { phone, seat: link.seat, ..Self::default() }
    }

    /// What the student has been given: the teacher's latest word in a live class, and otherwise the link.
    pub fn invitation<'a>(&'a self, link: &'a Invitation) -> &'a Invitation {
        let cued = self.teacher_state.as_ref().map(|teacher_state| &teacher_state.invitation);
        cued.filter(|cued| link.channel.is_some() && cued.round >= link.round).unwrap_or(link)
    }

    /// Whether the next step is one that the room has not reached.
    pub fn is_ahead(&self, round: usize) -> bool {
        let step = self.rounds[round].step;
        let teacher_state = self.teacher_state.as_ref().filter(|teacher_state| teacher_state.clock.round == round);
        step < StudentStep::Vote
            && teacher_state.is_some_and(|teacher_state| StudentStep::at(teacher_state.clock.moment) <= step)
    }

    pub fn report(&self, round: usize) -> Option<StudentReport> {
        let (group, seat) = self.rounds[round].seat.or(self.seat)?;
        Some(StudentReport { round, group, seat, ..self.rounds[round].report.clone() })
    }

    pub fn apply(&mut self, event: StudentEvent, link: &Invitation) {
        let invitation = self.invitation(link);
        let round = invitation.round;
        let groups = invitation.groups.clone();
        let finished = self.report(round).filter(|_| self.rounds[round].step == StudentStep::Done);
        let answers = &mut self.rounds[round];
        match event {
            StudentEvent::Sit(group, seat) if group < groups.len() && seat < MAX_SEATS => {
                // Ticks are places on a sheet, so they do not carry over to another. Votes do.
                let sheet =
                    |(group, seat): (usize, usize)| groups.get(group).map(|(_, table)| (*table, seat % table.hands));
                if self.seat.replace((group, seat)).and_then(sheet) != sheet((group, seat)) {
                    answers.step = StudentStep::Read;
                    answers.report.mentioned = None;
                }
            }
            StudentEvent::Sit(..) => {}
            StudentEvent::Choose(option) => {
                answers.step.question().into_iter().for_each(|question| answers.report.choices[question] = Some(option))
            }
            StudentEvent::Tick(place, is_on) => {
                let ticked = answers.report.mentioned.get_or_insert_default();
                ticked.retain(|&other| other != place);
                ticked.extend(is_on.then_some(place));
                ticked.sort_unstable();
            }
            StudentEvent::Next => answers.go_on(),
            StudentEvent::Back => answers.step = answers.step.previous().unwrap_or(answers.step),
            StudentEvent::Hear(message, now) => return self.follow(&message, now),
        }
        self.rounds[round].seat = self.seat;
        let is_reopened = |finished: &StudentReport| {
            self.rounds[round].step != StudentStep::Done || self.report(round).as_ref() != Some(finished)
        };
        if let Some(finished) = finished.filter(is_reopened) {
            self.rounds[round].report.amends = Some(finished.next_amendment());
        }
        self.revision += 1;
    }

    /// When the room moves on, so does a phone that has answered. One that has not stays until it has.
    fn follow(&mut self, message: &LiveMessage, now: f64) {
        let Some(teacher_state) = TeacherState::read(&message.body)
            .filter(|teacher_state| teacher_state.clock.round == teacher_state.invitation.round)
        else {
            return;
        };
        let position = |teacher_state: &TeacherState| (teacher_state.clock.round, teacher_state.clock.moment);
        let answers = &mut self.rounds[teacher_state.clock.round];
        let has_moved = self.teacher_state.as_ref().map(position) != Some(position(&teacher_state));
        while has_moved && answers.step < StudentStep::at(teacher_state.clock.moment) && answers.can_go_on() {
            answers.go_on();
        }
        self.lead = message.sent.map_or(self.lead, |sent| now - sent);
        self.teacher_state = Some(teacher_state);
    }

    /// The phone's standing message: its reports of every round so far.
    pub fn message(&self, link: &Invitation) -> Option<Value> {
        let present = self.invitation(link).round;
        let has_part = |&round: &usize| round == present || self.rounds[round] != Answers::default();
        let reports: Option<Value> =
            (0..MAX_ROUNDS).filter(has_part).map(|round| Some(write_report(&self.report(round)?))).collect();
        Some(json::object(vec![("revision", self.revision.into()), ("reports", reports?)]))
    }

    pub fn write(&self) -> String {
        let answers = |answers: &Answers| {
            json::object(vec![
                ("step", answers.step.id().into()),
                ("report", write_report(&answers.report)),
                ("seat", write_seat(answers.seat)),
            ])
        };
        let record = json::object(vec![
            ("version", VERSION.into()),
            ("phone", format!("{:016x}", self.phone).into()),
            ("seat", write_seat(self.seat)),
            ("rounds", self.rounds.iter().map(answers).collect()),
            ("revision", self.revision.into()),
            ("cue", self.teacher_state.as_ref().and_then(TeacherState::write).into()),
            ("lead", self.lead.into()),
        ]);
        record.to_string()
    }

    pub fn read(text: &str) -> Option<Self> {
        let record = json::parse(text).ok().filter(|record| check_version(&record["version"]).is_ok())?;
        let answers = |round: usize| {
            let own = &record["rounds"][round];
            Some(Answers {
                step: json::choice(&own["step"])?,
                report: read_report(&own["report"])?,
                seat: read_seat(&own["seat"]),
            })
        };
        Some(Self {
            phone: u64::from_str_radix(record["phone"].as_str()?, 16).ok()?,
            seat: read_seat(&record["seat"]),
            rounds: [answers(0)?, answers(1)?],
            revision: json::count(&record["revision"])?,
            teacher_state: TeacherState::read(&record["cue"]),
            lead: record["lead"].as_f64()?,
        })
    }
}

fn write_seat(seat: Option<(usize, usize)>) -> Value {
    seat.map(|(group, seat)| vec![group, seat]).into()
}

fn read_seat(value: &Value) -> Option<(usize, usize)> {
    json::index(&value[0]).zip(json::index(&value[1]))
}

impl ClassEvent {
    /// The reports in what the teacher's side has heard.
    pub fn from_phones(heard: &[Received]) -> Self {
        let mut reports = Vec::new();
        for heard in heard {
            let Received::Message(LiveMessage { sender, body, .. }) = heard else { continue };
            let revision = Some(json::count(&body["revision"]).unwrap_or(0));
            let own = json::items(&body["reports"]).iter().take(MAX_ROUNDS).filter_map(read_report);
            reports.extend(own.map(|report| (sender.clone(), report, revision)));
        }
        ClassEvent::Receive(reports)
    }
}
