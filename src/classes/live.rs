//! The teacher's side of a live class.

use app::{
    classes::{
        Broker, ClassEvent, LiveSide, Login, MqttFault, Received, Reception, broker_address, invitation::Channel,
    },
    shared::files::json,
    t,
};
use leptos::prelude::*;

use super::{live_connection, open_class::OpenClass};
use crate::{
    browser::{address, fetch, random},
    components::{Button, Drawer, TextField},
    shared::Job,
};

/// The publisher's broker, or the one that `scripts/serve --class` has started, with the address that phones can reach.
const BROKER_FILE: &str = "room.json";

#[derive(Clone, Copy)]
pub struct LiveClass {
    reception: Memo<Reception>,
    unreadable: RwSignal<usize>,
    built_in: RwSignal<Option<Broker>>,
    hear: Callback<Vec<Received>>,
    clearing: Job,
}

impl LiveClass {
    pub fn start(open_class: OpenClass) -> Self {
        let unreadable = RwSignal::new(0);
        let built_in = RwSignal::new(None);
        Job::new().start(async move |_| {
            let file = json::parse(&fetch::own_file(BROKER_FILE).await.unwrap_or_default()).unwrap_or_default();
            built_in.set(file["broker"].as_str().map(|address| Broker::read(address, Login::default())));
            if let Some(address) = file["address"].as_str() {
                open_class.site.set(address.to_owned());
            }
        });
        let channel = Memo::new(move |_| open_class.header.read().live_channel(open_class.opened).cloned());
        let teacher_state = Memo::new(move |_| {
            if channel.read().is_none() {
                return None;
            }
            open_class.header.get().teacher_state(open_class.clock.get()).write()
        });
        let hear = Callback::new(move |heard: Vec<Received>| {
            *unreadable.write() += heard.iter().filter(|&heard| *heard == Received::Unreadable).count();
            open_class.send(ClassEvent::from_phones(&heard));
        });
        let clearing = Job::new();
        // What is still heard for one class must not be filed under the next.
        let id = Memo::new(move |_| open_class.header.read().id);
        Effect::watch(move || id.get(), move |_, _, _| clearing.cancel(), false);
        Self {
            reception: live_connection::connect(channel, LiveSide::Teacher, teacher_state, hear),
            unreadable,
            built_in,
            hear,
            clearing,
        }
    }

    pub fn stop(self, open_class: OpenClass) {
        let Some(channel) = open_class.header.read_untracked().live_channel(open_class.opened).cloned() else { return };
        open_class.send(ClassEvent::StopLive);
        self.clearing.start(async move |_| live_connection::clear_retained(&channel, self.hear).await);
    }

    pub fn is_on(self) -> bool {
        self.reception.get() != Reception::Off
    }
}

/// It is empty unless the class is live.
#[component]
pub fn LiveStatus() -> impl IntoView {
    let LiveClass { reception, unreadable, .. } = expect_context();
    let text = move || {
        let state = match reception.get() {
            Reception::Off => return String::new(),
            Reception::Calling => t!("broker.calling"),
            Reception::Sending | Reception::Clear => t!("broker.connected"),
            Reception::Lost(MqttFault::Broken) => t!("broker.lost"),
            Reception::Lost(MqttFault::Full) => t!("broker.full"),
            Reception::Lost(MqttFault::Refused) => t!("broker.refused"),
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
pub fn LiveSetup() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let live_class = expect_context::<LiveClass>();
    let typed = RwSignal::new(None::<Broker>);
    let refusal = RwSignal::new(None);
    let is_unfolded = RwSignal::new(false);
    let last_used = move || {
        open_class.class_list.read().classes.iter().rev().find_map(|header| Some(header.channel.clone()?.broker))
    };
    let own = move || open_class.header.read().channel.clone().map(|channel| channel.broker);
    let offered = move || {
        let built_in = live_class.built_in.get();
        // The site's own broker comes first, but a teacher may have added a login to it.
        let bare = |used: &Broker| Broker { address: used.address.clone(), login: Login::default() };
        let is_usable = |used: &Broker| built_in.as_ref().is_none_or(|built_in| *built_in == bare(used));
        own().or_else(last_used).filter(is_usable).or(built_in.clone()).unwrap_or_default()
    };
    let shown = Memo::new(move |_| own().filter(|_| live_class.is_on()).or(typed.get()).unwrap_or_else(offered));
    let type_address = move |address: String| {
        refusal.set(None);
        // A login that was kept for one broker is never offered to another.
        let login = Some(shown.get().login).filter(|login| *login != offered().login).unwrap_or_default();
        typed.set(Some(Broker { address, login }));
        Ok(())
    };
    let type_login = move |login: Login| {
        typed.set(Some(Broker { login, ..shown.get() }));
        Ok(())
    };
    let type_user = move |user: String| type_login(Login { user, ..shown.get().login });
    let type_password = move |password: String| type_login(Login { password, ..shown.get().login });
    let toggle = move || {
        if live_class.is_on() {
            return live_class.stop(open_class);
        }
        let is_secure = [open_class.site.get(), address::base()].iter().any(|site| site.starts_with("https:"));
        match broker_address::address(&shown.get().address, is_secure) {
            Ok(address) => {
                live_class.clearing.cancel();
                let broker = Broker { address, ..shown.get() };
                open_class.send(ClassEvent::GoLive(Channel { broker, secret: u128::from_be_bytes(random::bytes()) }));
            }
            Err(problem) => {
                is_unfolded.set(true);
                refusal.set(Some(problem));
            }
        }
    };
    let fields = move || {
        view! {
            <p class="note">{t!("broker.privacy")}</p>
            <fieldset class="stack" disabled=move || live_class.is_on()>
                <TextField
                    label=t!("broker.address")
                    placeholder="wss://broker.example.org/mqtt".to_owned()
                    value=Signal::derive(move || shown.get().address)
                    commit=type_address
                    refusal
                />
                <div class="pair">
                    <TextField label=t!("broker.user") value=Signal::derive(move || shown.get().login.user) commit=type_user />
                    <TextField label=t!("broker.password") value=Signal::derive(move || shown.get().login.password) commit=type_password />
                </div>
                <p class=move || if shown.read().login.password.is_empty() { "note" } else { "warning" }>{t!("broker.login-note")}</p>
            </fieldset>
        }
    };
    // Where the site has a broker of its own, going live is one button.
    let is_folded = move || live_class.built_in.read().is_some();
    view! {
        <Show when=is_folded fallback=fields><Drawer summary=t!("broker.settings") is_open=is_unfolded>{fields()}</Drawer></Show>
        <div class="row">
            <Button on_press=toggle>{move || if live_class.is_on() { t!("broker.stop") } else { t!("broker.start") }}</Button>
            <LiveStatus />
        </div>
    }
}
