//! Prompts, replies and providers.

mod live;
mod providers;
mod reading;
mod requests;
mod thinking;
