//! Talking to language models: what to ask, how to read the reply, and how each provider wants it sent.

mod call;
mod claims;
mod client;
pub mod decider_input;
pub mod decision;
mod endpoint;
pub mod failure;
pub mod json;
pub mod judge;
pub mod live;
mod matched_discussion;
mod memories;
mod method;
mod prompts;
mod provider;
pub mod reading;
pub mod remember;
mod reply_lookup;
pub mod request;
pub mod response;
pub mod scoring;
pub mod shorten;
pub mod thinking;
mod transport;
pub mod wording;

pub use call::{Call, CallKey, Ending, Purpose, Replies, Reply, SentCall};
pub use claims::Claims;
pub use client::{CallGuard, Client, Patience};
pub use endpoint::{ApiKey, Endpoint, EndpointProblem, USUAL_TIMEOUT_SECONDS, clean_base_url, is_on_this_machine};
pub use matched_discussion::MatchedDiscussion;
pub use memories::{Given, Memories, MemorySet, Spoken, Unread};
pub use method::Method;
pub use prompts::{EVIDENCE_FIRST, first_vote, one_line, rotation, stated_task, unnamed_criteria};
pub use provider::{Api, Provider};
pub use reply_lookup::{Answered, Blocked, ReplyLookup, Step, together};
pub use transport::{MAX_BODY_BYTES, NoResponse, Request, Response, Transport};
