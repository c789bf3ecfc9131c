//! A labyrinth as an SVG picture.
//!
//! Each kind of block is one pattern, and one path covers all the cells of that kind. A press of the button then turns
//! at most twelve things, however large the labyrinth.

use super::{Doors, Labyrinth, Move, Position};
use crate::Solution;
use crate::animation::{ACCENT, INK, PAPER, SvgStyle, Timeline, document, rectangle};
use crate::grid::{Cell, Direction};
use std::fmt::Write;
use std::hash::{BuildHasher, Hash};
use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{AnimateTransform, Circle, Group, Path, Pattern, Polyline};

const UNIT: usize = 20;
const FLOOR: &str = "#8d7b68";
const THESEUS: &str = "#1f6fb2";
/// Cells are drawn this large, unless the picture would be wider or higher than `MAX_PIXELS`.
const CELL_PIXELS: f64 = 48.0;
const MAX_PIXELS: f64 = 1200.0;
/// In a larger labyrinth no block could be made out, so none is drawn.
const MAX_DRAWN_CELLS: usize = 1000 * 1000;
/// A longer route is drawn through only every so many of its positions.
const MAX_STOPS: usize = 50_000;

impl Labyrinth {
    /// An SVG picture of the labyrinth with Theseus at `position`. Needs the feature `svg`.
    ///
    /// It takes about 6 bytes a cell. Beyond a million cells it leaves out the blocks.
    ///
    /// ```
    /// use puzzle_search::{SearchProblem, theseus};
    ///
    /// let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
    /// assert!(labyrinth.svg(labyrinth.start()).starts_with("<svg"));
    /// # Ok::<(), theseus::ParseError>(())
    /// ```
    pub fn svg(&self, position: Position) -> String {
        self.svg_with(position, &SvgStyle::new())
    }

    /// As [`svg`](Self::svg), in another style.
    pub fn svg_with(&self, position: Position, style: &SvgStyle) -> String {
        self.backdrop(position, style, None).add(self.theseus(position.cell())).to_string()
    }

    /// A self-contained SVG animation of `solution`, with its route and presses marked. Needs the feature `svg`.
    ///
    /// Beyond a million cells it shows the route alone.
    ///
    /// ```
    /// use puzzle_search::theseus;
    ///
    /// let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
    /// assert!(labyrinth.svg_animation(&theseus::solve(&labyrinth).unwrap()).contains("<animateTransform"));
    /// # Ok::<(), theseus::ParseError>(())
    /// ```
    pub fn svg_animation(&self, solution: &Solution<Position, Move>) -> String {
        self.svg_animation_with(solution, &SvgStyle::new())
    }

    /// As [`svg_animation`](Self::svg_animation), in another style.
    pub fn svg_animation_with(&self, solution: &Solution<Position, Move>, style: &SvgStyle) -> String {
        let states = solution.states();
        let timeline = Timeline::new(solution.steps(), 0.5, style);
        let mut turns: Vec<(usize, String)> = Vec::new();
        let mut presses = String::new();
        let mut degrees = degrees_of(states[0]);
        for (tick, _) in
            solution.moves().iter().enumerate().filter(|&(_, &mv)| mv == Move::Rotate && self.shows_blocks())
        {
            turns.extend([(tick, degrees.to_string()), (tick + 1, (degrees + 90).to_string())]);
            degrees += 90;
            presses.extend(["M", &centre(states[tick].cell()), "h0"]);
        }
        let turning = timeline.transform("rotate", &degrees_of(states[0]).to_string(), &turns);
        let presses =
            Path::new().set("d", presses).set("stroke", THESEUS).set("stroke-width", 5).set("stroke-linecap", "round");

        let ticks = (0..solution.steps()).step_by(states.len().div_ceil(MAX_STOPS)).chain([solution.steps()]);
        let stops: Vec<(usize, String)> = ticks.map(|tick| (tick, centre(states[tick].cell()))).collect();
        let points: Vec<&str> = stops.iter().map(|(_, point)| point.as_str()).collect();
        let route = Polyline::new().set("points", points.join(" ")).set("fill", "none").set("stroke", THESEUS);
        let walker = self.theseus(states[0].cell()).add(timeline.transform("translate", points[0], &stops));
        let picture = self.backdrop(states[0], style, Some(&turning));
        picture.add(route.set("stroke-width", 1.5 * self.marker_scale())).add(presses).add(walker).to_string()
    }

