//! Gets the text, and has the library read it.

use crate::Fallible;
use crate::options::{Kind, Options};
use crate::safe;
use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use puzzle_search::blocks::{self, Level, LevelKind};
use puzzle_search::huarong::Layout;
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{TextError, huarong};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub enum Task {
    Sliding(Box<Sliding>),
    Labyrinth(Labyrinth),
}

/// A sliding-block puzzle, and what was read with it.
pub struct Sliding {
    pub puzzle: blocks::Puzzle,
    pub kind: LevelKind,
    pub title: Option<String>,
    pub notes: Vec<String>,
    /// The goal in words, if the text shows none.
    pub assumed_goal: Option<String>,
}

/// Text, and where it comes from.
pub struct Input {
    pub name: String,
    pub text: String,
}

impl Sliding {
    /// The rules of the command line go before those of the text.
    pub fn of_huarong(puzzle: huarong::Puzzle, options: &Options) -> Self {
        let metric = options.metric.unwrap_or(puzzle.board().metric());
        let exit = options.exit.unwrap_or(puzzle.exit());
        let assumed_goal = Some(format!("the 2x2 piece at the bottom, in the {exit} exit"));
        let puzzle = puzzle.with_metric(metric).with_exit(exit).into();
        Self {
            puzzle,
            kind: LevelKind::Huarong,
            title: None,
            notes: Vec::new(),
            assumed_goal,
        }
    }

    fn of_blocks(puzzle: blocks::Puzzle, options: &Options) -> Fallible<Self> {
        if options.exit.is_some() {
            return Err("--exit is only for Huarong Road".into());
        }
        let metric = options.metric.unwrap_or(puzzle.board().metric());
        Ok(Self {
            puzzle: puzzle.with_metric(metric),
            kind: LevelKind::Blocks,
            title: None,
            notes: Vec::new(),
            assumed_goal: None,
        })
    }

    fn of_level(level: &Level, options: &Options) -> Fallible<Self> {
        let kind = level.kind();
        let title = level.title().map(String::from);
        let notes = level.notes().to_vec();
        if let Some(puzzle) = level.as_huarong() {
            return Ok(Self {
                title,
                notes,
                ..Self::of_huarong(puzzle.clone(), options)
            });
        }
        let assumed_goal = level.has_assumed_goal().then(|| match kind {
            LevelKind::RushHour => format!("{} at the right edge", level.puzzle().board().goal()[0].name()),
            _ => "the tiles in reading order, with the blank last".into(),
        });
        Ok(Self {
            kind,
            title,
            notes,
            assumed_goal,
            ..Self::of_blocks(level.puzzle().clone(), options)?
        })
    }
}

impl Task {
    fn of_labyrinth(labyrinth: Labyrinth, options: &Options) -> Fallible<Self> {
        match (options.metric, options.exit) {
            _ if options.boards => Err("--boards is not for labyrinths, whose route is drawn anyway".into()),
            (_, Some(_)) => Err("--exit is only for Huarong Road".into()),
            (Some(_), _) => Err("--metric is not for labyrinths".into()),
            (None, None) => Ok(Self::Labyrinth(labyrinth)),
        }
    }
}

impl From<Sliding> for Task {
    fn from(sliding: Sliding) -> Self {
        Self::Sliding(Box::new(sliding))
    }
}

impl Input {
    /// The file, the board in its place, or the pipe; `None` if there is none of them.
    pub fn given(argument: Option<&Path>) -> Fallible<Option<Self>> {
        let Some(path) = argument else {
            let piped = (!io::stdin().is_terminal()).then(|| Self::read(None)).transpose()?;
            return Ok(piped.filter(|input| !input.text.is_empty()));
        };
        let text = path.to_string_lossy().replace("\\n", "\n");
        // A name with an extension is a file that is missing, unless it is a whole puzzle.
        let has_extension = path
            .extension()
            .is_some_and(|end| end.to_string_lossy().starts_with(char::is_lowercase));
        if text == "-" || path.exists() || has_extension && blocks::parse_levels(&text).is_err() {
            return Self::read(argument).map(Some);
        }
        if Layout::named(&text).is_some() {
            return Err(format!("no file is called {text:?}; for the famous layout, say --layout {text:?}").into());
        }
        Ok(Some(Self {
            name: "the argument, which names no file".into(),
            text,
        }))
    }

