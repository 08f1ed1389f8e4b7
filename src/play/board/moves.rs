//! What mouse, touch, taps and keys all come to: a card is picked, placed, or given to one more agent.

use app::{
    shared::{links::fragment::PagePart, text},
    t,
};
use engine::{Action, Drag, Place};
use leptos::prelude::*;
use web_sys::Element;

use crate::{browser::page, play::open_board::OpenBoard, shared::Notices};

#[derive(Clone, Copy)]
pub struct Moves {
    pub open_board: OpenBoard,
    notices: Notices,
}

/// A place as `data-place` spells it, which is also its key on the keyboard.
pub fn code(place: Place) -> String {
    match place {
        Place::Everyone => "e".to_owned(),
        Place::Agent(agent) => (agent + 1).to_string(),
        Place::Nobody => "0".to_owned(),
    }
}

pub fn place_of(code: &str) -> Option<Place> {
    match code {
        "e" => Some(Place::Everyone),
        _ => Some(code.parse::<usize>().ok()?.checked_sub(1).map_or(Place::Nobody, Place::Agent)),
    }
}

pub fn enclosing_place(element: &Element) -> Option<Place> {
    place_of(&element.closest("[data-place]").ok()??.get_attribute("data-place")?)
}

pub fn selector(fact: usize, place: Place, inside: &str) -> String {
    format!("[data-place=\"{}\"] [data-fact=\"{}\"] {inside}", code(place), fact + 1)
}

impl Moves {
    pub fn new() -> Self {
        Self { open_board: expect_context(), notices: expect_context() }
    }

    /// Without the holder toggles there is no taking a fact away, which keeps puzzles about ownership alone.
    pub fn may_go(self, place: Place) -> bool {
        match place {
            Place::Everyone => true,
            Place::Agent(agent) => agent < self.open_board.template().agents,
            Place::Nobody => self.open_board.shows(PagePart::Holders),
        }
    }

    pub fn make(self, drag: Drag) {
        if drag.from != drag.to && self.may_go(drag.to) {
            self.open_board.act(Action::Drag(vec![drag]));
            self.announce(drag.fact);
        }
    }

    pub fn make_and_follow(self, drag: Drag) {
        self.open_board.picked.set(None);
        self.make(drag);
        self.focus(drag.fact, drag.to, ".fact");
    }

    pub fn toggle_holder(self, fact: usize, place: Place, agent: usize) {
        let was_picked = self.open_board.picked.get().is_some_and(|(picked, _)| picked == fact);
        self.open_board.act(Action::ToggleHolder { fact, agent });
        if was_picked {
            self.open_board.picked.set(self.nearest(fact, place).map(|place| (fact, place)));
        }
        self.announce(fact);
        // A card shows its toggles only once it has the focus.
        self.focus(fact, place, ".fact");
        self.focus(fact, place, &format!("[data-agent=\"{}\"]", agent + 1));
    }

    pub fn pick_or_put_back(self, fact: usize, place: Place) {
        let is_lifted = self.open_board.picked.get() != Some((fact, place));
        self.open_board.picked.set(is_lifted.then_some((fact, place)));
        self.notices.announce(if is_lifted { t!("board.picked") } else { t!("board.put-back") });
    }

    fn places(self, fact: usize) -> Vec<Place> {
        let board_result = self.open_board.board_result.get();
        board_result
            .holders
            .get(fact)
            .map(|holders| holders.places(board_result.case.template.agents))
            .unwrap_or_default()
    }

    fn announce(self, fact: usize) {
        let names: Vec<String> = self.places(fact).into_iter().map(|place| self.open_board.name_of(place)).collect();
        if let Some(moved) = self.open_board.template().facts.get(fact) {
            self.notices.announce(t!("board.moved", fact = moved.text, places = text::list(&names)));
        }
    }

    /// The preferred place if the fact shows there, and otherwise the first where it does.
    fn nearest(self, fact: usize, preferred: Place) -> Option<Place> {
        let places = self.places(fact);
        places.iter().find(|&&place| place == preferred).or(places.first()).copied()
    }

    fn focus(self, fact: usize, preferred: Place, control: &str) {
        if let Some(place) = self.nearest(fact, preferred) {
            page::focus_soon(selector(fact, place, control));
        }
    }
}
