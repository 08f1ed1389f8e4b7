//! The time and the randomness that a rule is given, since it has neither of its own.

/// What only the outside world can supply to something new.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub random: u64,
    /// Milliseconds since 1970.
    pub time: f64,
}
