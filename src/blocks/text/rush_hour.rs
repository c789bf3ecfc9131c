//! Rush Hour: a square of vehicles that move lengthwise, of which one must reach the right edge.

use super::{Text, pictures};
use crate::blocks::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::alphabet::is_number;
use crate::sliding::read::{Picture, Role, Symbol};
use crate::sliding::{Board, Piece, Plan};
use crate::text::{Line, counted, quoted};

const LEAST_SIDE: usize = 3;

pub(super) fn read(text: &Text) -> Option<Result<Board, ParseError>> {
    let is_line = text.board.rows == 1 && text.settings().get("size").is_none();
    let square = if is_line { without_counts(&text.board).squared() } else { Some(text.board.clone()) };
    let square = square.filter(|square| square.rows == square.cols && square.rows >= LEAST_SIDE);
    let Some(goal) = &text.goal else {
        let square = square.filter(|square| !has_block(square) || text.settings().get("car").is_some());
        return square.map(|square| puzzle(text, square, None)).or_else(|| not_a_line(&text.board).map(Err));
    };

    // With a goal, the plain notation has every board that nothing marks as Rush Hour.
    let square = square?;
    let goal = goal.clone().ok()?;
    let has_letter_blanks =
        !square.has_blank() && ["o", "O"].iter().any(|blank| cells_of(&goal, blank).len() > square.cols);
    let is_marked = has_letter_blanks
        || text.settings().get("car").is_some()
        || text.settings().symbols("blank") == Ok(Some(vec!["o".into()]));
    let is_plain = || pictures::read(text).err().is_none_or(|error| error.kind() == ParseErrorKind::Ambiguous);
    if !is_marked && (!is_line || goal.size() == text.board.size() && is_plain()) {
        return None;
    }
    let goal = goal.squared().filter(|_| goal.rows == 1).unwrap_or(goal);
    let reading = puzzle(text, square, Some(goal));
    Some(reading).filter(|reading| {
        reading.is_ok() || is_marked && text.settings().get("blank").is_none() || is_line && text.board.cols >= 36
    })
}

/// Michael Fogleman's database puts a line between a count of moves and a count of states.
fn without_counts(line: &Picture) -> Picture {
    let words: Vec<&[Symbol]> = line.symbols.chunk_by(Symbol::touches).collect();
    let mut others = words.iter().filter(|word| !word.iter().all(Symbol::is_number));
    match (others.next(), others.next()) {
        (Some(word), None) if words.len() <= 3 => Picture { rows: 1, cols: word.len(), symbols: word.to_vec() },
        _ => line.clone(),
    }
}

/// The counts beside such a line.
pub(super) fn counts_beside(line: Line<'_>) -> Option<[Line<'_>; 2]> {
    let board = line.text.split(' ').find(|word| word.len() >= 9 && !is_number(word))?;
    let (before, after) = line.text.split_once(board)?;
    let has_counts = [before, after].iter().all(|side| side.chars().all(|c| c.is_ascii_digit() || c.is_whitespace()));
    has_counts.then(|| [Line { text: before, ..line }, line.skip(before.len() + board.len())])
}

/// Whether a piece covers 2x2, as no vehicle does. `O` may be the blank, and `X` a wall.
fn has_block(square: &Picture) -> bool {
    let is_block = |(cell, symbol): (Cell, &Symbol)| {
        let is_same = |(down, right)| {
            square.get(Cell::new(cell.row + down, cell.col + right)).is_some_and(|other| other.text == symbol.text)
        };
        symbol.is_name()
            && !["o", "O", "x", "X"].contains(&symbol.text.as_str())
            && [(0, 1), (1, 0), (1, 1)].into_iter().all(is_same)
    };
    square.cells().any(is_block)
}

/// The fault of a picture that is nearly such a line, or a list of them.
fn not_a_line(picture: &Picture) -> Option<ParseError> {
    let found = format!("{} of {} symbols", counted(picture.rows, "line"), picture.cols);
    let expected = "one line of 36, or another square number, for Rush Hour; `parse_all` reads a list";
    (picture.cols > 30).then(|| ParseError::new(picture.place(), ParseErrorKind::RaggedRow, found, expected))
}

