//! Solves a puzzle from a file or from standard input. Run it with `--help` for the options.

mod input;
mod options;
mod report;
mod solving;
#[cfg(test)]
mod tests;

use clap::Parser;
use input::Task;
use options::Options;
use puzzle_search::huarong::Layout;
use puzzle_search::{SearchError, theseus};
use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SAMPLE_LABYRINTH: &str = "3 4\n+-L*\n|*>+\nU-+v\n1 1\n3 4\n";

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    match run(&Options::parse(), &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // If standard error is closed too, the exit code still tells.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options, out: &mut impl Write) -> Fallible<()> {
    if options.judge {
        for labyrinth in theseus::parse_all(&input::read(options.file.as_deref())?)? {
            writeln!(out, "{}", theseus::solve(&labyrinth).map_or(-1, |solution| solution.steps() as i64))?;
        }
        return Ok(());
    }

    let tasks = if let Some(layout) = options.layout {
        vec![Task::Huarong(layout.puzzle()).with_rules(options)?]
    } else if let Some(text) = input::given(options.file.as_deref())? {
        let place = options.file.as_ref().map_or(String::new(), |file| format!("{}: ", file.display()));
        let tasks = input::recognise(&text, options).map_err(|error| format!("{place}{error}"))?;
        tasks.into_iter().map(|task| task.with_rules(options)).collect::<Fallible<_>>()?
    } else {
        let mut samples = vec![Task::Huarong(Layout::CLASSIC.puzzle()).with_rules(options)?];
        samples.extend(options.svg.is_none().then_some(Task::Labyrinth(SAMPLE_LABYRINTH.parse()?)));
        samples
    };
    if options.svg.is_some() && tasks.len() > 1 {
        return Err(format!("--svg draws one puzzle, and the text holds {}", tasks.len()).into());
    }
    let mut solve = solving::solver(options);
    let mut stop_reason = None;
    for (number, task) in tasks.into_iter().enumerate() {
        if number > 0 && !options.json {
            writeln!(out)?;
        }
        let answer = solve(task)?;
        report::write(&answer, options, out)?;
        out.flush()?;
        stop_reason = stop_reason.or(answer.stop_reason());
    }
    stop_reason.map_or(Ok(()), |reason| Err(format!("not proven: {}", SearchError::Stopped(reason)).into()))
}
