//! Reading, writing and showing.

mod accounting;
mod faults;
mod meaning;
mod mess;
mod moves;
mod notations;
#[cfg(feature = "svg")]
mod pictures;
mod showing;
mod stored;
