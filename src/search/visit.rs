//! What a driver tells [`Explored`](super::Explored) about each of its states.

/// The best known path to a state.
pub(super) struct Visit<'s, S> {
    pub g: u64,
    pub parent: Option<&'s S>,
    pub is_open: bool,
}
