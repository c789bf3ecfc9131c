//! Reads moves in the words that [`Board::narrate`] writes.

use super::{Board, MAX_CELLS, Move, Obstacle, ParseError, ParseErrorKind};
use crate::grid::{Cell, Direction};
use crate::text::{Line, before, first_words, is_one_of, lines, plain, quoted};

/// No move has this many words: a row and a column, and the longest path with a count for each step.
const TOO_MANY_WORDS: usize = 4 + 2 * MAX_CELLS + 1;

/// How closely a line must follow what [`Board::narrate`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Narrated,
    /// The commas between directions may be missing.
    Loose,
    /// The name may be in another case too.
    AnyCase,
}

impl Board {
    /// Reads moves as [`narrate`](Self::narrate) writes them, one on each line, and plays them from this board.
    ///
    /// A move is the name of a piece and its path, as in `A right 2, down`. A count stands behind its direction. The line
    /// numbers are optional, and case is ignored unless it tells two pieces apart. The row and column after a shared name
    /// are optional where only one piece can make the move. Empty lines and comments after `//` are skipped.
    ///
    /// # Errors
    ///
    /// The first line that is not one move, could mean two pieces, or breaks the rules anywhere on its path.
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
        // With pieces named `A` and `A up`, a loose reading of `A up left` would fit both.
        let mut readings = [Spelling::Narrated, Spelling::Loose, Spelling::AnyCase].into_iter();
        let meant = readings
            .find_map(|spelling| Some(self.paths_named(line.text, spelling)).filter(|paths| !paths.is_empty()))
            .unwrap_or_default();
        let shown = quoted(line.text);
        let mut played: Option<(Move, Self)> = None;
        let mut first_obstacle: Option<Obstacle> = None;
        for (origin, path) in meant {
            match self.follow(origin, &path) {
                Ok(_) if played.is_some() => {
                    let found = format!("{shown}, which more than one piece can do");
                    let expected = "its row and column after the name, as in `(row 4, column 2)`";
                    return Err(line.location.error(ParseErrorKind::Ambiguous, found, expected));
                }
                Ok(legal) => played = Some(legal),
                Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
            }
        }
        played.ok_or_else(|| {
            if let Some(cause) = first_obstacle {
                line.location.error(
                    ParseErrorKind::IllegalMove,
                    format!("{shown}, but {cause}"),
                    "a legal move",
                )
            } else {
                let expected = "one move on each line: the name of a piece and its path, as in `A right 2, down`";
                line.location.error(ParseErrorKind::BadMove, shown, expected)
            }
        })
    }

    /// The origin and the path of each piece that `text` may speak of.
    fn paths_named(&self, text: &str, spelling: Spelling) -> Vec<(Cell, Vec<Direction>)> {
        let mut paths = Vec::new();
        for piece in self.pieces() {
            let label = piece.visible_label();
            if let Some((name, rest)) = text.split_at_checked(label.len())
                && (name == label || spelling == Spelling::AnyCase && name.eq_ignore_ascii_case(&label))
                && let Some(path) = self.path_of(rest, piece.origin(), spelling)
            {
                paths.push((piece.origin(), path));
            }
        }
        paths
    }

    /// The steps of `(row 4, column 2) left 2, down`. It is `None` if that cell is not `origin`, or the words are no path.
    fn path_of(&self, text: &str, origin: Cell, spelling: Spelling) -> Option<Vec<Direction>> {
        let text = plain(text.split("//").next()?);
        let legs = without_cell(&text, origin)?.split(',');
        let mut path: Vec<Direction> = Vec::new();
        for leg in legs {
            let words = first_words(leg, |c| is_one_of(c, " ()"), TOO_MANY_WORDS);
            let mut rest = &words[..];
            while let [direction, behind @ ..] = rest {
                let count = behind
                    .first()
                    .filter(|next| next.starts_with(|c: char| c.is_ascii_digit()));
                rest = &behind[usize::from(count.is_some())..];
                // In `1 down 2 right`, the 2 may be the next piece.
                let may_be_name = count.is_some_and(|count| self.pieces().iter().any(|piece| piece.name() == *count));
                let count: usize = count.map_or(Some(1), |count| count.parse().ok())?;
                let needs_comma = !rest.is_empty() && (may_be_name || spelling == Spelling::Narrated);
                if needs_comma || count == 0 || count > MAX_CELLS - path.len() {
                    return None;
                }
                path.resize(path.len() + count, direction.parse().ok()?);
            }
            if words.is_empty() && spelling == Spelling::Narrated {
                return None;
            }
        }
        (!path.is_empty()).then_some(path)
    }

    /// Takes the piece at `origin` cell by cell along `path`, which must make one move.
    fn follow(&self, origin: Cell, path: &[Direction]) -> Result<(Move, Self), Obstacle> {
        let mut board = self.clone();
        let mut at = origin;
        for &direction in path {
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

/// `text` without `(row 4, column 2)` at its head. It is `None` if it names a cell other than `origin`.
fn without_cell(text: &str, origin: Cell) -> Option<&str> {
    let is_gap = |c: char| is_one_of(c, " ,()");
    if first_words(text, is_gap, 1) != ["row"] {
        return Some(text);
    }
    let mut rest = text;
    for expected in first_words(&origin.to_string(), is_gap, 4) {
        rest = rest.trim_start_matches(is_gap);
        rest = rest
            .strip_prefix(expected)
            .filter(|_| before(rest, is_gap) == expected)?;
    }
    Some(rest)
}
