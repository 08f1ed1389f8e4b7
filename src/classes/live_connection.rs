//! Keeps a live class's connection open, through any number of drops.

use std::pin::pin;

use app::classes::{
    LiveSide, MqttFault, MqttSession, PING_MILLISECONDS, Received, Reception, RetryWait, invitation::Channel,
};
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

/// Reports that arrive within this time are counted together.
const GATHER_MILLISECONDS: f64 = 50.0;

enum Wake {
    Socket(SocketEvent),
    Changed,
    Tick,
}

#[derive(Clone, Copy)]
struct LiveConnection {
    side: LiveSide,
    message: Memo<Option<Value>>,
    on_hear: Callback<Vec<Received>>,
    reception: RwSignal<Reception>,
    waker: StoredValue<Option<UnboundedSender<Wake>>>,
}

/// Nothing is contacted while there is no channel. `message` is said on connecting, and whenever it changes.
pub fn connect(
    channel: Memo<Option<Channel>>,
    side: LiveSide,
    message: Memo<Option<Value>>,
    on_hear: Callback<Vec<Received>>,
) -> Memo<Reception> {
    let connection = LiveConnection {
        side,
        message,
        on_hear,
        reception: RwSignal::new(Reception::Off),
        waker: StoredValue::new(None),
    };
    let job = Job::new();
    Effect::new(move || {
        job.cancel();
        connection.reception.set(channel.read().as_ref().map_or(Reception::Off, |_| Reception::Calling));
        if let Some(channel) = channel.get() {
            job.start(async move |_| connection.keep_calling(&channel).await);
        }
    });
    Effect::new(move || {
        drop(message.read());
        if let Some(waker) = &*connection.waker.read_value() {
            wake(waker, Wake::Changed);
        }
    });
    Memo::new(move |_| connection.reception.get())
}

/// A connection that has ended no longer listens, and need not be woken.
fn wake(waker: &UnboundedSender<Wake>, cause: Wake) {
    _ = waker.unbounded_send(cause);
}

impl LiveConnection {
    async fn keep_calling(self, channel: &Channel) {
        let mut wait = RetryWait::default();
        loop {
            let fault = self.converse(channel).await.err().unwrap_or(MqttFault::Broken);
            let had_connected = self.reception.get_untracked().is_connected();
            self.reception.set(Reception::Lost(fault));
            let [random] = random::bytes();
            clock::sleep(wait.after_drop(had_connected, random)).await;
        }
    }

    async fn converse(self, channel: &Channel) -> Result<(), MqttFault> {
        let (waker, wakes) = unbounded();
        self.waker.set_value(Some(waker.clone()));
        let listen = move |event| wake(&waker, Wake::Socket(event));
        let socket = Socket::open(&channel.broker.address, "mqtt", listen).ok_or(MqttFault::Broken)?;
        let mut session = MqttSession::open(channel, self.side, u64::from_be_bytes(random::bytes()))?;
        let ticks = stream::repeat(()).then(|()| clock::sleep(PING_MILLISECONDS)).map(|()| Wake::Tick);
        let mut batches = pin!(stream::select(wakes, ticks).ready_chunks(1024));
        while let Some(batch) = batches.next().await {
            let mut heard = Vec::new();
            for wake in batch {
                match wake {
                    Wake::Socket(SocketEvent::Bytes(bytes)) => heard.extend(session.hear(&bytes)?),
                    Wake::Socket(SocketEvent::Closed) => return Ok(()),
                    Wake::Tick => session.ping()?,
                    Wake::Socket(SocketEvent::Opened) | Wake::Changed => {}
                }
            }
            if let Some(message) = self.message.get_untracked() {
                session.say(&message, random::bytes(), clock::date())?;
            }
            if socket.is_open() {
                socket.send(&session.take_output());
            }
            if session.reception().is_connected() {
                self.reception.set(session.reception());
            }
            if !heard.is_empty() {
                self.on_hear.run(heard);
                clock::sleep(GATHER_MILLISECONDS).await;
            }
        }
        Ok(())
    }
}
