//! From a puzzle to text.

use crate::blocks::Puzzle;
use crate::sliding::alphabet::is_soldier;
use crate::sliding::write::{
    FORMAT_LINE, is_self_evident, names_are_symbols, names_setting, picture, plain_symbol, setting,
};
use crate::sliding::{Board, Piece};
use std::fmt;

/// Text that parses to an equal puzzle: in the pieces' own symbols if they can do that, or else in plain ones with a
/// line of names. For a drawing, print the [`board`](Puzzle::board).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.board();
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
        let draw = |pieces: &[Piece]| picture(&board, pieces, ".", |index, _| pieces[index].name().to_owned());
        let start = draw(board.pieces());

        let is_usual = board.gates().is_empty() && by_shape.is_empty() && !goal.is_empty() && board.blank_count() > 0;
        if !(is_usual && board.rows().min(board.cols()) > 1 && is_self_evident(&board, &start)) {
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
