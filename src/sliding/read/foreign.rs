//! Gives a text in no notation of ours one error that says so, in place of a fault in some detail.

use super::sheet::LevelSize;
use super::statement::{LineKind, Statements};
use super::vocabulary::Side;
use super::{Dialect, Kind, ParseError, PictureLine, json_scan};
use crate::text::{lines, quoted};

/// This many lines from the top decide what a text is.
const SAMPLE_LINES: usize = 64;

/// `error`, unless `text` holds no picture at all.
pub(crate) fn or_foreign(text: &str, error: ParseError) -> ParseError {
    let Some(sample) = sample(text) else { return error };
    let expected = "a picture of the board, with one symbol for each cell; a program can load any other notation \
                    through `blocks::Builder`";
    match sample.first() {
        Some(first) if is_block_list(&sample) => {
            first
                .location()
                .error(Kind::BlockList, "a list of blocks with their coordinates", expected)
        }
        Some(first) if is_no_picture(&sample, &error) => {
            let found = format!("{}, which begins no known notation", quoted(first.text.trim()));
            first.location().error(Kind::UnknownNotation, found, expected).foreign()
        }
        None if error.kind() == Kind::BadSetting => error.with_hint("`blocks::Builder` loads other notations"),
        _ => error,
    }
}

/// The first lines of `text` that could be rows or titles; `None` if it is plainly meant to be in a notation of ours.
fn sample(text: &str) -> Option<Vec<PictureLine>> {
    if json_scan::is_json(text) {
        return None;
    }
    let mut statements = Statements::new(
        lines(text),
        Dialect {
            has_walls: true,
            is_strict: false,
        },
    );
    let mut sample = Vec::new();
    let mut size = LevelSize::default();
    for _ in 0..SAMPLE_LINES {
        let statement = statements.next();
        if let Ok(Some(statement)) = &statement {
            size.add(statement).ok()?;
        }
        match statement.map(|statement| statement.map(|statement| statement.kind)) {
            Ok(None) => break,
            Ok(Some(LineKind::Picture(line))) if line.is_written() => sample.push(line),
            Ok(Some(LineKind::Heading(Side::Goal, _) | LineKind::NoGoal | LineKind::Setting(_))) => return None,
            Err(error) if error.kind() == Kind::TooLarge => return None,
            Ok(Some(_)) | Err(_) => {}
        }
    }
    Some(sample)
}

/// Whether `lines` list blocks as courses hand them out.
fn is_block_list(lines: &[PictureLine]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    // The size of the tray, and then four numbers a block.
    let has_size = matches!(first.numbers()[..], [rows, cols] if [rows, cols] != [rest.len(), 4]);
    let is_block = |line: &PictureLine| line.numbers().len() == 4;
    // A name, H or V, and three numbers a vehicle.
    let is_vehicle = |line: &PictureLine| {
        let symbols = line.symbols();
        let has_axis = symbols
            .iter()
            .any(|symbol| matches!(symbol.text.as_str(), "H" | "V" | "h" | "v"));
        has_axis && symbols.len() < 12 && symbols.iter().filter(|symbol| symbol.is_number()).count() >= 3
    };
    !rest.is_empty() && (has_size && rest.iter().all(is_block) || rest.iter().all(is_vehicle))
}

/// Whether no line is made of cells, or most are not, or there are unknown symbols below the ragged row that `error` names.
fn is_no_picture(lines: &[PictureLine], error: &ParseError) -> bool {
    let mut known = 0;
    let mut unknown = 0;
    let mut has_second_fault = false;
    for line in lines.iter().filter(|line| !line.is_sentence()) {
        let symbols = line.symbols();
        // Arrows stand among digits. Among letters they are the brackets of XML.
        let has_letters = line
            .text
            .chars()
            .any(|c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'v'));
        let strays = symbols
            .iter()
            .filter(|symbol| !symbol.is_cell() || symbol.is_arrow() && has_letters)
            .count();
        // The first line may be a title, and a board on one line may have a typo.
        let is_title = line.start == lines[0].start && lines.len() > 1;
        if strays == 0 || strays == 1 && (lines.len() == 1 || line.holds_board()) {
            known += 1;
        } else if !is_title {
            unknown += 1;
            has_second_fault |= error.kind() == Kind::RaggedRow && line.start.line > error.line();
        }
    }
    known == 0 || unknown > known.max(1) || has_second_fault
}
