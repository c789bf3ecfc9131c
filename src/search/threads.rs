//! Spreads work over rayon's pool with the feature `parallel`, and does it in turn without.

/// How many threads there are to use.
pub(super) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// The results of `work` on each of `tasks`, in their order.
pub(super) fn map<T: Send, R: Send>(tasks: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    let tasks: Vec<T> = tasks.into_iter().collect();
    #[cfg(feature = "parallel")]
    if tasks.len() > 1 {
        use rayon::prelude::*;
        return tasks.into_par_iter().map(work).collect();
    }
    tasks.into_iter().map(work).collect()
}

/// Shares of `quota`, one for each worker that wants any, as equal as they can be.
pub(super) fn shares(quota: usize, wants: impl Iterator<Item = bool> + Clone) -> impl Iterator<Item = usize> {
    let share = quota.div_ceil(wants.clone().filter(|&wants| wants).count().max(1));
    wants.scan(quota, move |left, wants| {
        let given = if wants { share.min(*left) } else { 0 };
        *left -= given;
        Some(given)
    })
}
