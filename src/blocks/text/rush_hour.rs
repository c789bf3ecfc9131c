//! Rush Hour: a square of vehicles that move lengthwise, of which one must reach the right edge.

use super::candidate::Pictures;
use super::pictures;
use super::vehicles::{is_in_exit_row, is_lying, is_vehicle};
use crate::grid::Cell;
use crate::sliding::read::{Kind, ParseError, Parsed, Picture, Role};
use crate::sliding::{Board, Piece};
use crate::text::{Location, counted};

/// The cells of the toy, and of a line of Michael Fogleman's database.
const USUAL_CELLS: usize = 36;

/// The Rush Hour of `pictures`, or its fault; `None` if they show none.
pub(super) fn read(pictures: &Pictures) -> Option<Parsed<Board>> {
    let board = pictures.board;
    let is_line = board.rows == 1 && pictures.is_flat();
    let square = if is_line { board.squared() } else { Some(board.clone()) };
    let square = square.filter(|square| square.rows == square.cols && square.rows >= 3);
    match (square, &pictures.goal) {
        (Some(square), None) if !has_block(&square) || pictures.settings.has("car") => {
            Some(puzzle(pictures, square, None))
        }
        (Some(square), Some(Ok(goal))) => with_goal(pictures, square, goal, is_line),
        (_, None) if board.cols > 30 => {
            let found = format!("{} of {} symbols", counted(board.rows, "line"), board.cols);
            let expected = "one line of 36, or another square number, for Rush Hour; `parse_all` reads a list";
            let line = Location {
                column: 1,
                ..board.location()
            };
            Some(Err(line.error(Kind::RaggedRow, found, expected)))
        }
        _ => None,
    }
}

/// A board with a goal is in the plain notation, unless something identifies it as Rush Hour.
fn with_goal(pictures: &Pictures, square: Picture, goal: &Picture, is_line: bool) -> Option<Parsed<Board>> {
    let settings = pictures.settings;
    let fills_goal = |letter: &str| cells_of(goal, letter).len() > square.cols;
    let has_letter_blanks = !square.has_blank() && (fills_goal("o") || fills_goal("O"));
    let is_identified =
        has_letter_blanks || settings.has("car") || settings.symbols("blank") == Ok(Some(vec!["o".into()]));
    let is_plain_row = || {
        let fault = pictures::read(pictures).err();
        goal.size() == pictures.board.size() && fault.is_none_or(|fault| fault.kind() == Kind::Ambiguous)
    };
    if !is_identified && (!is_line || is_plain_row()) {
        return None;
    }
    let goal = goal
        .squared()
        .filter(|_| goal.rows == 1)
        .unwrap_or_else(|| goal.clone());
    let reading = puzzle(pictures, square, Some(goal));
    let is_surely_meant = is_identified && !settings.has("blank") || is_line && pictures.board.cols >= USUAL_CELLS;
    (reading.is_ok() || is_surely_meant).then_some(reading)
}

/// Whether a piece covers 2x2, as no vehicle does. `O` may be the blank, and `X` a wall.
fn has_block(square: &Picture) -> bool {
    square.cells().any(|(Cell { row, col }, symbol)| {
        let is_same = |cell: Cell| square.get(cell).is_some_and(|other| other.text == symbol.text);
        let is_piece = symbol.is_name() && !["o", "O", "x", "X"].contains(&symbol.text.as_str());
        is_piece
            && [
                Cell::new(row, col + 1),
                Cell::new(row + 1, col),
                Cell::new(row + 1, col + 1),
            ]
            .into_iter()
            .all(is_same)
    })
}

fn puzzle(pictures: &Pictures, mut board: Picture, mut goal: Option<Picture>) -> Parsed<Board> {
    let settings = pictures.settings;
    let knows_blanks = pictures.sheet.knows_blanks();
    board.refuse_too_large()?;
    let car = settings.symbols("car")?.map(|names| names.join(" "));
    let letters = Letters::of(&board, knows_blanks, car.as_deref())?;
    for picture in std::iter::once(&mut board).chain(&mut goal) {
        letters.recast(picture);
    }
    if !knows_blanks && board.has_blank() {
        board.refuse_doubtful_blanks()?;
    }

    let mut plan = board.plan()?;
    if let Some(piece) = plan.pieces.iter().find(|piece| !is_vehicle(piece)) {
        let expected = "a vehicle of two or more cells in a line; a board that is not Rush Hour needs a goal, and `.` \
                        for a blank";
        return Err(board.fault(piece, Kind::BadShape, "in a shape that cannot drive", expected));
    }
    let index_of = |name: String| plan.pieces.iter().position(|piece| piece.name() == name);
    let named = car
        .map(|name| index_of(name).ok_or_else(|| settings.fault("car", "the name of a vehicle")))
        .transpose()?;
    if let Some(goal) = goal {
        return Ok(pictures::with_goal(settings, plan, &board, &goal)?.with_lengthwise(true));
    }

    let index = named.map_or_else(|| main_car(&plan.pieces, &board), Ok)?;
    let car = &plan.pieces[index];
    let exit = Cell::new(car.origin().row, plan.cols - car.cells().len());
    if !is_lying(car)
        || plan
            .walls
            .iter()
            .any(|wall| wall.row == exit.row && wall.col >= exit.col)
    {
        let fault = if is_lying(car) {
            "with a wall in its exit"
        } else {
            "upright"
        };
        return Err(board.fault(
            car,
            Kind::BadGoal,
            fault,
            "a car that can leave on the right, or a goal",
        ));
    }
    plan.goals.push((index, exit));
    Ok(pictures::checked(settings, plan, &board, &board)?.with_lengthwise(true))
}

