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

/// A socket to the broker, and the session on it.
struct Call {
    socket: Socket,
    session: MqttSession,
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

/// Calls once more when a class is over, takes in what the broker still keeps, and then has it drop all of that.
pub async fn clear_retained(channel: &Channel, on_hear: Callback<Vec<Received>>) {
    let (waker, wakes) = unbounded();
    let Ok(mut call) = Call::open(channel, LiveSide::Teacher, waker) else { return };
    let mut batches = pin!(wakes.take_until(clock::sleep(PING_MILLISECONDS)).ready_chunks(1024));
    while let Some(Ok(heard)) = batches.next().await.map(|batch| call.take(batch)) {
        on_hear.run(heard);
        if call.session.clear_retained().is_ok() {
            call.flush();
        }
    }
}

impl Call {
    fn open(channel: &Channel, side: LiveSide, waker: UnboundedSender<Wake>) -> Result<Self, MqttFault> {
        let listen = move |event| wake(&waker, Wake::Socket(event));
        let socket = Socket::open(&channel.broker.address, "mqtt", listen).ok_or(MqttFault::Broken)?;
        Ok(Self { socket, session: MqttSession::open(channel, side, u64::from_be_bytes(random::bytes()))? })
    }

    fn take(&mut self, batch: Vec<Wake>) -> Result<Vec<Received>, MqttFault> {
        let mut heard = Vec::new();
        for wake in batch {
            match wake {
                Wake::Socket(SocketEvent::Bytes(bytes)) => heard.extend(self.session.hear(&bytes)?),
                Wake::Socket(SocketEvent::Closed) => return Err(MqttFault::Broken),
                Wake::Tick => self.session.ping()?,
                Wake::Socket(SocketEvent::Opened) | Wake::Changed => {}
            }
        }
        Ok(heard)
    }

    fn flush(&mut self) {
        if self.socket.is_open() {
            self.socket.send(&self.session.take_output());
        }
    }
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
        let mut call = Call::open(channel, self.side, waker)?;
        let ticks = stream::repeat(()).then(|()| clock::sleep(PING_MILLISECONDS)).map(|()| Wake::Tick);
        let mut batches = pin!(stream::select(wakes, ticks).ready_chunks(1024));
        while let Some(batch) = batches.next().await {
            let heard = call.take(batch)?;
            if let Some(message) = self.message.get_untracked() {
                call.session.say(&message, random::bytes(), clock::date())?;
            }
            call.flush();
            if call.session.reception().is_connected() {
                self.reception.set(call.session.reception());
            }
            if !heard.is_empty() {
                self.on_hear.run(heard);
                clock::sleep(GATHER_MILLISECONDS).await;
            }
        }
        Ok(())
    }
}
