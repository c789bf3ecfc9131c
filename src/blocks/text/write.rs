//! From a puzzle or a level to text.

use super::vehicles::could_be_rush_hour;
use crate::blocks::{Level, Puzzle};
use crate::sliding::alphabet::is_soldier;
use crate::sliding::write::{
    FORMAT_LINE, in_quotes, is_self_evident, names_are_symbols, names_setting, picture, plain_symbol, setting,
};
use crate::sliding::{Board, Piece};
use crate::text::{fold, is_unprintable};
use std::fmt;

/// Text that parses to an equal puzzle. It uses the names of the pieces as symbols if it can, and otherwise plain
/// symbols and a line of names. For a drawing, print the [`board`](Puzzle::board).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_board(f, self.board(), false)
    }
}

/// Text that [`parse_levels`](crate::blocks::parse_levels) reads back with the same title and notes, whatever they
/// hold. Levels that are printed one below another are a pack.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_words = self.title().is_some() || !self.notes().is_empty();
        if has_words {
            f.write_str("format: 3\n")?;
        }
        if let Some(title) = self.title() {
            write_words(f, "title", title)?;
        }
        for note in self.notes() {
            write_words(f, "note", note)?;
        }
        write_board(f, self.puzzle().board(), has_words)
    }
}

/// Writes the line of a title or a note. The words are quoted unless they read back the same without quotes.
fn write_words(f: &mut fmt::Formatter<'_>, key: &str, words: &str) -> fmt::Result {
    let is_plain_end = |c: char| !" ,;\"".contains(fold(c));
    let is_plain = words.starts_with(is_plain_end) && words.ends_with(is_plain_end) && !words.contains(is_unprintable);
    if is_plain {
        writeln!(f, "{key}: {words}")
    } else {
        writeln!(f, "{key}: {}", in_quotes(words))
    }
}

/// Writes a line `format:` first where the text needs one, unless it `has_format` already.
fn write_board(f: &mut fmt::Formatter<'_>, named: &Board, has_format: bool) -> fmt::Result {
    let count = named.pieces().len();
    // A goal could not tell which soldier it means.
    let keeps_names = names_are_symbols(named) && !named.goal().iter().any(|piece| is_soldier(piece.name()));
    let symbols = (0..count).map(|index| plain_symbol(index, count));
    let board = if keeps_names {
        named.clone()
    } else {
        named.clone().renamed(symbols)
    };
    let by_shape = lettered_shapes(&board);
    let goal = [board.goal(), by_shape.clone()].concat();
    let draw = |pieces: &[Piece]| picture(&board, pieces, ".", &|index, _| pieces[index].name().to_owned());
    let start = draw(board.pieces());

    let is_usual = board.gates().is_empty() && by_shape.is_empty() && !goal.is_empty() && board.blank_count() > 0;
    let is_flat = board.rows().min(board.cols()) == 1;
    let leaves_no_doubt = is_usual && !is_flat && !could_be_rush_hour(&board) && is_self_evident(&board, &start);
    if !leaves_no_doubt && !has_format {
        f.write_str(FORMAT_LINE)?;
    }
    if !keeps_names {
        f.write_str(&names_setting(named))?;
    }
    f.write_str(&setting("metric", &board.metric()))?;
    if board.is_lengthwise() {
        f.write_str("rule: lengthwise\n")?;
    }
    let hidden = board.gates().iter().filter(|&&gate| board.piece_at(gate).is_some());
    write_list(
        f,
        "gates",
        hidden.map(|gate| format!("{},{}", gate.row + 1, gate.col + 1)),
    )?;
    write_list(f, "any", by_shape.iter().map(|piece| piece.name().to_owned()))?;
    write!(f, "{start}goal:\n{}", draw(&goal))
}

/// The goals by shape, each with a letter that no piece has.
fn lettered_shapes(board: &Board) -> Vec<Piece> {
    let is_free = |letter: &char| board.pieces().iter().all(|piece| piece.name() != letter.to_string());
    let letters = ('a'..='z').chain('α'..='ω').chain('가'..='힣').filter(is_free);
    let lettered = |(letter, shape): (char, &Piece)| Piece::new(letter, shape.cells().iter().copied());
    letters.zip(board.goal_shapes()).map(lettered).collect()
}

fn write_list(f: &mut fmt::Formatter<'_>, key: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        Ok(())
    } else {
        writeln!(f, "{key}: {}", items.join(" "))
    }
}
