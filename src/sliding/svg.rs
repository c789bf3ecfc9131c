//! A board as an SVG picture.

use super::{Board, IllegalMove, Move, NamedMove, Piece};
use crate::animation::{ACCENT, INK, PAPER, SvgStyle, Timeline, document, rectangle};
use crate::grid::{Cell, Direction};
use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{Animate, Group, Path, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

const UNIT: usize = 64;
const MARGIN: usize = 12;
const GAP: usize = 3;
const CAPTION_HEIGHT: usize = 28;
const TRAY: &str = "#e2d5ba";
const SOLDIER: &str = "#a8772b";
const LYING: &str = "#3d7a52";
const STANDING: &str = "#39688f";
const OTHER: &str = "#75568f";
/// For the pieces that have a goal, where several do, and then for those that have none.
const OWNERS: [&str; 6] = [ACCENT, STANDING, LYING, OTHER, SOLDIER, "#25808a"];
const BYSTANDER: &str = "#8a8177";
const TAG: (usize, usize) = (24, 16);

impl Board {
    /// An SVG picture of the board, with the goal tinted and the gates dashed. Needs the feature `svg`.
    ///
    /// Where there are several goals, each has the colour of its piece, and a tag with its name.
    ///
    /// ```
    /// let picture = puzzle_search::huarong::Layout::CLASSIC.puzzle().board().svg();
    /// assert!(picture.starts_with("<svg"));
    /// ```
    pub fn svg(&self) -> String {
        self.svg_with(&SvgStyle::new())
    }

    /// As [`svg`](Self::svg), in another style.
    pub fn svg_with(&self, style: &SvgStyle) -> String {
        let blocks = (0..self.pieces().len()).map(|index| self.block(index));
        blocks
            .chain(self.tags())
            .fold(self.tray(0, style), Document::add)
            .to_string()
    }

    /// A self-contained SVG animation of `moves`, with a caption for each. Needs the feature `svg`.
    ///
    /// # Errors
    ///
    /// The first move that the rules do not allow.
    ///
    /// ```
    /// use puzzle_search::huarong::{self, Layout};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle();
    /// let film = puzzle.board().svg_animation(huarong::solve(&puzzle).unwrap().moves())?;
    /// assert!(film.contains("81. A "));
    /// # Ok::<(), huarong::IllegalMove>(())
    /// ```
    pub fn svg_animation(&self, moves: &[Move]) -> Result<String, IllegalMove> {
        self.svg_animation_with(moves, &SvgStyle::new())
    }

    /// As [`svg_animation`](Self::svg_animation), in another style.
    ///
    /// # Errors
    ///
    /// The first move that the rules do not allow.
    pub fn svg_animation_with(&self, moves: &[Move], style: &SvgStyle) -> Result<String, IllegalMove> {
        let moves = self.describe(moves)?;
        // A move takes one tick for each cell, and one of rest.
        let ticks_of = |mv: &NamedMove| mv.directions().len() + 1;
        let timeline = Timeline::new(moves.iter().map(ticks_of).sum(), 0.22, style);
        let mut picture = self.tray(1, style);

        let mut tracks: Vec<Vec<(usize, String)>> = vec![Vec::new(); self.pieces().len()];
        let mut tick: usize = 0;
        for (number, mv) in (1..).zip(&moves) {
            let goal_cell = self.pieces()[mv.index].origin();
            let shift = |from: usize, to: usize| (to as isize - from as isize) * UNIT as isize;
            let offsets = mv
                .way()
                .into_iter()
                .map(|at| format!("{},{}", shift(goal_cell.col, at.col), shift(goal_cell.row, at.row)));
            tracks[mv.index].extend((tick..).zip(offsets));

            let mut shown = vec![(tick, "1".to_owned())];
            tick += ticks_of(mv);
            shown.extend((number < moves.len()).then(|| (tick, "0".to_owned())));
            let fade = Animate::new()
                .set("attributeName", "opacity")
                .set("calcMode", "discrete");
            picture = picture.add(
                self.caption(&format!("{number}. {mv}"), 0)
                    .set("opacity", 0)
                    .add(timeline.play(fade, "0", &shown)),
            );
        }
        for (index, track) in tracks.iter().enumerate() {
            picture = picture.add(self.block(index).add(timeline.transform("translate", "0,0", track)));
        }
        Ok(self.tags().into_iter().fold(picture, Document::add).to_string())
    }

    /// All that does not move, with room below for this many `lines` of text, and then the caption.
    fn tray(&self, lines: usize, style: &SvgStyle) -> Document {
        let width = self.cols() * UNIT;
        let height = self.rows() * UNIT;
        let footer = (lines + usize::from(style.caption.is_some())) * CAPTION_HEIGHT;
        let title = style.caption.as_deref().unwrap_or("A sliding-block puzzle");
        let scale = style
            .cell_size
            .map_or(1.0, |pixels| f64::from(pixels) / f64::from(UNIT as u32));
        let picture = document(title, (width + 2 * MARGIN, height + 2 * MARGIN + footer), 0, scale)
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .add(rectangle((MARGIN, MARGIN), (width, height)).set("fill", TRAY));
        let square = |&cell: &Cell| rectangle(corner(cell), (UNIT, UNIT));
        let layer = |cells: &[Cell], fill: &str| {
            cells
                .iter()
                .map(square)
                .fold(Group::new().set("fill", fill), Group::add)
        };
        let tint = |(goal, colour): &(Piece, &str)| layer(goal.cells(), colour).set("opacity", 0.3);
        let mut picture = self
            .coloured_goals()
            .iter()
            .map(tint)
            .fold(picture, Document::add)
            .add(layer(self.walls(), INK));
        if !self.gates().is_empty() {
            let gates = Path::new()
                .set("d", outline(self.gates()))
                .set("class", "gates")
                .set("fill", "none");
            picture = picture.add(
                gates
                    .set("stroke", ACCENT)
                    .set("stroke-width", GAP)
                    .set("stroke-dasharray", 8),
            );
        }
        style
            .caption
            .iter()
            .fold(picture, |picture, words| picture.add(self.caption(words, lines)))
    }

    fn has_several_goals(&self) -> bool {
        (0..self.pieces().len()).filter_map(|index| self.goal_of(index)).count() + self.goal_shapes().len() > 1
    }

    /// The colour of a piece whose goal has its first cell at `goal_cell`. With many goals, those of a row share one.
    fn owners_colour(&self, goal_cell: Cell) -> &'static str {
        let goal_cells = || (0..self.pieces().len()).filter_map(|index| self.goal_of(index));
        let rank = if goal_cells().count() > OWNERS.len() {
            goal_cell.row
        } else {
            goal_cells().filter(|&other| other < goal_cell).count()
        };
        OWNERS[rank % OWNERS.len()]
    }

    fn coloured_goals(&self) -> Vec<(Piece, &'static str)> {
        let named = self
            .goal()
            .into_iter()
            .map(|goal| (self.owners_colour(goal.origin()), goal));
        let by_shape = self
            .goal_shapes()
            .iter()
            .map(|shape| (if self.has_several_goals() { INK } else { ACCENT }, shape.clone()));
        named.chain(by_shape).map(|(colour, goal)| (goal, colour)).collect()
    }

    /// Labels each goal with the name of its piece. The labels lie above the pieces, which may cover every goal.
    fn tags(&self) -> Vec<Group> {
        let tag = |(goal, colour): (Piece, &str)| {
            let (x, y) = corner(goal.origin());
            let name = if self.goal_shapes().contains(&goal) {
                "any".into()
            } else {
                goal.label()
            };
            let label = text(&name, (x + TAG.0 / 2, y + TAG.1 / 2), 12, TAG.0 - 2).set("fill", colour);
            Group::new()
                .add(
                    rectangle((x, y), TAG)
                        .set("rx", 4)
                        .set("fill", PAPER)
                        .set("stroke", colour),
                )
                .add(label)
        };
        if self.has_several_goals() {
            self.coloured_goals().into_iter().map(tag).collect()
        } else {
            Vec::new()
        }
    }

    fn block(&self, index: usize) -> Group {
        let piece = &self.pieces()[index];
        let colour = match (self.goal_of(index), piece.size()) {
            (Some(goal_cell), _) => self.owners_colour(goal_cell),
            _ if self.has_several_goals() => BYSTANDER,
            (_, (1, 1)) => SOLDIER,
            (_, (1, _)) => LYING,
            (_, (_, 1)) => STANDING,
            _ => OTHER,
        };
        let (rows, cols) = if piece.is_rectangle() { piece.size() } else { (1, 1) };
        let (x, y) = corner(piece.origin());
        let label = text(
            &piece.label(),
            (x + cols * UNIT / 2, y + rows * UNIT / 2),
            26,
            cols * UNIT - 4 * GAP,
        );
        slabs(piece)
            .into_iter()
            .fold(Group::new().set("fill", colour), Group::add)
            .add(label.set("fill", PAPER))
    }

    fn caption(&self, words: &str, line: usize) -> Text {
        let centre = (
            MARGIN + self.cols() * UNIT / 2,
            3 * MARGIN / 2 + self.rows() * UNIT + CAPTION_HEIGHT / 2 + line * CAPTION_HEIGHT,
        );
        text(words, centre, 17, self.cols() * UNIT).set("fill", INK)
    }
}

