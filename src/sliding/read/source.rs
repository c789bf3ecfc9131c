//! Sorts the lines of one puzzle into settings, notes and lines of symbols.

use super::decoration::{is_border, is_short_rule, lines_of_row, members};
use super::row::{Row, rows_of, strict_row};
use super::sense::{Sense, is_bare_heading};
use super::settings::{Settings, word_of};
use super::{Dialect, Kind, ParseError, Parsed, Part, SourceLine, Symbol, drawing};
use crate::text::{Line, Place, fold};

const MAX_SYMBOLS: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct Source<'a> {
    pub dialect: Dialect,
    pub settings: Settings<'a>,
    /// Each has at least one row.
    pub lines: Vec<SourceLine<'a>>,
    /// The comments, and lines such as `par: 12`.
    pub notes: Vec<Line<'a>>,
    /// Which of the lines is the first below the goal's heading, and where that stands.
    pub heading: Option<(usize, Place)>,
    /// Whether the text says `goal: none`.
    pub denies_goal: bool,
    /// The line after the last content.
    pub end: Place,
}

impl<'a> Source<'a> {
    pub fn scan(lines: &mut dyn Iterator<Item = Line<'a>>, dialect: Dialect) -> Parsed<Self> {
        let mut source = Self {
            dialect,
            ..Self::default()
        };
        let (mut content, mut symbols): (Vec<Line>, usize) = (Vec::new(), 0);
        for line in lines.flat_map(members) {
            let Some(rest) = source.take_line(line, content.len())? else {
                continue;
            };
            symbols += rest.text.chars().filter(|&c| c != ' ').count();
            if symbols > MAX_SYMBOLS {
                return Err(line
                    .place
                    .error(Kind::TooLarge, format!("over {MAX_SYMBOLS} symbols"), "one board"));
            } else if !rest.text.is_empty() || content.last().is_some_and(|above| !above.text.is_empty()) {
                content.push(rest);
            }
        }
        let Dialect {
            has_walls_and_goal,
            has_goal_apart,
            is_strict,
            ..
        } = source.dialect;
        if source.heading.is_none() && has_walls_and_goal && !has_goal_apart && !is_strict {
            source.take_bare_heading(&mut content);
        }
        let (board, goal) = content.split_at(source.heading.map_or(content.len(), |(index, _)| index));
        source.push_picture(board)?;
        source.heading = source.heading.map(|(_, place)| (source.lines.len(), place));
        source.push_picture(goal)?;
        source.know_blanks().map(|()| source)
    }

    pub fn whole(&self) -> Part<'_, 'a> {
        (&self.lines, self.end)
    }

    /// Whether it is settled which symbols are blanks.
    pub fn knows_blanks(&self) -> bool {
        self.dialect.is_strict || self.settings.has("blank")
    }

    /// Applies the setting `blank:`.
    pub fn know_blanks(&mut self) -> Parsed<()> {
        let Some(blanks) = self.settings.symbols("blank")? else {
            return Ok(());
        };
        self.symbols_mut().for_each(|symbol| symbol.know_blanks(&blanks));
        Ok(())
    }

    pub fn symbols_mut(&mut self) -> impl Iterator<Item = &mut Symbol> {
        self.lines
            .iter_mut()
            .flat_map(|line| &mut line.rows)
            .flat_map(|row| &mut row.symbols)
    }

    /// `error`, or a plainer one if the text is a list of blocks as courses hand them out, and no picture at all.
    pub fn or_block_list(&self, error: ParseError) -> ParseError {
        let Some((first, rest)) = self.lines.split_first().filter(|_| self.lines.len() > 1) else {
            return error;
        };
        // The size of the tray, and then four numbers a block.
        let is_tray = matches!(first.numbers()[..], [rows, cols] if (rows, cols) != (rest.len(), 4))
            && rest.iter().all(|line| line.numbers().len() == 4);
        // A name, H or V, and three numbers a vehicle.
        let are_vehicles = rest.iter().map(SourceLine::symbols).all(|symbols| {
            let has_axis = symbols
                .iter()
                .any(|symbol| matches!(symbol.text.as_str(), "H" | "V" | "h" | "v"));
            has_axis && symbols.len() < 12 && symbols.iter().filter(|symbol| symbol.is_number()).count() >= 3
        });
        let found = "a list of blocks with their coordinates";
        let expected = "a picture of the board; a program can load such a list through `blocks::Builder`";
        if is_tray || are_vehicles {
            first.rows[0].place.error(Kind::BlockList, found, expected)
        } else {
            error
        }
    }