    fn shows_blocks(&self) -> bool {
        self.blocks.len() <= MAX_DRAWN_CELLS
    }

    /// Without the blocks, the marks grow to stay visible.
    fn marker_scale(&self) -> f64 {
        if self.shows_blocks() { 1.0 } else { f64::from(self.rows.max(self.cols) as u32 / 50) }
    }

    fn theseus(&self, cell: Cell) -> Circle {
        disc(cell, 4.0 * self.marker_scale()).set("fill", THESEUS).set("stroke", PAPER)
    }

    /// The blocks and the target.
    fn backdrop(&self, position: Position, style: &SvgStyle, turning: Option<&AnimateTransform>) -> Document {
        let fitting = CELL_PIXELS.min(MAX_PIXELS / f64::from(self.rows.max(self.cols) as u32));
        let scale = style.cell_size.map_or(fitting, f64::from) / f64::from(UNIT as u32);
        let title = style.caption.as_deref().unwrap_or("Theseus's labyrinth");
        let mut picture = document(title, (self.cols * UNIT, self.rows * UNIT), scale);
        // On one page, a picture would otherwise take another's patterns.
        let mark = self
            .shows_blocks()
            .then(|| fingerprint((self, position, format!("{style:?}"), turning.map(ToString::to_string))));
        for (doors, area) in mark.iter().flat_map(|_| self.areas()) {
            let id = format!("doors{}-{}{:x}", doors.bits(), style.id_prefix, mark.unwrap_or(0));
            let turned = block(doors).set("transform", format!("rotate({})", degrees_of(position)));
            let turned = turning.into_iter().cloned().fold(turned, Group::add);
            let pattern = Pattern::new()
                .set("id", id.as_str())
                .set("patternUnits", "userSpaceOnUse")
                .set("viewBox", (0, 0, UNIT, UNIT));
            let ground = rectangle((0, 0), (UNIT, UNIT)).set("fill", INK).set("stroke", FLOOR).set("stroke-width", 0.4);
            let centred = Group::new().set("transform", format!("translate({})", centre(Cell::new(0, 0)))).add(turned);
            let strokes = Path::new().set("d", area).set("transform", format!("scale({UNIT})")).set("fill", "none");
            picture = picture
                .add(pattern.set("width", 1).set("height", 1).add(ground).add(centred))
                .add(strokes.set("stroke", format!("url(#{id})")));
        }
        picture.add(disc(self.target, 4.5 * self.marker_scale()).set("fill", ACCENT))
    }

    /// For each kind of block, a path whose strokes, one cell wide, cover its cells.
    fn areas(&self) -> Vec<(Doors, String)> {
        let mut areas: [Option<(Doors, String)>; 16] = Default::default();
        for (row, blocks) in self.blocks.chunks(self.cols).enumerate() {
            let mut ends: [Option<usize>; 16] = [None; 16];
            let mut col: usize = 0;
            for run in blocks.chunk_by(Doors::eq) {
                let kind = usize::from(run[0].bits());
                let (_, area) = areas[kind].get_or_insert_with(|| (run[0], String::new()));
                // Writing to a string cannot fail.
                let _ = match ends[kind].replace(col + run.len()) {
                    None => write!(area, "M{col} {row}.5h{}", run.len()),
                    Some(end) => write!(area, "m{} 0h{}", col - end, run.len()),
                };
                col += run.len();
            }
        }
        areas.into_iter().flatten().collect()
    }
}

fn fingerprint(content: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(content)
}

/// A room with a passage to each door.
fn block(doors: Doors) -> Group {
    let room = Circle::new().set("r", if doors == Doors::NONE { 0.0 } else { 5.5 });
    let passages = Direction::ALL.into_iter().filter(|&side| doors.opens(side)).fold(Data::new(), |data, side| {
        let (down, right) = side.offset();
        data.move_to((0, 0)).line_by((right * UNIT as isize / 2, down * UNIT as isize / 2))
    });
    Group::new()
        .set("fill", PAPER)
        .add(room)
        .add(Path::new().set("d", passages).set("stroke", PAPER).set("stroke-width", 6))
}

fn disc(cell: Cell, radius: f64) -> Circle {
    Circle::new().set("r", radius).set("transform", format!("translate({})", centre(cell)))
}

fn centre(cell: Cell) -> String {
    format!("{},{}", cell.col * UNIT + UNIT / 2, cell.row * UNIT + UNIT / 2)
}

fn degrees_of(position: Position) -> usize {
    usize::from(position.turns()) * 90
}
