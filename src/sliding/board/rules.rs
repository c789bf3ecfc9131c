//! The rules in their plainest form, for playing. Searches have faster ones of their own.

use super::{Board, Occupant};
use crate::grid::{Cell, Direction};
use crate::sliding::{IllegalMove, Metric, Move, Obstacle, Piece};
use std::collections::VecDeque;

/// A piece after a move, and the path that it took.
type Landing = (Piece, Vec<Direction>);

impl Board {
    /// Whether the pieces stand where the goal needs them.
    pub fn is_solved(&self) -> bool {
        let is_home = |(piece, goal): (&Piece, &Option<Cell>)| goal.is_none_or(|goal| goal == piece.origin());
        let is_met = |wanted: &Piece| self.pieces.iter().any(|piece| piece.cells() == wanted.cells());
        self.pieces.iter().zip(&self.goals).all(is_home) && self.shape_goals.iter().all(is_met)
    }

    /// Every legal move, in the reading order of origins and then of destinations.
    pub fn moves(&self) -> Vec<Move> {
        self.pieces
            .iter()
            .flat_map(|piece| self.moves_of(piece.origin()))
            .collect()
    }

    /// The legal moves of the piece that covers `cell`; none if no piece does.
    ///
    /// ```
    /// use puzzle_search::{blocks::Puzzle, grid::Cell};
    ///
    /// // A player grabs the right half of A, and drags it as far as it goes.
    /// let puzzle = Puzzle::parse("AA../#...", "..../..AA")?;
    /// let last = *puzzle.board().moves_of(Cell::new(0, 1)).last().unwrap();
    /// assert_eq!(puzzle.board().way(last)?, [(0, 0), (0, 1), (0, 2), (1, 2)].map(|(row, col)| Cell::new(row, col)));
    ///
    /// let played = puzzle.play(last)?;
    /// assert!(played.board().is_solved());
    /// assert_eq!(played.play(last.reversed())?, puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_of(&self, cell: Cell) -> Vec<Move> {
        let Some(mover) = self.pieces.iter().position(|piece| piece.covers(cell)) else {
            return Vec::new();
        };
        let origin = self.pieces[mover].origin();
        self.reach(mover, self.metric)
            .iter()
            .filter_map(|(landed, _)| Move::new(origin, landed.origin()))
            .collect()
    }

    /// The move of a player who grabs a piece by any of its cells, and drops that cell on another.
    ///
    /// # Errors
    ///
    /// If no piece is there, it is dropped where it was, or the rules do not allow the move.
    ///
    /// ```
    /// use puzzle_search::{blocks::Puzzle, grid::Cell, sliding::Obstacle};
    ///
    /// let puzzle = Puzzle::parse("AA../#...", "..../..AA")?;
    /// let mv = puzzle.board().drag(Cell::new(0, 1), Cell::new(1, 3))?;
    /// assert!(puzzle.play(mv)?.board().is_solved());
    /// assert_eq!(puzzle.board().drag(Cell::new(0, 1), Cell::new(0, 0)).unwrap_err().obstacle(), Obstacle::Edge);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drag(&self, grabbed: Cell, dropped: Cell) -> Result<Move, IllegalMove> {
        let narrow = |cell: Cell| [cell.row, cell.col].map(|at| at.min(u8::MAX.into()) as u8);
        let illegal = |obstacle| IllegalMove {
            index: 0,
            attempt: Move::between(narrow(grabbed), narrow(dropped)),
            obstacle,
        };
        let piece = self
            .pieces
            .iter()
            .find(|piece| piece.covers(grabbed))
            .ok_or(illegal(Obstacle::NoPiece))?;
        let shifted = |of: fn(Cell) -> usize| of(piece.origin()).checked_add(of(dropped))?.checked_sub(of(grabbed));
        let destination = shifted(|cell| cell.row)
            .zip(shifted(|cell| cell.col))
            .map(|(row, col)| Cell::new(row, col));
        let mv = destination.and_then(|destination| Move::new(piece.origin(), destination));
        let mv = mv.ok_or(illegal(if grabbed == dropped {
            Obstacle::Stays
        } else {
            Obstacle::Edge
        }))?;
        self.play(mv).map(|_| mv)
    }

    /// The path of `mv`: the cells that the first cell of the piece passes, both ends included, with as few turns as
    /// possible.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here.
    #[doc(alias = "path")]
    pub fn way(&self, mv: Move) -> Result<Vec<Cell>, IllegalMove> {
        Ok(self.describe(&[mv])?[0].way())
    }

    /// The board after one move.
    pub(crate) fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        board.slide(0, mv)?;
        Ok(board.sorted())
    }

    /// Makes move number `index` of a series. Returns the moved piece's index, which stays the same all through the
    /// series, the piece as it stood, and its path, with the fewest turns.
    pub(in crate::sliding) fn slide(
        &mut self,
        index: usize,
        attempt: Move,
    ) -> Result<(usize, Piece, Vec<Direction>), IllegalMove> {
        let illegal = |obstacle: Obstacle| IllegalMove {
            index,
            attempt,
            obstacle,
        };
        let mover = self.pieces.iter().position(|piece| piece.origin() == attempt.origin());
        let mover = mover.ok_or(illegal(Obstacle::NoPiece))?;
        let reached = self
            .reach(mover, self.metric)
            .into_iter()
            .find(|it| it.0.origin() == attempt.destination());
        let (landed, path) = reached.ok_or_else(|| illegal(self.obstacle(mover, attempt.destination())))?;
        Ok((mover, std::mem::replace(&mut self.pieces[mover], landed), path))
    }

    /// What keeps a piece off `cell` even on an empty board.
    pub(crate) fn barrier(&self, index: usize, cell: Cell) -> Option<Obstacle> {
        if cell.row >= self.rows || cell.col >= self.cols {
            Some(Obstacle::Edge)
        } else if self.walls.binary_search(&cell).is_ok() {
            Some(Obstacle::Wall(cell))
        } else {
            (self.goals[index].is_none() && self.gates.contains(&cell)).then_some(Obstacle::Gate(cell))
        }
    }

    pub(crate) fn may_go(&self, index: usize, direction: Direction) -> bool {
        !self.lengthwise || self.pieces[index].is_lengthwise(direction)
    }

    /// Why one move cannot take a piece to `destination`: the rule, what stands there, or what stands in the way.
    fn obstacle(&self, mover: usize, destination: Cell) -> Obstacle {
        let origin = self.pieces[mover].origin();
        let is_allowed = |differs: bool, direction: Direction| !differs || self.may_go(mover, direction);
        if !is_allowed(origin.row != destination.row, Direction::Down)
            || !is_allowed(origin.col != destination.col, Direction::Right)
        {
            return Obstacle::Lengthwise;
        }
        if self
            .reach(mover, Metric::Piece)
            .iter()
            .any(|(landed, _)| landed.origin() == destination)
        {
            return Obstacle::Metric;
        }
        let nearer = |from: usize, to: usize| from + usize::from(from < to) - usize::from(from > to);
        let direct_path = std::iter::successors(Some(origin), |at| match at.row {
            _ if *at == destination => None,
            row if row == destination.row => Some(Cell::new(row, nearer(at.col, destination.col))),
            row => Some(Cell::new(nearer(row, destination.row), at.col)),
        });
        let mut origins = std::iter::once(destination).chain(direct_path);
        origins
            .find_map(|origin| self.obstacle_at(mover, origin))
            .unwrap_or(Obstacle::Metric)
    }

    fn obstacle_at(&self, mover: usize, origin: Cell) -> Option<Obstacle> {
        let Some(landed) = self.pieces[mover].moved_to(origin) else {
            return Some(Obstacle::Edge);
        };
        let other = |cell: Cell| self.piece_at(cell).filter(|_| !self.pieces[mover].covers(cell));
        let obstacle = |&cell: &Cell| {
            self.barrier(mover, cell)
                .or_else(|| Some(Obstacle::Piece(other(cell)?.origin())))
        };
        landed.cells().iter().find_map(obstacle)
    }

    /// Every origin at which one move can leave a piece, in reading order.
    fn reach(&self, mover: usize, metric: Metric) -> Vec<Landing> {
        let piece = &self.pieces[mover];
        let occupants = self.occupants();
        let is_free =
            |&cell: &Cell| !matches!(occupants[self.index_of(cell)], Occupant::Piece(other) if other != mover);
        let longest_leg = if metric == Metric::Step { 1 } else { usize::MAX };

        let mut reached: Vec<Landing> = vec![(piece.clone(), Vec::new())];
        let mut corners: VecDeque<(Cell, Vec<Direction>)> = VecDeque::from([(piece.origin(), Vec::new())]);
        while let Some((corner, path_there)) = corners.pop_front() {
            for direction in Direction::ALL
                .into_iter()
                .filter(|&direction| self.may_go(mover, direction))
            {
                let mut at = corner;
                let mut path = path_there.clone();
                for _ in 0..longest_leg {
                    let landed = at.step(direction).and_then(|next| self.placed(mover, next));
                    let Some(landed) = landed.filter(|landed| landed.cells().iter().all(is_free)) else {
                        break;
                    };
                    at = landed.origin();
                    path.push(direction);
                    if let Err(index) = reached.binary_search_by_key(&at, |(known, _)| known.origin()) {
                        reached.insert(index, (landed, path.clone()));
                        if metric == Metric::Piece {
                            corners.push_back((at, path.clone()));
                        }
                    }
                }
            }
        }
        reached
    }
}
