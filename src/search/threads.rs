//! Runs work on rayon's pool with the feature `parallel`, and sequentially without it.

/// How many threads there are to use.
pub(super) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Calls `work` on each of `tasks`, in parallel if they are `worth_threads`, and waits for all.
pub(super) fn each<T: Send>(tasks: &mut [T], worth_threads: bool, work: &(dyn Fn(&mut T) + Sync)) {
    if worth_threads && tasks.len() > 1 {
        #[cfg(feature = "parallel")]
        {
            let (first, second) = tasks.split_at_mut(tasks.len() / 2);
            rayon::join(|| each(first, true, work), || each(second, true, work));
            return;
        }
    }
    for task in tasks {
        work(task);
    }
}

/// Lets another thread do `work`, if there is one. Nobody waits for it, so the caller must be able to do without.
pub(super) fn offer(work: impl FnOnce() + Send + 'static) {
    #[cfg(feature = "parallel")]
    if count() > 1 {
        return rayon::spawn(work);
    }
    drop(work);
}