    /// Takes in a setting, a note or the heading, which has so many lines `above` it. Returns what is left for a picture.
    fn take_line(&mut self, line: Line<'a>, above: usize) -> Parsed<Option<Line<'a>>> {
        let (sense, mut content, comment) = self.dialect.sense(line)?;
        self.notes.extend(comment);
        match sense {
            Sense::Setting(key) => self.settings.insert(key, line.place, content, self.dialect.keys)?,
            Sense::Heading if !self.dialect.has_walls_and_goal => {
                let hint = "a board alone, or `//` before a note; `exit:` moves the exit, and `blocks` takes any goal";
                return Err(line.place.error(Kind::BadGoal, "a goal", hint).foreign());
            }
            Sense::Heading if self.heading.replace((above, line.place)).is_some() => {
                let expected = "one puzzle; `parse_all` reads a list";
                return Err(line.place.error(Kind::TrailingText, "a second goal", expected));
            }
            Sense::Heading if word_of(content) == "none" => (self.denies_goal, content) = (true, line.head(0)),
            Sense::Note => self.notes.push(std::mem::replace(&mut content, line.head(0))),
            Sense::Heading | Sense::Empty | Sense::Symbols => {}
        }
        Ok((!matches!(sense, Sense::Setting(_))).then_some(content))
    }

    /// `GOAL` may be a row and `# goal` a mere comment, so they count only between pictures that have no other heading.
    fn take_bare_heading(&mut self, content: &mut [Line<'a>]) {
        let mut written = content
            .iter()
            .filter(|line| !line.text.is_empty())
            .map(|line| line.place.line);
        let Some((first, last)) = written.next().zip(written.next_back()) else {
            return;
        };
        let is_heading = |line: &&Line| (first + 1..last).contains(&line.place.line) && is_bare_heading(**line);
        let Some(&Line { place, .. }) = content.iter().chain(&self.notes).find(is_heading) else {
            return;
        };
        content
            .iter_mut()
            .filter(|line| line.place == place)
            .for_each(|line| line.text = "");
        self.notes.retain(|note| note.place != place);
        self.heading = Some((content.partition_point(|line| line.place < place), place));
    }

    fn push_picture(&mut self, content: &[Line<'a>]) -> Parsed<()> {
        let lengths = || {
            content
                .iter()
                .map(|line| line.text.trim().chars().count())
                .filter(|&length| length > 0)
        };
        let is_column = lengths().min() != lengths().max() && lengths().max() <= Some(3);
        let is_parted = is_column || content.iter().any(|line| line.text.trim().contains(' '));
        let last = content
            .iter()
            .rposition(|line| line.text.chars().any(|c| !" ,;]})".contains(fold(c))));
        let writes_blanks = content.iter().any(|line| line.text.contains(['.', '0', '_', '空']));

        let mut at: usize = 0;
        while let Some(&line) = content.get(at) {
            let is_in_table = |line: &&Line| line.text.contains('|');
            let is_second_of_table = content[..=at].iter().rev().take(3).take_while(is_in_table).count() == 2;
            let mut taken: usize = 1;
            if self.dialect.is_strict {
                self.push(line, strict_row(line, is_parted).into_iter().collect(), true);
            } else if let Some(rows) = drawing::rows_of(&content[at..]) {
                taken = 1 + 2 * rows.len();
                for row in rows {
                    self.push(
                        Line {
                            place: row.place,
                            text: "",
                        },
                        vec![row],
                        true,
                    );
                }
            } else if is_border(line) || is_second_of_table && is_short_rule(line, writes_blanks)? {
                self.lines
                    .last_mut()
                    .into_iter()
                    .for_each(|above| above.is_header |= is_second_of_table);
            } else {
                taken = lines_of_row(&content[at..]);
                let rows = rows_of(&content[at..at + taken], Some(at) == last);
                let is_empty = !rows.iter().any(Row::is_written) && !line.text.contains(['[', ']', '|']);
                self.lines
                    .last_mut()
                    .into_iter()
                    .for_each(|above| above.empty_line_follows |= is_empty);
                self.push(line, rows, false);
            }
            at += taken;
        }
        Ok(())
    }

    fn push(&mut self, written: Line<'a>, rows: Vec<Row>, is_certain: bool) {
        if !rows.is_empty() {
            self.lines.push(SourceLine {
                written,
                rows,
                is_certain,
                ..SourceLine::default()
            });
            self.end.line = written.place.line + 1;
        }
    }
}
