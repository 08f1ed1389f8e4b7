//! The agents' faces, as SVG paths in a square of 48.

const SHOULDERS: &str = "M3 48c0-10 8-14 21-14s21 4 21 14z";
const HEAD: &str = "M24 8a11.5 13 0 1 0 0 26a11.5 13 0 1 0 0-26z";
pub const EYES_AND_SMILE: &str = "M19.5 21v1M28.5 21v1M20.5 27q3.5 3 7 0";
/// One for each agent.
const HAIR: [&str; 8] = [
    "M10 35V19a14 14 0 0 1 28 0v16h-5c3-6 2-13 0-17c-4 0-9-2-11-5c-1 3-4 5-7 6c-2 4-2 11 0 16z",
    "M12 20C9 3 39 3 36 20c-1-4-3-6-4-6H16c-1 0-3 2-4 6z",
    "M12 22C8 10 17 4 25 6c9-2 15 6 11 16c-1-4-2-6-4-8c-5 3-11 4-17 3z",
    "M12 22c-2-8 2-13 8-15a5 4.5 0 1 1 8 0c6 2 10 7 8 15c-2-5-7-7-12-9c-5 2-10 4-12 9z",
    "M12 24a6 6 0 0 1-1-11a7 7 0 0 1 8-7a7 7 0 0 1 10 0a7 7 0 0 1 8 7a6 6 0 0 1-1 11c0-6-3-9-12-9s-12 3-12 9z",
    "M12 19C11 4 37 4 36 19l-4-6H16zM13 25c3 3 5 6 11 6s8-3 11-6c0 16-22 16-22 0z",
    "M10 29V19a14 14 0 0 1 28 0v10h-4V17H14v12z",
    "M12 20l-1-10l5 1l2-7l5 4l4-5l3 6l6-2v13l-4-6H17z",
];

pub const FEATURE_COLOUR: &str = "#22181a";
/// Each agent's shirt, skin and hair.
const COLOURS: [[&str; 3]; 8] = [
    ["#7f6fd6", "#f4c9a4", "#6b4130"],
    ["#2a9d8f", "#a06b48", "#3b3236"],
    ["#d36b9b", "#fadcc0", "#cf8628"],
    ["#d6a92c", "#c98f62", "#4a3b55"],
    ["#6c9a3d", "#96613f", "#40332f"],
    ["#7b8794", "#eebd98", "#8d8d8d"],
    ["#3fb2c9", "#efd0a5", "#343b4d"],
    ["#a5587a", "#f8d3bb", "#b5482a"],
];

pub struct Patch {
    pub path: &'static str,
    pub fill: &'static str,
}

/// From back to front. [`EYES_AND_SMILE`] is stroked over them.
pub fn patches(agent: usize) -> [Patch; 3] {
    let [shirt, skin, hair] = COLOURS[agent % COLOURS.len()];
    [
        Patch { path: SHOULDERS, fill: shirt },
        Patch { path: HEAD, fill: skin },
        Patch { path: HAIR[agent % HAIR.len()], fill: hair },
    ]
}
