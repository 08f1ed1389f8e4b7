//! Dragging a card. A finger drags only by the grip or after a hold, so that a swipe scrolls the page.

use engine::{Choice, Drag, Place};
use leptos::{ev, prelude::*};
use web_sys::{Event, PointerEvent};

use super::moves::{Moves, enclosing_place};
use crate::{
    browser::{address, clock, focus, page},
    shared::Job,
};

/// A press that moves less than this is a tap.
const SLOP_PIXELS: i32 = 6;
const HOLD_MILLISECONDS: f64 = 350.0;
/// The page scrolls while a card is this near its top or bottom.
const EDGE_PIXELS: i32 = 90;
/// It stops with this much room under the last region.
const FOOT_PIXELS: i32 = 8;
/// The click that follows a drop comes at once, and is no tap.
const AFTER_DROP_MILLISECONDS: f64 = 50.0;

type Point = (i32, i32);

/// A press on a card's own controls moves no card.
pub fn is_on_control(event: &Event) -> bool {
    page::closest(event, ".card-tools, .card-editor, .label-question").is_some()
}

#[derive(Clone, Copy)]
struct Press {
    card: Lifted,
    pointer: i32,
    start: Point,
    at: Point,
    needs_hold: bool,
}

/// A card, and its place on the screen when it was pressed.
#[derive(Clone, Copy, PartialEq)]
pub struct Lifted {
    pub fact: usize,
    pub from: Place,
    corner: Point,
    width: i32,
}

#[derive(Clone, Copy)]
pub struct Carry {
    pub lifted: RwSignal<Option<Lifted>>,
    pub over: RwSignal<Option<Place>>,
    offset: RwSignal<Point>,
    press: StoredValue<Option<Press>>,
    dropped_at: StoredValue<f64>,
    /// Waits out the hold, and then scrolls at the edges.
    job: Job,
    moves: Moves,
}

impl Carry {
    pub fn new(moves: Moves) -> Self {
        let carry = Self {
            lifted: RwSignal::new(None),
            over: RwSignal::new(None),
            offset: RwSignal::new((0, 0)),
            press: StoredValue::new(None),
            dropped_at: StoredValue::new(f64::MIN),
            job: Job::new(),
            moves,
        };
        let listeners = [
            window_event_listener(ev::pointermove, move |event| carry.follow(&event)),
            window_event_listener(ev::pointerup, move |event| carry.let_go(&event)),
            window_event_listener(ev::pointercancel, move |event| _ = carry.press_of(&event).map(|_| carry.release())),
            window_event_listener(ev::keydown, move |event| _ = (event.key() == "Escape").then(|| carry.release())),
        ];
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
        carry
    }

    pub fn press(self, fact: usize, from: Place, event: &PointerEvent) {
        let is_plain = event.button() == 0 && event.is_primary() && !is_on_control(event);
        let Some(bounds) =
            page::closest(event, ".card").filter(|_| is_plain).map(|card| card.get_bounding_client_rect())
        else {
            return;
        };
        self.release();
        let card =
            Lifted { fact, from, corner: (bounds.left() as i32, bounds.top() as i32), width: bounds.width() as i32 };
        let needs_hold = event.pointer_type() != "mouse" && page::closest(event, ".grip").is_none();
        let at = (event.client_x(), event.client_y());
        self.press.set_value(Some(Press { card, pointer: event.pointer_id(), start: at, at, needs_hold }));
        if needs_hold {
            self.job.start(async move |_| {
                clock::sleep(HOLD_MILLISECONDS).await;
                self.lift(card);
                self.scroll_at_edges().await;
            });
        }
    }

    pub fn has_just_dropped(self) -> bool {
        clock::now() - self.dropped_at.get_value() < AFTER_DROP_MILLISECONDS
    }

    pub fn hold_page_still(self, event: &Event) {
        if self.lifted.read_untracked().is_some() && event.cancelable() {
            event.prevent_default();
        }
    }

    /// Another finger has no say in a drag.
    fn press_of(self, event: &PointerEvent) -> Option<Press> {
        self.press.get_value().filter(|press| press.pointer == event.pointer_id())
    }

