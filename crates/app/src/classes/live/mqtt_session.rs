//! One connection of a live class: MQTT 3.1.1, with every message sealed. It takes bytes and gives bytes.
//!
//! Each side keeps one retained message up to date: the teacher's state, or a phone's reports. So whoever connects, for the
//! first time or again, says everything once and hears everything once.

use std::collections::BTreeSet;

use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit, Payload},
};
use mqtt_protocol_core::mqtt::{
    self,
    common::Cursor,
    connection::Event,
    packet::{GenericPacketTrait, Packet, Qos, SubEntry, SubOpts, v3_1_1},
    result_code::{ConnectReturnCode, MqttError},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::broker::Login;
use crate::{
    classes::{stored::to_json, students::invitation::Channel},
    shared::files::json,
};

/// How often to call [`MqttSession::ping`].
pub const PING_MILLISECONDS: f64 = 10_000.0;
const NONCE_BYTES: usize = 24;
/// Long enough for a tab in the background, whose timers fire once a minute.
const KEEP_ALIVE_SECONDS: u16 = 120;
/// Messages grow in steps, so that their length says little of what was ticked.
const PADDING_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveSide {
    Teacher,
    /// With the phone's own id.
    Phone(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    Message(LiveMessage),
    /// It was not sealed with this class's key.
    Unreadable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LiveMessage {
    /// The last part of its topic.
    pub sender: String,
    pub body: Value,
    /// The sender's time, if it was sent just now and not kept from earlier.
    pub sent: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MqttFault {
    /// The broker does not let this client in, or not to these topics.
    Refused,
    /// The broker says that it takes nobody at present.
    Full,
    Broken,
}

/// How a live class's connection stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reception {
    Off,
    Calling,
    /// Connected, with something that the broker has not yet acknowledged.
    Sending,
    Clear,
    Lost(MqttFault),
}

impl Reception {
    pub fn is_connected(self) -> bool {
        matches!(self, Reception::Sending | Reception::Clear)
    }
}

/// What is sealed.
#[derive(Serialize, Deserialize)]
struct Envelope {
    body: Value,
    sent: Option<f64>,
}

pub struct MqttSession {
    connection: mqtt::Connection<mqtt::role::Client>,
    cipher: XChaCha20Poly1305,
    own_topic: String,
    subscription: String,
    output: Vec<u8>,
    /// The broker has let it in.
    is_open: bool,
    /// Nothing has arrived since the last ping, or since the start.
    is_silent: bool,
    last_said: Option<Value>,
    unacknowledged: usize,
    /// The topics on which the broker may be keeping a message.
    retained: BTreeSet<String>,
}

impl MqttSession {
    /// `client` is drawn afresh for each connection, since a broker drops the older of two with one name.
    pub fn open(channel: &Channel, side: LiveSide, client: u64) -> Result<Self, MqttFault> {
        let derive =
            |purpose: &str| Sha256::new().chain_update(purpose).chain_update(channel.secret.to_be_bytes()).finalize();
        let class: String = derive("topic")[..12].iter().map(|byte| format!("{byte:02x}")).collect();
        let topic = |tail: &str| ["hp1/", &class, "/", tail].concat();
        let (own_topic, subscription) = match side {
            LiveSide::Teacher => (topic("cue"), topic("seat/+")),
            LiveSide::Phone(id) => (topic(&format!("seat/{id:016x}")), topic("cue")),
        };
        let mut session = Self {
            connection: mqtt::Connection::new(mqtt::Version::V3_1_1),
            cipher: XChaCha20Poly1305::new(&<[u8; 32]>::from(derive("cipher")).into()),
            retained: BTreeSet::from([own_topic.clone()]),
            own_topic,
            subscription,
            output: Vec::new(),
            is_open: false,
            is_silent: true,
            last_said: None,
            unacknowledged: 0,
        };
        session.connection.set_auto_pub_response(true);
        let mut connect =
            v3_1_1::Connect::builder().client_id(format!("hp{client:016x}"))?.keep_alive(KEEP_ALIVE_SECONDS);
        let Login { user, password } = &channel.broker.login;
        if !user.is_empty() || !password.is_empty() {
            connect = connect.user_name(user.as_str())?.password(password.as_str())?;
        }
        session.send(connect.clean_session(true).build()?.into())?;
        Ok(session)
    }

    pub fn reception(&self) -> Reception {
        if !self.is_open {
            Reception::Calling
        } else if self.unacknowledged > 0 {
            Reception::Sending
        } else {
            Reception::Clear
        }
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Does nothing until the broker has let it in, or if this is what it said last.
    pub fn say(&mut self, body: &Value, nonce: [u8; NONCE_BYTES], now: f64) -> Result<(), MqttFault> {
        if !self.is_open || self.last_said.as_ref() == Some(body) {
            return Ok(());
        }
        self.last_said = Some(body.clone());
        let mut plain = to_json(&Envelope { body: body.clone(), sent: Some(now) }).to_string().into_bytes();
        plain.resize(plain.len().next_multiple_of(PADDING_BYTES), b' ');
        // The topic is authenticated too, so that no message can be passed off as another phone's.
        let payload = Payload { msg: &plain, aad: self.own_topic.as_bytes() };
        let sealed = self.cipher.encrypt(&nonce.into(), payload).or(Err(MqttFault::Broken))?;
        self.publish(&self.own_topic.clone(), [&nonce[..], &sealed].concat())
    }

    /// Has the broker drop this side's message, and every one heard so far. Free plans keep only so many.
    pub fn clear_retained(&mut self) -> Result<(), MqttFault> {
        while self.is_open
            && let Some(topic) = self.retained.pop_first()
        {
            self.publish(&topic, Vec::new())?;
        }
        Ok(())
    }

    fn publish(&mut self, topic: &str, payload: Vec<u8>) -> Result<(), MqttFault> {
        let publish = v3_1_1::Publish::builder().topic_name(topic)?.qos(Qos::AtLeastOnce).retain(true);
        let publish = publish.packet_id(self.connection.acquire_packet_id()?).payload(payload);
        self.unacknowledged += 1;
        self.send(publish.build()?.into())
    }

    /// A connection that stays silent from one ping to the next is dead, as it is when Wi-Fi drops without a word.
    pub fn ping(&mut self) -> Result<(), MqttFault> {
        if self.is_silent {
            return Err(MqttFault::Broken);
        }
        self.is_silent = true;
        self.send(v3_1_1::Pingreq::new().into())
    }

    pub fn hear(&mut self, bytes: &[u8]) -> Result<Vec<Received>, MqttFault> {
        self.is_silent = false;
        let mut cursor = Cursor::new(bytes);
        let mut heard = Vec::new();
        while (cursor.position() as usize) < bytes.len() {
            let events = self.connection.recv(&mut cursor);
            for packet in self.carry_out(events)? {
                heard.extend(self.take(packet)?);
            }
        }
        Ok(heard)
    }

    fn take(&mut self, packet: Packet) -> Result<Option<Received>, MqttFault> {
        match packet {
            Packet::V3_1_1Connack(answer) if answer.return_code() == ConnectReturnCode::Accepted => {
                let entry = SubEntry::new(self.subscription.as_str(), SubOpts::new().set_qos(Qos::AtLeastOnce))?;
                let subscribe = v3_1_1::Subscribe::builder().packet_id(self.connection.acquire_packet_id()?);
                self.send(subscribe.entries(vec![entry]).build()?.into())?;
            }
            Packet::V3_1_1Suback(answer) if answer.return_codes().iter().all(|code| code.is_success()) => {
                self.is_open = true
            }
            Packet::V3_1_1Connack(answer) if answer.return_code() == ConnectReturnCode::ServerUnavailable => {
                return Err(MqttFault::Full);
            }
            Packet::V3_1_1Connack(_) | Packet::V3_1_1Suback(_) => return Err(MqttFault::Refused),
            Packet::V3_1_1Puback(_) => self.unacknowledged = self.unacknowledged.saturating_sub(1),
            // An empty message only clears a topic.
            Packet::V3_1_1Publish(publish) if !publish.payload().as_slice().is_empty() => {
                self.retained.insert(publish.topic_name().to_owned());
                return Ok(Some(self.unseal(&publish).map_or(Received::Unreadable, Received::Message)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn unseal(&self, publish: &v3_1_1::Publish) -> Option<LiveMessage> {
        let (nonce, sealed) = publish.payload().as_slice().split_first_chunk::<NONCE_BYTES>()?;
        let topic = publish.topic_name();
        let plain = self.cipher.decrypt(&(*nonce).into(), Payload { msg: sealed, aad: topic.as_bytes() }).ok()?;
        let content = json::parse(std::str::from_utf8(&plain).ok()?).ok()?;
        let Envelope { body, sent } = Envelope::deserialize(&content).ok()?;
        let sender = topic.rsplit('/').next()?.to_owned();
        Some(LiveMessage { sender, body, sent: sent.filter(|_| !publish.retain()) })
    }

    fn send(&mut self, packet: Packet) -> Result<(), MqttFault> {
        let events = self.connection.send(packet);
        self.carry_out(events).map(drop)
    }

    /// Gives the packets that arrived. Timers are left to the caller, who pings.
    fn carry_out(&mut self, events: Vec<Event>) -> Result<Vec<Packet>, MqttFault> {
        let mut arrived = Vec::new();
        for event in events {
            match event {
                Event::RequestSendPacket { packet, .. } => self.output.extend(packet.to_continuous_buffer()),
                Event::NotifyPacketReceived(packet) => arrived.push(packet),
                Event::NotifyError(_) | Event::RequestClose if arrived.is_empty() => return Err(MqttFault::Broken),
                _ => {}
            }
        }
        Ok(arrived)
    }
}

impl From<MqttError> for MqttFault {
    fn from(_: MqttError) -> Self {
        MqttFault::Broken
    }
}
