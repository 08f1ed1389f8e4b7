//! Tests of everything below the view layer, as one binary so that it links once.

mod app;
mod arbitrary;
mod catalogue;
mod classroom;
mod codes;
mod engine;
mod every_parser;
mod exercises;
mod house_rules;
mod import;
mod lesson;
mod links;
mod live;
mod logs;
mod parsers;
mod providers;
mod reading;
mod released;
mod runner;
mod speech;
mod statistics;
mod study;
mod support;
mod templates;
mod thinking;
