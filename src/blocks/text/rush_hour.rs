//! Rush Hour: a square of vehicles that move lengthwise, of which one must reach the right edge.

use super::{Text, pictures};
use crate::grid::Cell;
use crate::sliding::alphabet::is_number;
use crate::sliding::read::{Kind, Parsed, Picture, Role, Symbol};
use crate::sliding::{Board, Piece};
use crate::text::{Line, counted};

pub(super) fn read(text @ Text { board, settings, .. }: &Text) -> Option<Parsed<Board>> {
    let is_line = board.rows == 1 && text.is_flat();
    let square = if is_line {
        without_counts(board).squared()
    } else {
        Some(text.board.clone())
    };
    let square = square.filter(|square| square.rows == square.cols && square.rows >= 3);
    let Some(goal) = &text.goal else {
        let found = format!("{} of {} symbols", counted(board.rows, "line"), board.cols);
        let expected = "one line of 36, or another square number, for Rush Hour; `parse_all` reads a list";
        return match square.filter(|square| !has_block(square) || settings.has("car")) {
            Some(square) => Some(puzzle(text, square, None)),
            None => (board.cols > 30).then(|| Err(board.place().error(Kind::RaggedRow, found, expected))),
        };
    };

    // With a goal, the plain notation has every board that nothing marks as Rush Hour.
    let (square, goal) = (square?, goal.clone().ok()?);
    let has_letter_blanks = !square.has_blank() && ["o", "O"].iter().any(|it| cells_of(&goal, it).len() > square.cols);
    let is_marked = has_letter_blanks || settings.has("car") || settings.symbols("blank") == Ok(Some(vec!["o".into()]));
    let is_plain = || {
        pictures::read(text)
            .err()
            .is_none_or(|error| error.kind() == Kind::Ambiguous)
    };
    if !is_marked && (!is_line || goal.size() == board.size() && is_plain()) {
        return None;
    }
    let reading = puzzle(text, square, goal.squared().filter(|_| goal.rows == 1).or(Some(goal)));
    (reading.is_ok() || is_marked && !settings.has("blank") || is_line && board.cols >= 36).then_some(reading)
}

/// Michael Fogleman's database puts a line between a count of moves and a count of states.
fn without_counts(line: &Picture) -> Picture {
    let words: Vec<&[Symbol]> = line.symbols.chunk_by(Symbol::touches).collect();
    match words
        .iter()
        .filter(|word| !word.iter().all(Symbol::is_number))
        .collect::<Vec<_>>()[..]
    {
        [word] if words.len() <= 3 => Picture {
            rows: 1,
            cols: word.len(),
            symbols: word.to_vec(),
        },
        _ => line.clone(),
    }
}

/// The counts beside such a line.
pub(super) fn counts_beside(line: Line<'_>) -> Option<[Line<'_>; 2]> {
    let board = line.text.split(' ').find(|word| word.len() >= 9 && !is_number(word))?;
    let sides = line
        .text
        .find(board)
        .map(|at| [line.head(at), line.skip(at + board.len())])?;
    sides
        .iter()
        .all(|side| side.text.split_whitespace().all(is_number))
        .then_some(sides)
}

/// Whether a piece covers 2x2, as no vehicle does. `O` may be the blank, and `X` a wall.
fn has_block(square: &Picture) -> bool {
    square.cells().any(|(Cell { row, col }, symbol)| {
        let is_same = |(row, col)| {
            square
                .get(Cell::new(row, col))
                .is_some_and(|other| other.text == symbol.text)
        };
        let is_vehicle = symbol.is_name() && !["o", "O", "x", "X"].contains(&symbol.text.as_str());
        is_vehicle
            && [(row, col + 1), (row + 1, col), (row + 1, col + 1)]
                .into_iter()
                .all(is_same)
    })
}

fn puzzle(text: &Text, mut board: Picture, mut goal: Option<Picture>) -> Parsed<Board> {
    board.refuse_too_large()?;
    let car = text.settings.symbols("car")?.map(|names| names.join(" "));
    for (letter, role) in special_letters(&board, text.source.knows_blanks(), car.as_deref())? {
        [&mut board]
            .into_iter()
            .chain(&mut goal)
            .for_each(|picture| picture.recast(letter, role));
    }
    if !text.source.knows_blanks() && board.has_blank() {
        board.refuse_doubtful_blanks()?;
    }
    let mut plan = board.plan()?;
    if let Some(piece) = plan.pieces.iter().find(|piece| !is_vehicle(piece)) {
        let expected = "a vehicle of two or more cells in a line (a board that is not Rush Hour needs a goal, and `.` for a blank)";
        return Err(board.fault(piece, Kind::BadShape, "in a shape that cannot drive", expected));
    }
    let index = match (
        car.map(|name| plan.pieces.iter().position(|piece| piece.name() == name)),
        goal,
    ) {
        (Some(None), _) => return Err(text.settings.fault("car", "the name of a vehicle")),
        (_, Some(goal)) => return Ok(pictures::with_goal(text, plan, &board, &goal)?.with_lengthwise(true)),
        (named, None) => named.flatten().map_or_else(|| main_car(&plan.pieces, &board), Ok)?,
    };
    let car = &plan.pieces[index];
    let exit = Cell::new(car.origin().row, plan.cols - car.cells().len());
    if !is_lying(car)
        || plan
            .walls
            .iter()
            .any(|wall| wall.row == exit.row && wall.col >= exit.col)
    {
        let fault = "upright, or with a wall in its exit";
        return Err(board.fault(car, Kind::BadGoal, fault, "a car that can leave on the right"));
    }
    plan.goals.push((index, exit));
    Ok(pictures::checked(text, plan, &board, &board)?.with_lengthwise(true))
}

