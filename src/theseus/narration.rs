//! Moves in words, such as `right 2, rotate, down`.

use super::{IllegalMove, Labyrinth, MAX_SIDE, Move, ParseError, ParseErrorKind};
use crate::SearchProblem;
use crate::text::{Line, before, fold, is_one_of, lines, plain, quoted};

/// The greatest count behind `rotate`. A short text must not stand for countless moves.
const MOST_PRESSES: usize = 99;

impl Labyrinth {
    /// `moves` from the start as one line of words, with a count behind a move that repeats.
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
    /// A move is `up`, `right`, `down`, `left` or `rotate`, in any case, perhaps with a count behind it: up to 99 for
    /// `rotate`. Spaces, commas, semicolons or lines part them. A line may begin with a number such as `1.`, and end in a
    /// comment. For the middle of a game, ask the labyrinth [`at`](Self::at) that position.
    ///
    /// # Errors
    ///
    /// The first word that is no move, or whose move is illegal, with its line and column.
    pub fn parse_moves(&self, text: &str) -> Result<Vec<Move>, ParseError> {
        let mut position = self.start();
        let mut moves: Vec<Move> = Vec::new();
        for line in lines(text) {
            let mut words = words_of(line).peekable();
            words.next_if(|word| is_numbering(&plain(word.text)));
            while let Some(word) = words.next() {
                let mv = move_of(word)?;
                let count = words.next_if(|word| word.text.starts_with(|c| fold(c).is_ascii_digit()));
                for _ in 0..count.map_or(Ok(1), |count| count_of(count, mv))? {
                    position = self.play(position, mv).map_err(|illegal| {
                        let found = format!("the move {mv}, but {illegal}");
                        word.place.error(ParseErrorKind::IllegalMove, found, "a legal move")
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

/// The words of a line, up to its comment.
fn words_of(mut rest: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    const GAPS: &str = " ,;";
    std::iter::from_fn(move || {
        rest = rest.trim_start(GAPS);
        if rest.text.is_empty() || rest.is_comment() {
            return None;
        }
        let word = rest.head(before(rest.text, |c| is_one_of(fold(c), GAPS)).len());
        rest = rest.skip(word.text.len());
        Some(word)
    })
}

fn is_numbering(word: &str) -> bool {
    word.strip_suffix(['.', ')'])
        .is_some_and(|number| number.parse::<u64>().is_ok())
}

fn move_of(word: Line) -> Result<Move, ParseError> {
    plain(word.text).parse().map_err(|_| {
        let expected = "a move: up, right, down, left or rotate";
        word.place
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
                .place
                .error(ParseErrorKind::UnknownMove, quoted(word.text), expected))
        }
    }
}
