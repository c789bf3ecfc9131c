//! Solves a puzzle from a file or from standard input. Run it with `--help` for the options.

mod check;
mod input;
mod options;
mod report;
mod safe;
mod solving;
#[cfg(test)]
mod tests;

use clap::Parser;
use input::{Input, Sliding, Task};
use options::Options;
use puzzle_search::huarong::Layout;
use puzzle_search::{SearchError, StopReason, theseus};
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
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // If standard error is closed too, the exit code still tells.
            let _ = writeln!(io::stderr(), "error: {}", safe::lines(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options, out: &mut impl Write) -> Fallible<()> {
    if options.judge {
        let input = Input::read(options.file.as_deref())?;
        for labyrinth in theseus::parse_all(&input.text).map_err(|error| input.show(&error))? {
            writeln!(
                out,
                "{}",
                theseus::solve(&labyrinth).map_or(-1, |solution| solution.steps() as i64)
            )?;
        }
        return Ok(());
    }

    let tasks: Vec<Task> = if let Some(layout) = options.layout {
        vec![
            Sliding {
                title: Some(layout.name().into()),
                ..Sliding::of_huarong(layout.puzzle(), options)
            }
            .into(),
        ]
    } else if let Some(input) = Input::given(options.file.as_deref())? {
        input.tasks(options)?
    } else {
        let mut samples = vec![Sliding::of_huarong(Layout::CLASSIC.puzzle(), options).into()];
        let wants_one = options.svg.is_some() || options.check.is_some() || options.boards;
        samples.extend((!wants_one).then_some(Task::Labyrinth(SAMPLE_LABYRINTH.parse()?)));
        samples
    };
    if (options.svg.is_some() || options.check.is_some()) && tasks.len() > 1 {
        return Err(format!("--svg and --check take one puzzle, and the text holds {}", tasks.len()).into());
    }
    let typed = options
        .check
        .as_deref()
        .map(|file| Input::read(Some(file)))
        .transpose()?;
    let mut solve = solving::solver(options);
    let mut stop_reason = None;
    for (number, task) in tasks.into_iter().enumerate() {
        if number > 0 && !options.json {
            writeln!(out)?;
        }
        let answer = solve(task)?;
        if let Some(typed) = &typed {
            return check::judge(&answer, typed, options.json, out);
        }
        report::write(&answer, options, out)?;
        out.flush()?;
        stop_reason = stop_reason.or(answer.stop_reason());
    }
    let Some(reason) = stop_reason else { return Ok(()) };
    let remedy = match reason {
        StopReason::MemoryLimit => "allow more, as with --memory 8G",
        _ => "allow more, as with --time-limit 600 or --time-limit none",
    };
    Err(format!("not proven: {}; to go on, {remedy}", SearchError::Stopped(reason)).into())
}
