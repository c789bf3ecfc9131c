//! Finds the levels of a JSON text by its tokens. That needs no tree, so a level that is too large is refused before one
//! is built.

use super::sheet::refuse_too_large;
use super::{Caption, Kind, ParseError, Parsed};
use crate::text::{Line, Location, is_one_of, lines};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::ops::Range;

/// Whether `text` begins with an object or an array of objects, below any comments and a code fence.
pub(super) fn is_json(text: &str) -> bool {
    let start = below_comments(text, &mut |_| ()).text.trim_start();
    let Some(inside) = start.trim_start_matches('[').trim_start().strip_prefix('{') else {
        return false;
    };
    // An array of C has braces too, but no key.
    inside.chars().find(|c| is_one_of(*c, ":,{}[")) == Some(':')
}

/// `text` from its first line that is neither empty nor a comment, as if that rest were one line.
fn below_comments<'a>(text: &'a str, on_comment: &mut dyn FnMut(Line)) -> Line<'a> {
    let mut lines = lines(text);
    loop {
        let rest = lines.rest();
        match lines.next().map(|line| line.trim(" ")) {
            Some(line) if line.is_comment() => on_comment(line),
            Some(line) if line.text.is_empty() => {}
            _ => return rest,
        }
    }
}

/// Turns byte offsets into locations. It must be called in the order of the text.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    /// The last offset that was asked for, and its location.
    offset: usize,
    location: Location,
}

impl Cursor<'_> {
    pub fn location_at(&mut self, offset: usize) -> Location {
        let passed = self.text.get(self.offset..offset.min(self.text.len())).unwrap_or("");
        let mut previous = ' ';
        for c in passed.chars() {
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => {
                    self.location.line += 1;
                    self.location.column = 1;
                }
                _ => self.location.column += 1,
            }
            previous = c;
        }
        self.offset += passed.len();
        self.location
    }

    /// The error for a fault that the parser has found at `offset`.
    pub fn syntax_error(&mut self, offset: usize, cause: &str) -> ParseError {
        let found = format!("a fault in the JSON ({})", cause.to_lowercase().escape_debug());
        self.location_at(offset)
            .error(Kind::UnknownSymbol, found, "well-formed JSON")
    }
}

/// The bytes of one level, and the comments above it and within it.
pub(super) struct Span {
    pub bytes: Range<usize>,
    pub comments: Vec<Caption>,
}

/// Where the scanner stands among the levels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    TopLevel,
    InArray { expects_comma: bool },
}

pub(super) struct Spans<'a> {
    scanner: Scanner<'a>,
    pub cursor: Cursor<'a>,
    nesting: Nesting,
    /// Those that have been passed since the last level.
    pub comments: Vec<Caption>,
}

impl<'a> Spans<'a> {
    pub fn new(text: &'a str) -> Parsed<Self> {
        let mut comments: Vec<Caption> = Vec::new();
        let mut outcome = Ok(());
        let document = below_comments(text, &mut |line| {
            if outcome.is_ok() && !line.text.starts_with("```") {
                outcome = add_comment(&mut comments, line);
            }
        });
        outcome?;
        let Line { text, location } = document.trim_end(" `");
        Ok(Self {
            scanner: Scanner::new(text, &ScannerOptions::default()),
            cursor: Cursor {
                text,
                offset: 0,
                location,
            },
            nesting: Nesting::TopLevel,
            comments,
        })
    }

    /// The next level. Levels stand in an array, or one below another.
    pub fn next(&mut self) -> Parsed<Option<Span>> {
        loop {
            let token = self.next_token()?;
            self.nesting = match (token, self.nesting) {
                (None, Nesting::TopLevel) => return Ok(None),
                (None, _) => return Err(self.cursor.syntax_error(usize::MAX, "unterminated array")),
                (Some(Token::OpenBracket), Nesting::TopLevel)
                | (Some(Token::Comma), Nesting::InArray { expects_comma: true }) => {
                    Nesting::InArray { expects_comma: false }
                }
                (Some(Token::Comma), Nesting::TopLevel) | (Some(Token::CloseBracket), Nesting::InArray { .. }) => {
                    Nesting::TopLevel
                }
                (Some(_), Nesting::InArray { expects_comma: true }) => {
                    return Err(self.cursor.syntax_error(self.scanner.token_start(), "expected comma"));
                }
                (Some(first), _) => return self.rest_of_level(first).map(Some),
            };
        }
    }

    /// Scans to the end of the value that begins with the token `first`.
    fn rest_of_level(&mut self, first: Token<'a>) -> Parsed<Span> {
        if let Nesting::InArray { expects_comma } = &mut self.nesting {
            *expects_comma = true;
        }
        let start = self.scanner.token_start();
        let location = self.cursor.location_at(start);
        let mut token = Some(first);
        let mut depth: usize = 0;
        let mut values: usize = 0;
        while let Some(current) = token {
            match current {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            values += usize::from(!matches!(
                current,
                Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket
            ));
            refuse_too_large(values, 0, location)?;
            token = if depth == 0 { None } else { self.next_token()? };
        }
        // The parser names what is wrong with a value that the text breaks off.
        let end = if depth == 0 {
            self.scanner.token_end()
        } else {
            self.cursor.text.len()
        };
        Ok(Span {
            bytes: start..end,
            comments: std::mem::take(&mut self.comments),
        })
    }

    /// The next token that is not a comment.
    fn next_token(&mut self) -> Parsed<Option<Token<'a>>> {
        loop {
            let scanned = self.scanner.scan();
            match scanned.map_err(|error| self.cursor.syntax_error(error.range().start, &error.kind().to_string()))? {
                Some(Token::CommentLine(text) | Token::CommentBlock(text)) => {
                    let location = self.cursor.location_at(self.scanner.token_start());
                    add_comment(&mut self.comments, Line { location, text })?;
                }
                token => return Ok(token),
            }
        }
    }
}

fn add_comment(comments: &mut Vec<Caption>, comment: Line) -> Parsed<()> {
    comments.extend(Some(Caption::of_comment(comment)).filter(|caption| !caption.text.is_empty()));
    refuse_too_large(0, comments.len(), comment.location)
}
