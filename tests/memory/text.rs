//! No reader takes much more memory than its text.

use crate::measured;
use puzzle_search::{blocks, huarong, theseus};

const BYTES: usize = 4 << 20;

pub fn bulk_is_counted_before_it_is_stored() {
    let board = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q";
    // Each has a head, a part that repeats, a tail, and the most bytes of heap for each byte of text. Notes are kept.
    let shapes = [
        ("{\"board\": [", "1,", "0]}", 1),
        ("[{\"board\": [", "[],", "[]]}]", 1),
        ("{\"board\": \"A.", " ", "\"}", 4),
        ("[", "1,", "0]", 16),
        ("HAAI", " ", &board[4..], 1),
        ("HAAI", "\t", &board[4..], 1),
        ("", "```\n", board, 1),
        ("", "//\n", board, 1),
        ("", "a", ": 1", 2),
        ("", "// a note\n", board, 24),
    ];
    let readers: [fn(&str) -> bool; 6] = [
        |text| blocks::parse_levels(text).is_ok(),
        |text| text.parse::<blocks::Puzzle>().is_ok(),
        |text| huarong::parse_all(text).is_ok(),
        |text| text.parse::<huarong::Puzzle>().is_ok(),
        |text| theseus::parse_all(text).is_ok(),
        |text| text.parse::<theseus::Labyrinth>().is_ok(),
    ];
    for (head, part, tail, most) in shapes {
        let text = [head, &part.repeat(BYTES / part.len()), tail].concat();
        for (number, read) in readers.into_iter().enumerate() {
            let (_, peak, _) = measured(|| read(&text));
            assert!(
                peak <= most * BYTES,
                "reader {number} took {peak} bytes for {head}{part:?}…"
            );
        }
    }
}
