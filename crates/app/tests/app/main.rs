//! Each feature, over a store in memory that can fail. They are one program, so that it links once.

mod backup;
mod classes;
mod grades;
mod lesson;
mod local_model;
mod memories;
mod models;
mod pipelines;
mod play;
mod recorded;
mod runs;
mod shared;
mod studies;
mod support;
mod templates;
mod transcripts;
