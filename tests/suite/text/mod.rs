//! Reading, writing and showing.

mod faults;
mod meaning;
mod mess;
mod notations;
#[cfg(feature = "svg")]
mod pictures;
mod showing;
mod stored;
