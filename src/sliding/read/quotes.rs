//! Refuses a row in quotes in which a space may be a blank. Outside quotes, a space is never a cell.

use super::row::rows_of;
use super::{Kind, Parsed, PictureLine};
use crate::sliding::alphabet::is_number;
use crate::text::{Line, is_one_of};

/// Checks each string of a typed `line`, such as `["AA B", "C..B"]`. `picture` is what the line has been read as.
pub(super) fn refuse_spaces_in_strings(line: Line, picture: &PictureLine) -> Parsed<()> {
    let is_array = line.trim_start(" ").text.starts_with('[');
    let mut rest = line.trim_start(" ,[({");
    let Some(quote) = rest.text.chars().next().filter(|&c| is_one_of(c, "\"'")) else {
        return Ok(());
    };
    if picture.is_sentence() && !is_array {
        return Ok(());
    }
    for (index, part) in rest.text.split(quote).enumerate() {
        let is_string = index % 2 == 1;
        // A space alone is an empty field, and spaces beside a number align it.
        let is_one_cell = part == " " || is_number(part.trim());
        if is_string && !is_one_cell {
            refuse_space_as_cell(rest.head(part.len()))?;
        }
        rest = rest.skip(rest.text.len().min(part.len() + 1));
    }
    Ok(())
}

/// Between quotes, a space is there on purpose. Unless spaces separate all the cells, or whole rows, it may be a blank.
pub(super) fn refuse_space_as_cell(row: Line) -> Parsed<()> {
    let Some(space) = row.text.find(' ') else { return Ok(()) };
    let are_separators = match &rows_of(&[row]).rows[..] {
        [] => false,
        [only] => only.symbols.len() > 1 && !only.symbols.windows(2).any(|pair| pair[0].touches(&pair[1])),
        _ => true,
    };
    if are_separators {
        return Ok(());
    }
    let found = "an ambiguous space in a row, which may be a blank";
    let expected = "`.` for a blank, and a space between all cells or none";
    Err(row.skip(space).location.error(Kind::Ambiguous, found, expected))
}
