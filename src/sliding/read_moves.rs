//! Reads moves in the words that [`Board::narrate`] writes.

use super::{Board, MAX_CELLS, Move, Obstacle, ParseError, ParseErrorKind};
use crate::grid::{Cell, Direction};
use crate::text::{Line, first_words, is_one_of, lines, plain, quoted};

/// More than a place and the longest way have, with a count for each step.
const TOO_MANY_WORDS: usize = 4 + 2 * MAX_CELLS + 1;

impl Board {
    /// Reads moves as [`narrate`](Self::narrate) writes them, one on each line, and plays them from this board.
    ///
    /// The numbers may be left out, and directions may be in any case. So may a name, and the place after a shared name
    /// may be left out, where only one piece can be meant. Empty lines and comments after `//` are passed over.
    ///
    /// # Errors
    ///
    /// The first line that is no move, could mean two pieces, or breaks the rules anywhere on its way.
    ///
    /// ```
    /// use puzzle_search::blocks::Puzzle;
    ///
    /// let puzzle = Puzzle::parse("A../##.", ".../..A")?;
    /// let moves = puzzle.board().parse_moves("A Right\n2. A right, down")?;
    /// assert_eq!(puzzle.board().narrate(&moves)?, "1. A right\n2. A right, down\n");
    /// assert_eq!(puzzle.board().parse_moves("A right\nA down").unwrap_err().line(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_moves(&self, text: &str) -> Result<Vec<Move>, ParseError> {
        let mut board = self.clone();
        let mut moves: Vec<Move> = Vec::new();
        for line in lines(text).map(|line| line.trim_start(" ")) {
            if !line.text.is_empty() && !line.is_comment() {
                let mv: Move;
                (mv, board) = board.read_move(without_number(line))?;
                moves.push(mv);
            }
        }
        Ok(moves)
    }

    /// The move of one line, and the board after it.
    fn read_move(&self, line: Line) -> Result<(Move, Self), ParseError> {
        let mut meant = self.ways_named(line.text, str::eq);
        if meant.is_empty() {
            meant = self.ways_named(line.text, str::eq_ignore_ascii_case);
        }
        let shown = quoted(line.text);
        let mut played: Option<(Move, Self)> = None;
        let mut first_obstacle: Option<Obstacle> = None;
        for (origin, way) in meant {
            match self.follow(origin, &way) {
                Ok(_) if played.is_some() => {
                    let found = format!("{shown}, which more than one piece can do");
                    let expected = "its place after the name, as in `(row 4, column 2)`";
                    return Err(line.place.error(ParseErrorKind::Ambiguous, found, expected));
                }
                Ok(legal) => played = Some(legal),
                Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
            }
        }
        played.ok_or_else(|| {
            if let Some(cause) = first_obstacle {
                line.place.error(
                    ParseErrorKind::IllegalMove,
                    format!("{shown}, but {cause}"),
                    "a legal move",
                )
            } else {
                let expected = "the name of a piece and its way, as in `A right 2, down`";
                line.place.error(ParseErrorKind::BadMove, shown, expected)
            }
        })
    }

    /// The origin and the way of each piece that `text` may speak of.
    fn ways_named(&self, text: &str, is_name: fn(&str, &str) -> bool) -> Vec<(Cell, Vec<Direction>)> {
        let mut ways = Vec::new();
        for piece in self.pieces() {
            let label = piece.visible_label();
            if let Some((name, rest)) = text.split_at_checked(label.len())
                && is_name(name, &label)
                && let Some(way) = way_of(rest, piece.origin())
            {
                ways.push((piece.origin(), way));
            }
        }
        ways
    }

    /// Takes the piece at `origin` cell by cell along `way`, which must make one move.
    fn follow(&self, origin: Cell, way: &[Direction]) -> Result<(Move, Self), Obstacle> {
        let mut board = self.clone();
        let mut at = origin;
        for &direction in way {
            let step = at
                .step(direction)
                .and_then(|next| Move::new(at, next))
                .ok_or(Obstacle::Edge)?;
            board.slide(0, step).map_err(|error| error.obstacle)?;
            at = step.destination();
        }
        let mv = Move::new(origin, at).ok_or(Obstacle::Stays)?;
        Ok((mv, self.play(mv).map_err(|error| error.obstacle)?))
    }
}

/// `line` without `12.` or `12)` at its head.
fn without_number(line: Line<'_>) -> Line<'_> {
    let sign = line.skip_while(|c| c.is_ascii_digit());
    let has_number = sign.text.len() < line.text.len() && sign.text.starts_with(['.', ')']);
    if has_number { sign.skip(1).trim_start(" ") } else { line }
}

/// The steps of `(row 4, column 2) left 2, down`, unless the place is not `origin` or the words are no way.
fn way_of(text: &str, origin: Cell) -> Option<Vec<Direction>> {
    let text = plain(text.split("//").next()?);
    let words = first_words(&text, |c| is_one_of(c, " ,()"), TOO_MANY_WORDS);
    let mut rest = &words[..];
    if let ["row", row, "column", col, behind @ ..] = rest {
        if *row != (origin.row + 1).to_string() || *col != (origin.col + 1).to_string() {
            return None;
        }
        rest = behind;
    }
    let mut way: Vec<Direction> = Vec::new();
    while let [word, behind @ ..] = rest {
        let count = behind
            .first()
            .filter(|next| next.starts_with(|c: char| c.is_ascii_digit()));
        rest = &behind[usize::from(count.is_some())..];
        let count: usize = count.map_or(Some(1), |count| count.parse().ok())?;
        if count == 0 || count > MAX_CELLS - way.len() {
            return None;
        }
        way.resize(way.len() + count, word.parse().ok()?);
    }
    (!way.is_empty()).then_some(way)
}