/// The database writes `o` for a blank and `x` for a wall; the toy has a lorry `O` and a car `X`.
fn special_letters(board: &Picture, knows_blanks: bool, car: Option<&str>) -> Parsed<Vec<(&'static str, Role)>> {
    let blank = ["o", "O"]
        .into_iter()
        .find(|blank| !board.has_blank() && !knows_blanks && board.has_name(blank));
    let has_small_names = board
        .names()
        .any(|it| it.text != "o" && it.text != "x" && it.text.starts_with(char::is_lowercase));
    let vehicle = |name: &str| {
        let piece = Piece::new("", cells_of(board, name));
        Some(piece).filter(|piece| !piece.cells().is_empty() && is_vehicle(piece) && piece.is_rectangle())
    };
    let faces_exit = |name: &str| vehicle(name).is_some_and(|piece| is_in_exit_row(&piece, board.rows));
    let is_main = |name: &str| {
        car.map_or(faces_exit(name) && !faces_exit("A") && !faces_exit("a"), |car| {
            car == name
        })
    };
    let doubt = |letter: &str, what: &str, expected: &str| {
        let found = format!("an ambiguous '{letter}', which may be {what} or a vehicle");
        Err(board
            .at(cells_of(board, letter)[0])
            .place
            .error(Kind::Ambiguous, found, expected))
    };

    let mut roles: Vec<(&str, Role)> = blank.map(|blank| (blank, Role::Blank)).into_iter().collect();
    roles.extend((blank == Some("O") && !is_main("X")).then_some(("X", Role::Wall)));
    let may_be_wall = board.has_name("x") && !is_main("x");
    if blank.is_none() && board.has_name("o") && !has_small_names && !knows_blanks {
        return doubt("o", "a blank", "a line `blank: . o` or `blank: .`");
    } else if may_be_wall && (vehicle("x").is_none() || blank.is_some() || !has_small_names) {
        roles.push(("x", Role::Wall));
    } else if may_be_wall && !board.has_name("w") {
        return doubt("x", "a wall", "`#` for a wall, or another letter for a vehicle");
    }
    Ok(roles)
}

/// `X` or `A`, where only one of them is plausible and no other car is more so.
fn main_car(pieces: &[Piece], board: &Picture) -> Parsed<usize> {
    let named = |names: [&str; 2]| {
        names
            .iter()
            .find_map(|name| pieces.iter().position(|piece| piece.name() == *name))
    };
    let usual: Vec<usize> = [named(["X", "x"]), named(["A", "a"])].into_iter().flatten().collect();
    let facing: Vec<usize> = (0..pieces.len())
        .filter(|&index| is_in_exit_row(&pieces[index], board.rows))
        .collect();
    let lying: Vec<usize> = usual
        .iter()
        .copied()
        .filter(|&index| is_lying(&pieces[index]))
        .collect();
    let name = facing
        .last()
        .or(usual.first())
        .map_or("R", |&car| pieces[car].name())
        .escape_debug();
    let expected = format!("a line such as `car: {name}` that names the main car, or a goal");
    match (&facing[..], &lying[..], &usual[..]) {
        // Only the last car of a row can ever leave it.
        ([before @ .., last], ..) if usual.contains(last) && !before.iter().any(|car| usual.contains(car)) => Ok(*last),
        ([], &[only], _) | ([], [], &[only]) => Ok(only),
        (.., []) => Err(board.place().error(Kind::BadGoal, "no piece `A` or `X`", expected)),
        (&[.., likeliest], ..) | (.., &[likeliest, ..]) => {
            let found = "an ambiguous board, on which neither `A` nor `X` is plainly the main car";
            Err(board
                .at(pieces[likeliest].origin())
                .place
                .error(Kind::Ambiguous, found, expected))
        }
    }
}

fn cells_of(picture: &Picture, name: &str) -> Vec<Cell> {
    picture.cells_where(&|symbol| symbol.text == name)
}

fn is_vehicle(piece: &Piece) -> bool {
    matches!(piece.size(), (1, 2..) | (2.., 1))
}

fn is_lying(piece: &Piece) -> bool {
    piece.size().0 == 1
}

/// The exit is in the middle row, or the upper of two.
fn is_in_exit_row(piece: &Piece, side: usize) -> bool {
    is_lying(piece) && piece.origin().row == (side - 1) / 2
}
