//! Mouse, touch, taps and keys, all turned into the same drag.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::place_name;
use crate::{
    browser::{address, clock, page},
    engine::{
        layout::{Drag, Place},
        scenario::Action,
    },
    formats::fragment::Part,
    text,
    ui::{prelude::*, state::stage::Stage},
};

/// A press that moves less than this is a tap.
const SLOP_PIXELS: i32 = 6;
/// A finger that rests this long lifts the card. Before that, it may scroll the page.
const HOLD_MILLISECONDS: f64 = 220.0;
const SCROLL_EDGE_PIXELS: i32 = 70;

struct Press {
    stage: &'static Stage,
    fact: usize,
    from: Place,
    card: Element,
    pointer: i32,
    start: (i32, i32),
    at: (i32, i32),
    /// The copy that follows the pointer, once the card is lifted.
    ghost: Option<HtmlElement>,
}

thread_local! {
    static PRESS: RefCell<Option<Press>> = const { RefCell::new(None) };
    /// The click that follows a drop is not a tap.
    static DROPPED_AT: Cell<f64> = const { Cell::new(f64::MIN) };
}

pub fn code(place: Place) -> String {
    match place {
        Place::Everyone => "e".to_owned(),
        Place::Agent(agent) => (agent + 1).to_string(),
        Place::Nobody => "0".to_owned(),
    }
}

fn place_of(code: &str) -> Option<Place> {
    match code {
        "e" => Some(Place::Everyone),
        _ => Some(code.parse::<usize>().ok()?.checked_sub(1).map_or(Place::Nobody, Place::Agent)),
    }
}

pub fn selector(fact: usize, place: Place, inside: &str) -> String {
    format!("[data-place=\"{}\"] [data-fact=\"{}\"] {inside}", code(place), fact + 1)
}

