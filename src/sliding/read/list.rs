//! Cuts a list of levels into levels.

use super::error::ParseError;
use super::source::is_empty;
use super::{Dialect, Source, SourceLine};
use crate::text::{Line, lines};

/// What one line of a list is.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Empty,
    /// A title or a comment.
    Caption,
    Setting,
    GoalMarker,
    Rows,
}

type Entry<'a> = (Line<'a>, Sort);

/// The levels of `text`: parted by empty lines or titles, or one on each line. Settings in a paragraph of their own at
/// the top hold for all; others hold for the level, or the run of one-line levels, that they stand with.
pub(crate) fn each_level<'a, T>(
    text: &'a str,
    dialect: Dialect,
    read: impl Fn(&[Line<'a>]) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let entries: Vec<Entry> = lines(text).map(|line| (line, sort_of(line, dialect))).collect();
    let first_rows = entries.iter().position(|entry| entry.1 == Sort::Rows).unwrap_or(entries.len());
    let head = entries[..first_rows].iter().rposition(|entry| entry.1 == Sort::Empty).unwrap_or(0);
    let shared: Vec<Line> = only(&entries[..head], Sort::Setting).collect();
    let read =
        |lines: &mut dyn Iterator<Item = Line<'a>>| read(&shared.iter().copied().chain(lines).collect::<Vec<Line>>());

    let mut levels: Vec<T> = Vec::new();
    for group in groups(&entries[head..]) {
        let error = match read(&mut group.iter().map(|entry| entry.0)) {
            Ok(level) => {
                levels.push(level);
                continue;
            }
            Err(error) => error,
        };
        let settings: Vec<Line> = only(group, Sort::Setting).collect();
        let mut singles = only(group, Sort::Rows).map(|line| read(&mut settings.iter().copied().chain([line])));
        // A short line that is a puzzle by chance does not make a list.
        let is_long = |line: Line| line.text.chars().filter(|c| !c.is_whitespace()).count() > 6;
        let is_list = only(group, Sort::GoalMarker).next().is_none() && only(group, Sort::Rows).all(is_long);
        match singles.next().filter(|_| is_list) {
            Some(Ok(first)) => levels.extend([Ok(first)].into_iter().chain(singles).collect::<Result<Vec<T>, _>>()?),
            _ => return Err(error),
        }
    }
    Ok(levels)
}

fn only<'a>(entries: &[Entry<'a>], sort: Sort) -> impl Iterator<Item = Line<'a>> {
    entries.iter().filter(move |entry| entry.1 == sort).map(|entry| entry.0)
}

fn sort_of(line: Line, dialect: Dialect) -> Sort {
    if is_empty(line.skip_while(|c| c == ' ' || c == ',')) {
        return if line.text.contains(',') { Sort::Rows } else { Sort::Empty };
    }
    let is_caption = |line: &SourceLine| {
        let has_blanks = line.symbols().any(|symbol| symbol.is_blank() && !symbol.is_number());
        let is_chinese_title = line.symbols().next().is_some_and(|first| first.text == "第");
        (line.is_caption() || line.is_remark) && !has_blanks && line.symbols().count() < 200 || is_chinese_title
    };
    match Source::scan([line], dialect) {
        Ok(source) if source.goal_marker.is_some() => Sort::GoalMarker,
        Ok(source) if !source.settings.is_empty() => Sort::Setting,
        Ok(source) if source.lines.is_empty() && !line.skip_while(|c| c == ' ').is_comment() => Sort::Rows,
        Ok(source) if source.lines.iter().all(is_caption) && !is_one_line_level(line) => Sort::Caption,
        Ok(_) => Sort::Rows,
        // The reader of its level will name the fault.
        Err(_) => Sort::Setting,
    }
}

/// A level between Fogleman's counts has the words of a sentence.
fn is_one_line_level(line: Line) -> bool {
    !line.skip_while(|c| c == ' ').is_comment() && line.text.split(' ').any(|word| word.len() >= 16 && word.is_ascii())
}

/// A group ends where a gap parts its rows from the next rows, unless `goal:` stands in that gap. It keeps what stands
/// right below its rows; the rest of the gap goes to the next group.
fn groups<'a, 'b>(entries: &'b [Entry<'a>]) -> Vec<&'b [Entry<'a>]> {
    let rows: Vec<usize> = (0..entries.len()).filter(|&at| entries[at].1 == Sort::Rows).collect();
    let mut starts: Vec<usize> = vec![0];
    for pair in rows.windows(2) {
        let gap = &entries[pair[0] + 1..pair[1]];
        let first = |sort: Sort| gap.iter().position(|entry| entry.1 == sort);
        if first(Sort::GoalMarker).is_none() {
            starts.extend(first(Sort::Empty).or(first(Sort::Caption)).map(|offset| pair[0] + 1 + offset));
        }
    }
    starts.push(entries.len());
    starts.windows(2).map(|pair| &entries[pair[0]..pair[1]]).collect()
}
