//! When to call the broker again, and when to stop.

const LIVE_MILLISECONDS: f64 = 12.0 * 3_600_000.0;
const SHORTEST_MILLISECONDS: f64 = 1000.0;
const LONGEST_MILLISECONDS: f64 = 4000.0;

/// It doubles with each call that fails, and starts again after one that got through.
#[derive(Debug)]
pub struct RetryWait {
    milliseconds: f64,
}

impl Default for RetryWait {
    fn default() -> Self {
        Self { milliseconds: SHORTEST_MILLISECONDS }
    }
}

impl RetryWait {
    /// In milliseconds. `random` takes off up to half, since a hall of phones must not all call back in the same instant.
    pub fn after_drop(&mut self, had_connected: bool, random: u8) -> f64 {
        let doubled = (2.0 * self.milliseconds).min(LONGEST_MILLISECONDS);
        self.milliseconds = if had_connected { SHORTEST_MILLISECONDS } else { doubled };
        self.milliseconds * (0.5 + f64::from(random) / 512.0)
    }
}

/// A class that was left live does not call its broker when it is looked at another day.
pub(crate) fn is_still_live(since: f64, now: f64) -> bool {
    now - since < LIVE_MILLISECONDS
}