/// Without the holder toggles there is no taking a fact away, which keeps puzzles about ownership alone.
pub fn may_go(stage: &Stage, place: Place) -> bool {
    match place {
        Place::Everyone => true,
        Place::Agent(agent) => agent < stage.template().agents,
        Place::Nobody => stage.shows(Part::Holders),
    }
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Says where the fact is now, and gives one of its copies the focus.
fn report(stage: &Stage, fact: usize, preferred: Place, control: Option<&str>) {
    let now = stage.now.get_untracked();
    let Some(holders) = now.holders.get(fact) else { return };
    let places = holders.places(now.case.template.agents);
    let names: Vec<String> = places.iter().copied().map(place_name).collect();
    app().notices.announce(t!("board.moved", fact = now.case.template.facts[fact].text, places = text::list(&names)));
    if let Some(control) = control {
        page::focus_soon(selector(fact, if places.contains(&preferred) { preferred } else { places[0] }, control));
    }
}

fn drop_at(stage: &Stage, drag: Drag, focus: Option<&str>) {
    stage.picked.set(None);
    if drag.from != drag.to && may_go(stage, drag.to) {
        stage.act(Action::Drag(vec![drag]));
        report(stage, drag.fact, drag.to, focus);
    }
}

pub fn toggle_holder(stage: &Stage, fact: usize, place: Place, agent: usize, event: &MouseEvent) {
    event.stop_propagation();
    stage.act(Action::ToggleHolder { fact, agent });
    report(stage, fact, place, Some(&format!("[data-agent=\"{}\"]", agent + 1)));
}

pub fn tap_card(stage: &Stage, fact: usize, place: Place, event: &MouseEvent) {
    let picked = stage.picked.get_untracked();
    // With a card from elsewhere in hand, a tap on this one means its region.
    if picked.is_some_and(|(_, from)| from != place) || clock::now() - DROPPED_AT.get() < 50.0 {
        return;
    }
    event.stop_propagation();
    let is_lifted = picked != Some((fact, place));
    stage.picked.set(is_lifted.then_some((fact, place)));
    app().notices.announce(if is_lifted { t!("board.picked") } else { t!("board.put-back") });
}

pub fn tap_region(stage: &Stage, to: Place) {
    if let Some((fact, from)) = stage.picked.get_untracked() {
        drop_at(stage, Drag { fact, from, to }, Some(".fact"));
    }
}

pub fn key(stage: &Stage, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() || closest(event, ".card-editor").is_some() {
        return;
    }
    let here = closest(event, "[data-place]").and_then(|region| place_of(&region.get_attribute("data-place")?));
    let focused = closest(event, "[data-fact]")
        .and_then(|card| card.get_attribute("data-fact")?.parse::<usize>().ok()?.checked_sub(1));
    let picked = stage.picked.get_untracked();
    let Some((fact, from)) = picked.or(focused.zip(here)) else { return };
    let key = if event.code() == "KeyE" && !event.key().is_ascii() {
        "e".to_owned()
    } else {
        event.key().to_ascii_lowercase()
    };
    match (key.as_str(), place_of(&key)) {
        (_, Some(to)) => drop_at(stage, Drag { fact, from, to }, Some(".fact")),
        ("escape", _) if picked.is_some() => {
            stage.picked.set(None);
            page::focus_soon(selector(fact, from, ".fact"));
        }
        ("arrowright" | "arrowdown" | "arrowleft" | "arrowup", _) if picked.is_some() => {
            let mut places = [vec![Place::Everyone], (0..8).map(Place::Agent).collect(), vec![Place::Nobody]].concat();
            if key == "arrowleft" || key == "arrowup" {
                places.reverse();
            }
            let mut onwards =
                places.iter().cycle().skip_while(|&&place| place != here.unwrap_or(from)).skip(1).take(places.len());
            let next = onwards.find(|&&place| place != from && may_go(stage, place));
            next.inspect(|&&next| page::focus_soon(format!("[data-place=\"{}\"] .place", code(next))));
        }
        _ => return,
    }
    event.prevent_default();
}

pub fn press(stage: &'static Stage, fact: usize, from: Place, event: &PointerEvent) {
    let is_control = closest(event, ".holders, .card-editor").is_some();
    let Some(card) = closest(event, ".card").filter(|_| event.button() == 0 && event.is_primary() && !is_control)
    else {
        return;
    };
    release();
    let (at, pointer) = ((event.client_x(), event.client_y()), event.pointer_id());
    PRESS.set(Some(Press { stage, fact, from, card, pointer, start: at, at, ghost: None }));
    if event.pointer_type() == "touch" {
        clock::after(HOLD_MILLISECONDS, move || with_press(pointer, &Press::lift));
    }
}

pub fn listen() {
    page::listen("pointermove", |event| {
        let event: PointerEvent = event.unchecked_into();
        with_press(event.pointer_id(), &|press| press.move_to((event.client_x(), event.client_y())));
    });
    page::listen("pointerup", |_| {
        let to = page::find("[data-over]").and_then(|region| place_of(&region.get_attribute("data-place")?));
        let Some(press) = release().filter(|press| press.ghost.is_some()) else { return };
        // A finger that rested and never moved was a slow tap.
        if press.has_moved() {
            DROPPED_AT.set(clock::now());
            let drag = Drag { fact: press.fact, from: press.from, to: to.unwrap_or(press.from) };
            address::deferring(&|| drop_at(press.stage, drag, None));
        }
    });
    page::listen("pointercancel", |_| drop(release()));
    page::listen("keydown", |event| {
        _ = event.dyn_ref::<KeyboardEvent>().filter(|event| event.key() == "Escape").map(|_| release())
    });
    for name in ["touchmove", "contextmenu"] {
        page::listen(name, |event| {
            if PRESS.with_borrow(|press| press.as_ref().is_some_and(|press| press.ghost.is_some()))
                && event.cancelable()
            {
                event.prevent_default();
            }
        });
    }
}

fn with_press(pointer: i32, change: &dyn Fn(&mut Press)) {
    PRESS.with_borrow_mut(|press| press.as_mut().filter(|press| press.pointer == pointer).map(change));
}

fn release() -> Option<Press> {
    let press = PRESS.take()?;
    press.ghost.as_ref().inspect(|ghost| ghost.remove());
    _ = press.card.remove_attribute("data-lifted");
    highlight(None);
    Some(press)
}

fn highlight(region: Option<Element>) {
    let before = page::find("[data-over]");
    if before != region {
        _ = before.map(|region| region.remove_attribute("data-over"));
        _ = region.map(|region| region.set_attribute("data-over", ""));
    }
}

impl Press {
    fn has_moved(&self) -> bool {
        (self.at.0 - self.start.0).abs().max((self.at.1 - self.start.1).abs()) >= SLOP_PIXELS
    }

    fn region(&self) -> Option<Element> {
        page::document().element_from_point(self.at.0 as f32, self.at.1 as f32)?.closest("[data-place]").ok()?
    }

    fn lift(&mut self) {
        let (None, Ok(copy), Some(body)) = (&self.ghost, self.card.clone_node_with_deep(true), page::document().body())
        else {
            return;
        };
        let (ghost, bounds) = (copy.unchecked_into::<HtmlElement>(), self.card.get_bounding_client_rect());
        for (side, pixels) in [("left", bounds.left()), ("top", bounds.top()), ("width", bounds.width())] {
            _ = ghost.style().set_property(side, &format!("{}px", pixels as i32));
        }
        _ = (ghost.class_list().add_1("ghost"), ghost.set_attribute("aria-hidden", "true"), body.append_child(&ghost));
        _ = self.card.set_attribute("data-lifted", "");
        self.ghost = Some(ghost);
        spawn(scroll_at_edges());
    }

    fn move_to(&mut self, at: (i32, i32)) {
        self.at = at;
        if self.has_moved() {
            self.lift();
        }
        if let Some(ghost) = &self.ghost {
            _ = ghost
                .style()
                .set_property("translate", &format!("{}px {}px", at.0 - self.start.0, at.1 - self.start.1));
            highlight(self.region());
        }
    }
}

/// Scrolls while a card is held near the top or the bottom, and has been carried towards it.
async fn scroll_at_edges() {
    let heights = || {
        PRESS.with_borrow(|press| {
            press.as_ref().filter(|press| press.ghost.is_some()).map(|press| (press.start.1, press.at.1))
        })
    };
    while let (Some((start, y)), Some(root)) = (heights(), page::document().document_element()) {
        let (above, below) = (SCROLL_EDGE_PIXELS - y, y + 2 * SCROLL_EDGE_PIXELS - root.client_height());
        let step = if above > 0 && y < start {
            -above
        } else if below > 0 && y > start {
            below
        } else {
            0
        };
        root.set_scroll_top(root.scroll_top() + step / 8);
        if step != 0 {
            highlight(PRESS.with_borrow(|press| press.as_ref()?.region()));
        }
        clock::sleep(16.0).await;
    }
}
