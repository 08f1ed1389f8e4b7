//! The teacher's side of a live class.

use hidden_profile_core::app::classes::{
    ClassEvent, broker,
    line::{Fault, Heard, Side},
};
use leptos::prelude::*;

use super::{
    radio::{self, Reception},
    room::Room,
};
use crate::{
    browser::{address, fetch, random},
    formats::{invitation::Channel, json},
    t,
    ui::{
        components::{Button, TextField},
        state::job::Job,
    },
};

/// The publisher's broker, or the one that `scripts/serve --class` has started, with the address that phones can reach.
const ROOM_FILE: &str = "room.json";

#[derive(Clone, Copy)]
pub struct Broadcast {
    reception: Memo<Reception>,
    unreadable: RwSignal<usize>,
    built_in: RwSignal<Option<String>>,
}

impl Broadcast {
    pub fn start(room: Room) -> Self {
        let (unreadable, built_in) = (RwSignal::new(0), RwSignal::new(None));
        Job::new().start(async move |_| {
            let file = json::parse(&fetch::own_file(ROOM_FILE).await.unwrap_or_default()).unwrap_or_default();
            built_in.set(file["broker"].as_str().map(str::to_owned));
            file["address"].as_str().inspect(|address| room.site.set((*address).to_owned()));
        });
        let channel = Memo::new(move |_| room.header.read().live_channel(room.opened).cloned());
        let cue = Memo::new(move |_| {
            channel.read().is_some().then(|| room.header.get().cue(room.clock.get()).write()).flatten()
        });
        let hear = move |heard: Vec<Heard>| {
            *unreadable.write() += heard.iter().filter(|&heard| *heard == Heard::Unreadable).count();
            room.send(ClassEvent::from_phones(&heard));
        };
        Self { reception: radio::tune(channel, Side::Teacher, cue, Callback::new(hear)), unreadable, built_in }
    }

    pub fn is_on(self) -> bool {
        self.reception.get() != Reception::Off
    }
}

/// It is empty unless the class is live.
#[component]
pub fn LiveStatus() -> impl IntoView {
    let Broadcast { reception, unreadable, .. } = expect_context();
    let text = move || {
        let state = match reception.get() {
            Reception::Off => return String::new(),
            Reception::Calling => t!("broker.calling"),
            Reception::Sending | Reception::Clear => t!("broker.connected"),
            Reception::Lost(Fault::Broken) => t!("broker.lost"),
            Reception::Lost(Fault::Refused) => t!("broker.refused"),
        };
        match unreadable.get() {
            0 => state,
            count => [state, t!("broker.unreadable", count = count)].join(" "),
        }
    };
    let kind = move || match reception.get() {
        Reception::Lost(_) => "reception bad",
        other if other.is_connected() => "reception good",
        _ => "reception",
    };
    view! { <p class=kind role="status" aria-label=t!("broker.title")>{text}</p> }
}

#[component]
pub fn LivePanel() -> impl IntoView {
    let (room, broadcast) = (expect_context::<Room>(), expect_context::<Broadcast>());
    let (typed, refusal) = (RwSignal::new(None::<String>), RwSignal::new(None));
    let last_used =
        move || room.register.read().classes.iter().rev().find_map(|header| Some(header.channel.clone()?.broker));
    let own = move || room.header.read().channel.clone().map(|channel| channel.broker);
    let shown = Signal::derive(move || {
        let running = own().filter(|_| broadcast.is_on());
        running.or(typed.get()).or(broadcast.built_in.get()).or_else(own).or_else(last_used).unwrap_or_default()
    });
    let type_in = move |text: String| {
        refusal.set(None);
        typed.set(Some(text));
        Ok(())
    };
    let toggle = move || {
        let is_secure = [room.site.get(), address::base()].iter().any(|site| site.starts_with("https:"));
        match broker::address(&shown.get(), is_secure) {
            _ if broadcast.is_on() => room.send(ClassEvent::StopLive),
            Ok(broker) => {
                room.send(ClassEvent::GoLive(Channel { broker, secret: u128::from_be_bytes(random::bytes()) }))
            }
            Err(problem) => refusal.set(Some(problem)),
        }
    };
    view! {
        <section class="panel" aria-label=t!("broker.title")>
            <h2>{t!("broker.heading")}</h2>
            <p>{t!("broker.intro")}</p>
            <fieldset disabled=move || broadcast.is_on()>
                <TextField label=t!("broker.address") placeholder="wss://broker.example.org/mqtt".to_owned() value=shown commit=type_in refusal />
            </fieldset>
            <div class="row">
                <Button on_press=toggle>{move || if broadcast.is_on() { t!("broker.stop") } else { t!("broker.start") }}</Button>
                <LiveStatus />
            </div>
            <p class="note">{t!("broker.privacy")}</p>
        </section>
    }
}