fn corner(cell: Cell) -> (usize, usize) {
    (MARGIN + cell.col * UNIT, MARGIN + cell.row * UNIT)
}

/// The edges between `cells` and the rest.
fn outline(cells: &[Cell]) -> Data {
    let mut edges = Data::new();
    for &cell in cells {
        let (x, y) = corner(cell);
        let corners = [(x, y), (x + UNIT, y), (x + UNIT, y + UNIT), (x, y + UNIT), (x, y)];
        for (side, ends) in Direction::ALL.into_iter().zip(corners.windows(2)) {
            if cell.step(side).is_none_or(|next| !cells.contains(&next)) {
                edges = edges.move_to(ends[0]).line_to(ends[1]);
            }
        }
    }
    edges
}

/// Rounded rectangles that together cover `piece`.
fn slabs(piece: &Piece) -> Vec<Rectangle> {
    let mut parts = vec![piece.clone()];
    if !piece.is_rectangle() {
        let sizes = [(1, 2), (2, 1), (2, 2)];
        parts = piece
            .cells()
            .iter()
            .flat_map(|&cell| sizes.map(|size| Piece::rectangle("", cell, size)))
            .collect();
        parts.retain(|part| part.cells().iter().all(|cell| piece.cells().contains(cell)));
    }
    let slab = |part: &Piece| {
        let (x, y) = corner(part.origin());
        let (rows, cols) = part.size();
        rectangle((x + GAP, y + GAP), (cols * UNIT - 2 * GAP, rows * UNIT - 2 * GAP)).set("rx", 8)
    };
    parts.iter().map(slab).collect()
}

/// `words` at `size`, or smaller to fit into `room`. A terminal column is taken as 0.6 of the font's size.
fn text(words: &str, (x, y): (usize, usize), size: usize, room: usize) -> Text {
    let size = (room * 5 / (3 * words.width().max(1))).clamp(1, size);
    Text::new(words)
        .set("x", x)
        .set("y", y)
        .set("dominant-baseline", "central")
        .set("font-size", size)
}