    fn follow(self, event: &PointerEvent) {
        let Some(press) = self.press_of(event) else { return };
        let press = Press { at: (event.client_x(), event.client_y()), ..press };
        self.press.set_value(Some(press));
        match self.lifted.get_untracked() {
            None if !press.has_moved() => return,
            None if press.needs_hold => return self.release(),
            None => {
                self.lift(press.card);
                self.job.start(async move |_| self.scroll_at_edges().await);
            }
            Some(_) => {}
        }
        self.point_at(press);
        self.offset.set((press.at.0 - press.start.0, press.at.1 - press.start.1));
    }

    fn let_go(self, event: &PointerEvent) {
        let Some(press) = self.press_of(event) else { return };
        let lifted = self.lifted.get_untracked();
        let to = self.over.get_untracked();
        self.release();
        // A finger that rested and never moved was a slow tap.
        if let Some(Lifted { fact, from, .. }) = lifted.filter(|_| press.has_moved()) {
            self.dropped_at.set_value(clock::now());
            address::deferring(&|| self.moves.make(Drag { fact, from, to: to.unwrap_or(from) }));
        }
    }

    /// The press gave the card the focus, which a pointer has no use for at the other end.
    fn lift(self, card: Lifted) {
        focus::give_up();
        self.lifted.set(Some(card));
    }

    fn release(self) {
        if self.press.write_value().take().is_some() {
            self.job.cancel();
            self.lifted.set(None);
            self.over.set(None);
            self.offset.set((0, 0));
        }
    }

    fn point_at(self, press: Press) {
        let under = page::document().element_from_point(press.at.0 as f32, press.at.1 as f32);
        let over = under.as_ref().and_then(enclosing_place).filter(|&place| self.moves.may_go(place));
        if over != self.over.get_untracked() {
            self.over.set(over);
        }
    }

    /// Only towards the edge that the card was carried to, and only while more of the board lies that way.
    async fn scroll_at_edges(self) {
        while let (Some(press), Some(root)) = (self.press.get_value(), page::document().document_element()) {
            let bounds = |selector: &str| page::find(selector).map(|region| region.get_bounding_client_rect());
            let last = bounds(".region.nobody").or_else(|| bounds(".agent-row"));
            let (Some(first), Some(last)) = (bounds(".region.everyone"), last) else { return };
            let y = press.at.1;
            let height = root.client_height();
            let up = (EDGE_PIXELS - y).min(EDGE_PIXELS - first.top() as i32);
            let down = (y + EDGE_PIXELS - height).min(last.bottom() as i32 + FOOT_PIXELS - height);
            let step = match y - press.start.1 {
                carried if carried < -SLOP_PIXELS => -up.max(0),
                carried if carried > SLOP_PIXELS => down.max(0),
                _ => 0,
            };
            if step != 0 {
                root.set_scroll_top(root.scroll_top() + step / 8 + step.signum());
                self.point_at(press);
            }
            clock::sleep(16.0).await;
        }
    }
}

impl Press {
    fn has_moved(&self) -> bool {
        (self.at.0 - self.start.0).abs().max((self.at.1 - self.start.1).abs()) >= SLOP_PIXELS
    }
}

/// The copy of a lifted card that follows the pointer. On a drop, the card glides on from here.
#[component]
pub fn Ghost() -> impl IntoView {
    let carry = expect_context::<Carry>();
    let open_board = carry.moves.open_board;
    let translation = move || carry.offset.with(|(x, y)| format!("{x}px {y}px"));
    move || {
        let Lifted { fact, corner, width, .. } = carry.lifted.get()?;
        let case = open_board.case.get_untracked();
        Some(view! {
            <div
                class=["card ghost ", case.roles.get(fact)?.id()].concat()
                aria-hidden="true"
                data-glide=format!("card-{}", open_board.fact_ids.read_untracked().get(fact)?)
                style:left=format!("{}px", corner.0)
                style:top=format!("{}px", corner.1)
                style:width=format!("{width}px")
                style:translate=translation
            >
                {case.template.facts[fact].text.clone()}
            </div>
        })
    }
}
