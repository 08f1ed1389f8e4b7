//! The model that the user has connected, and the questions put to it outside a run.

mod advice;
pub mod call_result;
mod calls_out;
mod connection;
pub mod endpoint_record;
pub mod legacy;
mod question;
pub mod reply_cache;

pub use advice::{Advice, braced};
pub use calls_out::CallsOut;
pub use connection::{Connection, ConnectionForm, ConnectionProblems, StoredConnection};
pub use question::{ModelQuestion, pursue};