    /// The text of `file`, or else of standard input.
    pub fn read(file: Option<&Path>) -> Fallible<Self> {
        let file = file.filter(|path| path.as_os_str() != "-");
        let mut bytes = Vec::new();
        match file {
            Some(path) => bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?,
            None => drop(io::stdin().read_to_end(&mut bytes)?),
        }
        let name = file.map_or("standard input".into(), |path| path.display().to_string());
        Ok(Self {
            name,
            text: encoding_rs::UTF_8.decode(&bytes).0.into(),
        })
    }

    /// The puzzles of the text.
    pub fn tasks(&self, options: &Options) -> Fallible<Vec<Task>> {
        let layouts = |puzzles: Vec<huarong::Puzzle>| {
            puzzles
                .into_iter()
                .map(|puzzle| Sliding::of_huarong(puzzle, options).into())
                .collect()
        };
        if let Some(notation) = options.notation {
            return Ok(layouts(vec![
                huarong::Puzzle::parse_as(&self.text, notation).map_err(|error| self.show(&error))?,
            ]));
        }
        if matches!(options.kind, None | Some(Kind::Labyrinth)) {
            let cases = theseus::parse_all(&self.text).and_then(|cases| {
                if cases.is_empty() {
                    Ok(vec![self.text.parse()?])
                } else {
                    Ok(cases)
                }
            });
            match cases {
                Ok(cases) => {
                    return cases
                        .into_iter()
                        .map(|case| Task::of_labyrinth(case, options))
                        .collect();
                }
                Err(error)
                    if options.kind.is_some() || !error.is_foreign() && blocks::parse_levels(&self.text).is_err() =>
                {
                    return Err(self.show(&error).into());
                }
                Err(_) => {}
            }
        }
        let levels = blocks::parse_levels(&self.text);
        let is_wanted = |level: &Level| {
            options
                .kind
                .is_none_or(|kind| (kind == Kind::Huarong) == level.as_huarong().is_some())
        };
        match (levels, options.kind) {
            (Ok(levels), _) if levels.iter().all(is_wanted) => levels
                .iter()
                .map(|level| Ok(Sliding::of_level(level, options)?.into()))
                .collect(),
            (Err(error), None) => Err(self.show(&error).into()),
            (_, Some(Kind::Huarong)) => Ok(layouts(
                huarong::parse_all(&self.text).map_err(|error| self.show(&error))?,
            )),
            _ => {
                let puzzles = blocks::parse_all(&self.text).map_err(|error| self.show(&error))?;
                puzzles
                    .into_iter()
                    .map(|puzzle| Ok(Sliding::of_blocks(puzzle, options)?.into()))
                    .collect()
            }
        }
    }

    /// `error`, above its line with a caret under the column.
    pub fn show<K: Copy>(&self, error: &TextError<K>) -> String {
        let unified = self.text.replace("\r\n", "\n");
        let line = unified.split(['\n', '\r']).nth(error.line() - 1).unwrap_or("");
        let hint = if line.contains('\u{fffd}') {
            " (the text is not UTF-8; save it as that)"
        } else {
            ""
        };
        // No terminal shows more than this beyond the column.
        let line = safe::line(&line.chars().take(error.column() + 200).collect::<String>());
        let at = line
            .char_indices()
            .nth(error.column() - 1)
            .map_or(line.len(), |(at, _)| at);
        let snippet = Snippet::source(line)
            .line_start(error.line())
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(at..at));
        let title = annotate_snippets::Level::ERROR
            .no_name()
            .primary_title(format!("{error}{hint}"));
        Renderer::plain().render(&[title.element(snippet)])
    }
}
