//! Keeps a live class's line open, through any number of drops.

use std::pin::pin;

use app::classes::{LiveSide, MqttFault, MqttSession, Received, invitation::Channel};
use futures::{
    StreamExt,
    channel::mpsc::{UnboundedSender, unbounded},
    stream,
};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    browser::{Socket, SocketEvent, clock, random},
    shared::Job,
};

/// A line that stays silent from one ping to the next is dead, as it is when Wi-Fi drops without a word.
const PING_MILLISECONDS: f64 = 10_000.0;
const RETRY_MILLISECONDS: f64 = 1000.0;
const LONGEST_RETRY_MILLISECONDS: f64 = 4000.0;
/// Reports that arrive within this time are counted together.
const GATHER_MILLISECONDS: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reception {
    Off,
    Calling,
    /// Connected, with something that the broker has not yet acknowledged.
    Sending,
    Clear,
    Lost(MqttFault),
}

enum Wake {
    Socket(SocketEvent),
    Changed,
    Tick,
}

#[derive(Clone, Copy)]
struct Radio {
    side: LiveSide,
    message: Memo<Option<Value>>,
    on_hear: Callback<Vec<Received>>,
    reception: RwSignal<Reception>,
    waker: StoredValue<Option<UnboundedSender<Wake>>>,
}

impl Reception {
    pub fn is_connected(self) -> bool {
        matches!(self, Reception::Sending | Reception::Clear)
    }
}

/// Nothing is contacted while there is no channel. `message` is said on connecting, and whenever it changes.
pub fn tune(
    channel: Memo<Option<Channel>>,
    side: LiveSide,
    message: Memo<Option<Value>>,
    on_hear: Callback<Vec<Received>>,
) -> Memo<Reception> {
    let radio =
        Radio { side, message, on_hear, reception: RwSignal::new(Reception::Off), waker: StoredValue::new(None) };
    let job = Job::new();
    Effect::new(move || {
        job.cancel();
        radio.reception.set(channel.read().as_ref().map_or(Reception::Off, |_| Reception::Calling));
        if let Some(channel) = channel.get() {
            job.start(async move |_| radio.keep_calling(&channel).await);
        }
    });
    Effect::new(move || {
        drop(message.read());
        radio.waker.read_value().iter().for_each(|waker| _ = waker.unbounded_send(Wake::Changed));
    });
    Memo::new(move |_| radio.reception.get())
}

impl Radio {
    async fn keep_calling(self, channel: &Channel) {
        let mut wait = RETRY_MILLISECONDS;
        loop {
            let fault = self.converse(channel).await.err().unwrap_or(MqttFault::Broken);
            let had_connected = self.reception.get_untracked().is_connected();
            wait = if had_connected { RETRY_MILLISECONDS } else { (2.0 * wait).min(LONGEST_RETRY_MILLISECONDS) };
            self.reception.set(Reception::Lost(fault));
            // A hall of phones must not all call back in the same instant.
            clock::sleep(wait * (0.5 + f64::from(random::bytes::<1>()[0]) / 512.0)).await;
        }
    }

    async fn converse(self, channel: &Channel) -> Result<(), MqttFault> {
        let (waker, wakes) = unbounded();
        self.waker.set_value(Some(waker.clone()));
        let listen = move |event| _ = waker.unbounded_send(Wake::Socket(event));
        let socket = Socket::open(&channel.broker.address, "mqtt", listen).ok_or(MqttFault::Broken)?;
        let mut line = MqttSession::open(channel, self.side, u64::from_be_bytes(random::bytes()))?;
        let ticks = stream::repeat(()).then(|()| clock::sleep(PING_MILLISECONDS)).map(|()| Wake::Tick);
        let mut batches = pin!(stream::select(wakes, ticks).ready_chunks(1024));
        let mut said = None;
        let mut is_silent = true;
        while let Some(batch) = batches.next().await {
            let mut heard = Vec::new();
            for wake in batch {
                match wake {
                    Wake::Socket(SocketEvent::Bytes(bytes)) => {
                        heard.extend(line.hear(&bytes)?);
                        is_silent = false;
                    }
                    Wake::Socket(SocketEvent::Closed) => return Ok(()),
                    Wake::Tick if std::mem::replace(&mut is_silent, true) => return Ok(()),
                    Wake::Tick => line.ping()?,
                    Wake::Socket(SocketEvent::Opened) | Wake::Changed => {}
                }
            }
            if let Some(message) =
                self.message.get_untracked().filter(|message| line.is_open() && said.as_ref() != Some(message))
            {
                line.say(said.insert(message), random::bytes(), clock::date())?;
            }
            if socket.is_open() {
                socket.send(&line.take_output());
            }
            if line.is_open() {
                self.reception.set(if line.is_delivered() { Reception::Clear } else { Reception::Sending });
            }
            if !heard.is_empty() {
                self.on_hear.run(heard);
                clock::sleep(GATHER_MILLISECONDS).await;
            }
        }
        Ok(())
    }
}
