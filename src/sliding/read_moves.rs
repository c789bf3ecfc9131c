//! Reads moves in the words that [`Board::narrate`] writes.

use super::{Board, MAX_CELLS, Move, Obstacle, ParseError, ParseErrorKind, Piece};
use crate::grid::{Cell, Direction};
use crate::text::{Line, lines, plain, quoted};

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
        for line in lines(text).map(|line| line.skip_while(|c| c == ' ')) {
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
        let fault = |kind, found: String, expected: &str| line.place.error(kind, found, expected);
        let meant = |is_name: fn(&str, &str) -> bool| -> Vec<(&Piece, Vec<Direction>)> {
            let way = |piece: &Piece| {
                let label = piece.visible_label();
                let (name, rest) = line.text.split_at_checked(label.len())?;
                way_of(rest, piece.origin()).filter(|_| is_name(name, &label))
            };
            self.pieces()
                .iter()
                .filter_map(|piece| Some((piece, way(piece)?)))
                .collect()
        };
        let meant = Some(meant(str::eq))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| meant(str::eq_ignore_ascii_case));
        let (mut legal, illegal): (Vec<_>, Vec<_>) = meant
            .iter()
            .map(|(piece, way)| self.follow(piece.origin(), way))
            .partition(Result::is_ok);
        match (legal.pop(), legal.is_empty(), illegal.first()) {
            (Some(Ok(played)), true, _) => Ok(played),
            (Some(_), ..) => {
                let found = format!("{}, which more than one piece can do", quoted(line.text));
                Err(fault(
                    ParseErrorKind::Ambiguous,
                    found,
                    "its place after the name, as in `(row 4, column 2)`",
                ))
            }
            (None, _, Some(Err(cause))) => Err(fault(
                ParseErrorKind::IllegalMove,
                format!("{}, but {cause}", quoted(line.text)),
                "a legal move",
            )),
            _ => {
                let expected = "the name of a piece and its way, as in `A right 2, down`";
                Err(fault(ParseErrorKind::BadMove, quoted(line.text), expected))
            }
        }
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
    if has_number {
        sign.skip(1).skip_while(|c| c == ' ')
    } else {
        line
    }
}

/// The steps of `(row 4, column 2) left 2, down`, unless the place is not `origin` or the words are no way.
fn way_of(text: &str, origin: Cell) -> Option<Vec<Direction>> {
    let text = plain(text.split("//").next()?);
    let mut words = text
        .split([' ', ',', '(', ')'])
        .filter(|word| !word.is_empty())
        .peekable();
    if words.peek() == Some(&"row") {
        let place = [
            "row",
            &(origin.row + 1).to_string(),
            "column",
            &(origin.col + 1).to_string(),
        ];
        words.by_ref().take(place.len()).eq(place).then_some(())?;
    }
    let mut way: Vec<Direction> = Vec::new();
    while let Some(word) = words.next() {
        let count = words
            .next_if(|word| word.starts_with(|c: char| c.is_ascii_digit()))
            .map_or(Ok(1), str::parse)
            .ok()?;
        (1..=MAX_CELLS - way.len()).contains(&count).then_some(())?;
        way.extend(std::iter::repeat_n(word.parse::<Direction>().ok()?, count));
    }
    Some(way).filter(|way| !way.is_empty())
}
