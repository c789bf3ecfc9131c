//! Reading, writing and showing.

mod accounting;
mod assumed;
mod blame;
mod faults;
mod grammar;
mod json;
mod meaning;
mod mess;
mod moves;
mod notations;
mod ordinary;
mod packs;
#[cfg(feature = "svg")]
mod pictures;
mod showing;
mod stored;
