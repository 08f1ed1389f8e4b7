//! Talking to language models: what to ask, how to read the reply, and how each provider wants it sent.

pub mod call;
pub mod claims;
pub mod client;
pub mod decision;
pub mod endpoint;
pub mod failure;
pub mod heard;
pub mod live;
pub mod memories;
pub mod method;
pub mod prompts;
pub mod provider;
pub mod reading;
pub mod recall;
pub mod request;
pub mod response;
pub mod scoring;
pub mod script;
pub mod sentences;
pub mod speech;
pub mod thinking;
pub mod transport;
pub mod wording;
