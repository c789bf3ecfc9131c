//! Decides which level each title belongs to. Some collections put a title above its level, and others below.

/// The text between two levels, or before the first, or after the last.
#[derive(Default)]
pub struct Passage<'a> {
    /// The empty lines so far. Lines with the same count before them are one paragraph.
    empty_lines: usize,
    /// The values of its lines `Title:`.
    stated: Vec<Candidate<'a>>,
    /// Its comments, and its lines with no key.
    free: Vec<Candidate<'a>>,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    text: &'a str,
    empty_lines_before: usize,
}

/// Where a title stands, as seen from its level.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

impl<'a> Passage<'a> {
    pub fn add_empty_line(&mut self) {
        self.empty_lines += 1;
    }

    pub fn add_stated_title(&mut self, text: &'a str) {
        self.stated.extend(self.candidate(text));
    }

    pub fn add_free_text(&mut self, text: &'a str) {
        self.free.extend(self.candidate(text));
    }

    fn candidate(&self, text: &'a str) -> Option<Candidate<'a>> {
        text.contains(char::is_alphanumeric).then_some(Candidate {
            text,
            empty_lines_before: self.empty_lines,
        })
    }
}

/// The title of each level between `passages`. A line `Title:` wins over free text. In doubt a level gets no title, which
/// is better than its neighbour's.
pub fn assign<'a>(passages: &[Passage<'a>]) -> Vec<Option<&'a str>> {
    // A `Title:` below the last level can only be that level's, but free text there may close the collection.
    let stated = assign_kind(passages, |passage| &passage.stated, Some(Side::Below));
    let free = assign_kind(passages, |passage| &passage.free, None);
    stated
        .into_iter()
        .zip(free)
        .map(|(stated, free)| stated.or(free))
        .collect()
}

/// Assigns the candidates of one kind. One that touches a single level belongs to it. The others follow the habit of the
/// collection, which its two ends show. If both ends have a candidate, the habit is `if_at_both_ends`.
fn assign_kind<'a>(
    passages: &[Passage<'a>],
    of_kind: for<'p> fn(&'p Passage<'a>) -> &'p [Candidate<'a>],
    if_at_both_ends: Option<Side>,
) -> Vec<Option<&'a str>> {
    let last = passages.len() - 1;
    let habit = match [0, last].map(|end| !of_kind(&passages[end]).is_empty()) {
        [true, false] => Some(Side::Above),
        [false, true] => Some(Side::Below),
        [true, true] => if_at_both_ends,
        [false, false] => None,
    };
    let side_of = |index: usize, candidate: &Candidate| {
        let touches_previous = index > 0 && candidate.empty_lines_before == 0;
        let touches_next = index < last && candidate.empty_lines_before == passages[index].empty_lines;
        match (touches_previous, touches_next) {
            (true, false) => Some(Side::Below),
            (false, true) => Some(Side::Above),
            _ => habit,
        }
    };
    let on_side = |index: usize, side: Side| {
        let candidates = of_kind(&passages[index]).iter();
        candidates.filter(move |candidate| side_of(index, candidate) == Some(side))
    };
    let title_of = |level: usize| {
        let above = on_side(level, Side::Above).next_back();
        let below = on_side(level + 1, Side::Below).next();
        let title = if habit == Some(Side::Below) {
            below.or(above)
        } else {
            above.or(below)
        };
        title.map(|candidate| candidate.text)
    };
    (0..last).map(title_of).collect()
}
