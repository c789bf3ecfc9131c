//! Reading, writing and showing.

mod faults;
mod mess;
mod notations;
#[cfg(feature = "svg")]
mod pictures;
mod showing;
mod stored;
