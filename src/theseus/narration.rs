//! Moves in words, such as `right 2, rotate, down`.

use super::{IllegalMove, Labyrinth, MAX_SIDE, Move, ParseError, ParseErrorKind};
use crate::SearchProblem;
use crate::text::{Line, before, fold, is_one_of, lines, plain, quoted};

/// The greatest count after `rotate`. A short text must not expand into a huge list of moves.
const MOST_PRESSES: usize = 99;

impl Labyrinth {
    /// `moves` from the start as one line of words, with a count after a move that repeats.
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    ///
    /// ```
    /// use puzzle_search::theseus::{self, Labyrinth};
    ///
    /// let labyrinth: Labyrinth = "1 3\n|||\n1 1\n1 3".parse()?;
    /// let solution = theseus::solve(&labyrinth).unwrap();
    /// assert_eq!(labyrinth.narrate(solution.moves())?, "rotate, right 2\n");
    /// assert_eq!(labyrinth.parse_moves("Rotate right right")?, solution.moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn narrate(&self, moves: &[Move]) -> Result<String, IllegalMove> {
        moves
            .iter()
            .try_fold(self.start(), |position, &mv| self.play(position, mv))?;
        let mut legs: Vec<String> = Vec::new();
        for run in moves.chunk_by(Move::eq) {
            for leg in run.chunks(most_repeats(run[0])) {
                legs.push(match leg.len() {
                    1 => leg[0].to_string(),
                    count => format!("{} {count}", leg[0]),
                });
            }
        }
        Ok(legs.join(", ") + "\n")
    }

    /// Reads moves from the start, as [`narrate`](Self::narrate) writes them or a player types them.
    ///
    /// A move is `up`, `right`, `down`, `left` or `rotate`, in any case. A count may follow it after a space, up to 99
    /// for `rotate`. Moves are separated by spaces, commas, semicolons or line ends. A line may begin with a number
    /// such as `1.`, and end in a comment. In the middle of a game, call this on the labyrinth [`at`](Self::at) that
    /// position.
    ///
    /// # Errors
    ///
    /// The first word that is not a move, or whose move is illegal, with its line and column.
    pub fn parse_moves(&self, text: &str) -> Result<Vec<Move>, ParseError> {
        let mut position = self.start();
        let mut moves: Vec<Move> = Vec::new();
        for line in lines(text) {
            let mut words = words_of(line).peekable();
            words.next_if(|word| is_numbering(&plain(word.line.text)));
            while let Some(Word { line: word, .. }) = words.next() {
                let mv = move_of(word)?;
                let count = words.next_if(Word::is_count).map(|count| count.line);
                for _ in 0..count.map_or(Ok(1), |count| count_of(count, mv))? {
                    position = self.play(position, mv).map_err(|illegal| {
                        let found = format!("the move {mv}, but {illegal}");
                        word.location.error(ParseErrorKind::IllegalMove, found, "a legal move")
                    })?;
                    moves.push(mv);
                }
            }
        }
        Ok(moves)
    }
}

fn most_repeats(mv: Move) -> usize {
    if mv == Move::Rotate { MOST_PRESSES } else { MAX_SIDE }
}

struct Word<'a> {
    line: Line<'a>,
    /// Whether a comma or a semicolon stands before it.
    is_separated: bool,
}

impl Word<'_> {
    /// In `right, 2 down` the number is meant for the next move, so it is not a count of the previous one.
    fn is_count(&self) -> bool {
        !self.is_separated && self.line.text.starts_with(|c| fold(c).is_ascii_digit())
    }
}

/// The words of a line, up to its comment.
fn words_of(mut rest: Line<'_>) -> impl Iterator<Item = Word<'_>> {
    const GAPS: &str = " ,;";
    std::iter::from_fn(move || {
        let after_spaces = rest.trim_start(" ");
        rest = after_spaces.trim_start(GAPS);
        if rest.text.is_empty() || rest.is_comment() {
            return None;
        }
        let is_separated = rest.text.len() < after_spaces.text.len();
        let line = rest.head(before(rest.text, |c| is_one_of(fold(c), GAPS)).len());
        rest = rest.skip(line.text.len());
        Some(Word { line, is_separated })
    })
}

fn is_numbering(word: &str) -> bool {
    word.strip_suffix(['.', ')'])
        .is_some_and(|number| number.parse::<u64>().is_ok())
}

fn move_of(word: Line) -> Result<Move, ParseError> {
    plain(word.text).parse().map_err(|_| {
        let expected = "a move: up, right, down, left or rotate, with any count behind it";
        word.location
            .error(ParseErrorKind::UnknownMove, quoted(word.text), expected)
    })
}

fn count_of(word: Line, mv: Move) -> Result<usize, ParseError> {
    let most = most_repeats(mv);
    match plain(word.text).parse() {
        Ok(count) if (1..=most).contains(&count) => Ok(count),
        _ => {
            let expected = format!("a count from 1 to {most}");
            Err(word
                .location
                .error(ParseErrorKind::UnknownMove, quoted(word.text), expected))
        }
    }
}
