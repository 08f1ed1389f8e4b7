//! A class whose phones and teacher talk through a broker.

mod broker;
pub mod broker_address;
mod mqtt_session;
mod retry;

pub use broker::{Broker, Login};
pub use mqtt_session::{LiveMessage, LiveSide, MqttFault, MqttSession, PING_MILLISECONDS, Received, Reception};
pub use retry::RetryWait;
pub(crate) use retry::is_still_live;
