//! A stopwatch that also compiles for targets with no clock.

use std::time::Duration;

#[cfg(not(feature = "web-time"))]
use std::time::Instant;
#[cfg(feature = "web-time")]
use web_time::Instant;

/// On bare WebAssembly, the standard clock panics.
pub(crate) const HAS_CLOCK: bool = cfg!(any(
    feature = "web-time",
    not(all(target_family = "wasm", target_os = "unknown"))
));

/// Without a clock, no time ever passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub const STOPPED: Self = Self(None);

    pub fn start() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |began| began.elapsed())
    }
}