fn puzzle(text: &Text, mut board: Picture, mut goal: Option<Picture>) -> Result<Board, ParseError> {
    board.refuse_too_large()?;
    let car = text.settings().symbols("car")?.map(|names| names.join(" "));
    for (symbol, role) in special_letters(text, &board, car.as_deref())? {
        board.recast(symbol, role);
        if let Some(goal) = &mut goal {
            goal.recast(symbol, role);
        }
    }
    if !text.source.knows_blanks() && board.has_blank() {
        board.refuse_doubtful_blanks()?;
    }
    let mut plan = board.plan()?;
    if let Some(piece) = plan.pieces.iter().find(|piece| !is_vehicle(piece)) {
        let expected = "a vehicle of two or more cells in a line (a board that is not Rush Hour needs a goal, and `.` for a blank)";
        return Err(board.fault(piece, ParseErrorKind::BadShape, "in a shape that cannot drive", expected));
    }
    let named = |name: &str| plan.pieces.iter().position(|piece| piece.name() == name);
    let car = car
        .map(|name| named(&name).ok_or_else(|| text.settings().fault("car", "the name of a vehicle")))
        .transpose()?;
    if let Some(goal) = goal {
        return Ok(pictures::with_goal(text, plan, &board, &goal)?.with_lengthwise(true));
    }

    let index = car.map_or_else(|| main_car(&plan, &board), Ok)?;
    let car = &plan.pieces[index];
    let exit = Cell::new(car.origin().row, plan.cols - car.cells().len());
    if !is_lying(car) || plan.walls.iter().any(|wall| wall.row == exit.row && wall.col >= exit.col) {
        let fault = "upright, or with a wall in its exit";
        return Err(board.fault(car, ParseErrorKind::BadGoal, fault, "a car that can leave on the right"));
    }
    plan.goals.push((index, exit));
    Ok(pictures::checked(text, plan, &board, &board)?.with_lengthwise(true))
}

/// The database writes `o` for a blank and `x` for a wall; the toy has a lorry `O` and a car `X`.
fn special_letters(text: &Text, board: &Picture, car: Option<&str>) -> Result<Vec<(&'static str, Role)>, ParseError> {
    let blank =
        ["o", "O"].into_iter().find(|blank| !board.has_blank() && !text.source.knows_blanks() && board.has_name(blank));
    let mut roles: Vec<(&str, Role)> = blank.map(|blank| (blank, Role::Blank)).into_iter().collect();
    let has_small_names = board
        .names()
        .any(|name| !["o", "x"].contains(&name.text.as_str()) && name.text.starts_with(char::is_lowercase));
    let doubt = |letter: &str, what: &str, expected: &str| {
        let place = board[cells_of(board, letter)[0]].place;
        let found = format!("an ambiguous {}, which may be {what} or a vehicle", quoted(letter));
        Err(ParseError::new(place, ParseErrorKind::Ambiguous, found, expected))
    };
    if blank.is_none() && board.has_name("o") && !has_small_names && !text.source.knows_blanks() {
        return doubt("o", "a blank", "a line `blank: . o` or `blank: .`");
    }

    let vehicle = |name: &str| {
        Some(Piece::new("", cells_of(board, name))).filter(|piece| {
            !piece.cells().is_empty() && is_vehicle(piece) && piece.is_rectangle() && piece.stray_cell().is_none()
        })
    };
    let faces_exit = |name: &str| vehicle(name).is_some_and(|piece| is_in_exit_row(&piece, board.rows));
    let is_main =
        |name: &str| car.map_or_else(|| faces_exit(name) && !faces_exit("A") && !faces_exit("a"), |car| car == name);
    if blank == Some("O") && !is_main("X") {
        roles.push(("X", Role::Wall));
    }
    if board.has_name("x") && !is_main("x") {
        if vehicle("x").is_none() || blank.is_some() || !has_small_names {
            roles.push(("x", Role::Wall));
        } else if !board.has_name("w") {
            return doubt("x", "a wall", "`#` for a wall, or another letter for a vehicle");
        }
    }
    Ok(roles)
}

/// `X` or `A`, where only one of them is plausible and no other car is more so.
fn main_car(plan: &Plan, board: &Picture) -> Result<usize, ParseError> {
    let pieces = &plan.pieces;
    let named = |names: [&str; 2]| names.iter().find_map(|name| pieces.iter().position(|piece| piece.name() == *name));
    let usual: Vec<usize> = [named(["X", "x"]), named(["A", "a"])].into_iter().flatten().collect();
    let facing: Vec<usize> = (0..pieces.len()).filter(|&index| is_in_exit_row(&pieces[index], plan.rows)).collect();
    let lying: Vec<usize> = usual.iter().copied().filter(|&index| is_lying(&pieces[index])).collect();
    let (kind, found) = match (&facing[..], &lying[..], &usual[..]) {
        // Only the last car of a row can ever leave it.
        ([before @ .., last], ..) if usual.contains(last) && !before.iter().any(|car| usual.contains(car)) => {
            return Ok(*last);
        }
        ([], &[only], _) | ([], [], &[only]) => return Ok(only),
        (.., []) => (ParseErrorKind::BadGoal, "no piece `A` or `X`"),
        _ => (ParseErrorKind::Ambiguous, "an ambiguous board, on which neither `A` nor `X` is plainly the main car"),
    };
    let likeliest = facing.last().or(usual.first()).map(|&index| &pieces[index]);
    let place =
        likeliest.filter(|_| kind == ParseErrorKind::Ambiguous).map_or(board.place(), |car| board[car.origin()].place);
    let name = likeliest.map_or("R".to_owned(), |car| car.name().escape_debug().to_string());
    Err(ParseError::new(place, kind, found, format!("a line such as `car: {name}` that names the main car, or a goal")))
}

fn cells_of(picture: &Picture, name: &str) -> Vec<Cell> {
    picture.cells().filter(|(_, symbol)| symbol.text == name).map(|(cell, _)| cell).collect()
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