/// The letters that are no vehicles. The database writes `o` for a blank and `x` for a wall, but the toy has a lorry
/// `O` and a car `X`.
struct Letters {
    blank: Option<&'static str>,
    walls: Vec<&'static str>,
}

impl Letters {
    fn of(board: &Picture, knows_blanks: bool, car: Option<&str>) -> Parsed<Self> {
        let lacks_blank = !board.has_blank() && !knows_blanks;
        let blank = ["o", "O"]
            .into_iter()
            .find(|letter| lacks_blank && board.has_name(letter));
        let is_small_name = |name: &str| name != "o" && name != "x" && name.starts_with(char::is_lowercase);
        let has_small_names = board.names().any(|symbol| is_small_name(&symbol.text));
        if blank.is_none() && board.has_name("o") && !has_small_names && !knows_blanks {
            return Err(ambiguous(board, "o", "a blank", "a line `blank: . o` or `blank: .`"));
        }

        let faces_exit = |name: &str| vehicle(board, name).is_some_and(|piece| is_in_exit_row(&piece, board.rows));
        let is_main = |name: &str| match car {
            Some(car) => car == name,
            None => faces_exit(name) && !faces_exit("A") && !faces_exit("a"),
        };
        let mut walls = Vec::new();
        if blank == Some("O") && !is_main("X") {
            walls.push("X");
        }
        if board.has_name("x") && !is_main("x") {
            if vehicle(board, "x").is_none() || blank.is_some() || !has_small_names {
                walls.push("x");
            } else if !board.has_name("w") {
                return Err(ambiguous(
                    board,
                    "x",
                    "a wall",
                    "`#` for a wall, or another letter for a vehicle",
                ));
            }
        }
        Ok(Self { blank, walls })
    }

    fn recast(&self, picture: &mut Picture) {
        if let Some(blank) = self.blank {
            picture.recast(blank, Role::Blank);
        }
        for wall in &self.walls {
            picture.recast(wall, Role::Wall);
        }
    }
}

fn ambiguous(board: &Picture, letter: &str, other_meaning: &str, expected: &str) -> ParseError {
    let found = format!("an ambiguous '{letter}', which may be {other_meaning} or a vehicle");
    board
        .at(cells_of(board, letter)[0])
        .location
        .error(Kind::Ambiguous, found, expected)
}

/// The piece called `X`, or on a board with none the one called `A`, unless another car is more likely meant.
fn main_car(pieces: &[Piece], board: &Picture) -> Parsed<usize> {
    let named = |name: &str| pieces.iter().position(|piece| piece.name() == name);
    let called_a = named("A").or(named("a"));
    let usual = named("X").or(named("x")).or(called_a);
    let in_exit_row: Vec<usize> = (0..pieces.len())
        .filter(|&index| is_in_exit_row(&pieces[index], board.rows))
        .collect();
    let likeliest = in_exit_row.last().copied().or(usual);
    let example = likeliest.map_or("R", |car| pieces[car].name()).escape_debug();
    let expected = format!("a line such as `car: {example}` that names the main car, or a goal");
    let Some(usual) = usual else {
        return Err(board.location().error(Kind::BadGoal, "no piece `A` or `X`", expected));
    };

    // Only the last car of a row can ever leave it. A horizontal `A` may be the main car too, unless `X` alone faces
    // the exit.
    let rival = called_a.filter(|&car| car != usual && is_lying(&pieces[car]));
    let is_plain = match in_exit_row.last() {
        Some(&last) => last == usual && rival.is_none_or(|rival| !in_exit_row.contains(&rival)),
        None => rival.is_none(),
    };
    if is_plain {
        return Ok(usual);
    }
    let found = "an ambiguous board, on which neither `X` nor `A` is plainly the main car";
    Err(board
        .at(pieces[likeliest.unwrap_or(usual)].origin())
        .location
        .error(Kind::Ambiguous, found, expected))
}

fn cells_of(picture: &Picture, name: &str) -> Vec<Cell> {
    picture.cells_where(&|symbol| symbol.text == name)
}

/// The cells with this name, if they make one vehicle.
fn vehicle(picture: &Picture, name: &str) -> Option<Piece> {
    let piece = Piece::new("", cells_of(picture, name));
    (!piece.cells().is_empty() && is_vehicle(&piece) && piece.is_rectangle()).then_some(piece)
}
