//! Moving a fact by keyboard.

use engine::{AGENTS, Drag, Place};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::moves::{Moves, code, enclosing_place, place_of, selector};
use crate::browser::page;

pub fn on_key(moves: Moves, event: &KeyboardEvent) {
    let is_in_field = page::closest(event, "input, textarea, select, dialog").is_some();
    if event.ctrl_key() || event.meta_key() || event.alt_key() || is_in_field {
        return;
    }
    let here = page::closest(event, "*").as_ref().and_then(enclosing_place);
    let card = page::closest(event, "[data-fact]");
    let focused = card.and_then(|card| card.get_attribute("data-fact")?.parse::<usize>().ok()?.checked_sub(1));
    let picked = moves.open_board.picked.get();
    let Some((fact, from)) = picked.or(focused.zip(here)) else { return };
    // On a Russian layout, the key in E's position stands for it.
    let key = if event.code() == "KeyE" && !event.key().is_ascii() {
        "e".to_owned()
    } else {
        event.key().to_ascii_lowercase()
    };
    match (key.as_str(), place_of(&key)) {
        (_, Some(to)) => moves.make_and_follow(Drag { fact, from, to }),
        ("escape", _) if picked.is_some() => {
            moves.pick_or_put_back(fact, from);
            page::focus_soon(selector(fact, from, ".fact"));
        }
        ("arrowright" | "arrowdown" | "arrowleft" | "arrowup", _) if picked.is_some() => {
            let mut places =
                [vec![Place::Everyone], (0..*AGENTS.end()).map(Place::Agent).collect(), vec![Place::Nobody]].concat();
            if key == "arrowleft" || key == "arrowup" {
                places.reverse();
            }
            let onwards = places.iter().cycle().skip_while(|&&place| place != here.unwrap_or(from)).skip(1);
            let next = onwards.take(places.len()).find(|&&place| place != from && moves.may_go(place));
            next.inspect(|&&next| page::focus_soon(format!("[data-place=\"{}\"] .place", code(next))));
        }
        _ => return,
    }
    event.prevent_default();
}
