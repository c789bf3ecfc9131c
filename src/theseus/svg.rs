//! A labyrinth as an SVG picture.
//!
//! Each kind of block is one pattern, and one path covers all the cells of that kind. A press of the button then turns
//! at most twelve things, however large the labyrinth.

use super::legend::Legend;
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
const ROUTE: &str = "#4a9bdc";
/// The colours of one, two and three presses in a row.
const PRESSES: [&str; 3] = ["#e08a00", "#1e8449", "#7d3c98"];
/// Cells are drawn this large, unless the picture would be wider or higher than `MAX_PIXELS`.
const CELL_PIXELS: f64 = 48.0;
const MAX_PIXELS: f64 = 1200.0;
/// Smaller blocks would only be grey noise, so none is drawn. Nor are they drawn if there are more than the second
/// limit.
const LEAST_PIXELS: f64 = 10.0;
const MAX_DRAWN_CELLS: usize = 1000 * 1000;
/// A route with more positions than this is drawn through an evenly spaced sample of them.
const MAX_STOPS: usize = 50_000;

/// How large things are drawn.
#[derive(Clone, Copy)]
struct Zoom {
    pixels_per_unit: f64,
    shows_blocks: bool,
    /// The markers are scaled by this, so that they keep their size on the screen.
    marker_scale: f64,
}

impl Zoom {
    #[expect(clippy::cast_sign_loss, reason = "lengths are not negative")]
    fn units(self, pixels: f64) -> usize {
        (pixels / self.pixels_per_unit).ceil() as usize
    }
}

impl Labyrinth {
    /// An SVG picture of the labyrinth with Theseus at `position`, above a legend. Needs the feature `svg`.
    ///
    /// It leaves out the blocks where they would be under 10 pixels wide, and says so in the legend. That is the case
    /// beyond 120 to a side, unless [`SvgStyle::cell_size`] makes room. Blocks take about 6 bytes each, and it never
    /// draws over a million.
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
        self.backdrop(position, style, None)
            .add(theseus(position.cell(), self.zoom(style)))
            .to_string()
    }

    /// A self-contained SVG animation of `solution`, with its route in blue and a square for each press. Needs the feature
    /// `svg`.
    ///
    /// Where [`svg`](Self::svg) leaves out the blocks, it shows only the route. A square then stands for all the presses
    /// in one cell, and its colour for their number.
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
        let zoom = self.zoom(style);
        let timeline = Timeline::new(solution.steps(), 0.5, style);
        let mut turns: Vec<(usize, String)> = Vec::new();
        let mut degrees = degrees_of(states[0]);
        for (tick, _) in solution
            .moves()
            .iter()
            .enumerate()
            .filter(|&(_, &mv)| mv == Move::Rotate && zoom.shows_blocks)
        {
            turns.extend([(tick, degrees.to_string()), (tick + 1, (degrees + 90).to_string())]);
            degrees += 90;
        }
        let turning = timeline.transform("rotate", &degrees_of(states[0]).to_string(), &turns);

        let ticks = (0..solution.steps())
            .step_by(states.len().div_ceil(MAX_STOPS))
            .chain([solution.steps()]);
        let stops: Vec<(usize, String)> = ticks.map(|tick| (tick, centre(states[tick].cell()))).collect();
        let points: Vec<&str> = stops.iter().map(|(_, point)| point.as_str()).collect();
        let route = Polyline::new()
            .set("points", points.join(" "))
            .set("fill", "none")
            .set("stroke", ROUTE);
        let walker = theseus(states[0].cell(), zoom).add(timeline.transform("translate", points[0], &stops));
        let start = disc(states[0].cell(), 7.0 * zoom.marker_scale)
            .set("fill", "none")
            .set("stroke", THESEUS);
        let start = start.set("stroke-width", zoom.marker_scale);
        let picture = self.backdrop(states[0], style, Some(&turning));
        picture
            .add(route.set(
                "stroke-width",
                2.0 * zoom.marker_scale.min(1.5 / zoom.pixels_per_unit).max(1.0),
            ))
            .add(presses(solution, zoom))
            .add(start)
            .add(walker)
            .to_string()
    }

    fn zoom(&self, style: &SvgStyle) -> Zoom {
        let fitting = CELL_PIXELS.min(MAX_PIXELS / f64::from(self.rows.max(self.cols) as u32));
        let pixels = style.cell_size.map_or(fitting, f64::from);
        let shows_blocks = pixels.max(fitting) >= LEAST_PIXELS && self.blocks.len() <= MAX_DRAWN_CELLS;
        Zoom {
            pixels_per_unit: pixels / f64::from(UNIT as u32),
            shows_blocks,
            marker_scale: (32.0 / pixels).max(1.0),
        }
    }

    /// The blocks, the target and the legend.
    fn backdrop(&self, position: Position, style: &SvgStyle, turning: Option<&AnimateTransform>) -> Document {
        let zoom = self.zoom(style);
        let title = style.caption.as_deref().unwrap_or("Theseus's labyrinth");
        // A marker that is larger than its cell must not be cut off at the edge.
        let margin = (7.5 * zoom.marker_scale - f64::from(UNIT as u32) / 2.0).max(0.0).ceil();
        #[expect(clippy::cast_sign_loss, reason = "it is not negative")]
        let margin = margin as usize;
        let width = self.cols * UNIT;
        let height = self.rows * UNIT;
        let legend = self.legend(zoom, turning.is_some());
        let (legend_width, legend_height) = legend.pixels();
        let size = (
            width.max(zoom.units(legend_width)) + 2 * margin,
            height + zoom.units(legend_height) + 2 * margin,
        );
        let mut picture = document(title, size, margin, zoom.pixels_per_unit)
            .add(legend.drawn(height + margin, zoom.pixels_per_unit));
        if !zoom.shows_blocks {
            let floor = rectangle((0, 0), (width, height)).set("fill", FLOOR);
            picture = picture.add(floor.set("opacity", 0.25));
        }
        // On one page, a picture would otherwise take another's patterns.
        let pattern_id = zoom
            .shows_blocks
            .then(|| fingerprint((self, position, format!("{style:?}"), turning.map(ToString::to_string))));
        for (doors, area) in pattern_id.iter().flat_map(|_| self.areas()) {
            let id = format!("doors{}-{}{:x}", doors.bits(), style.id_prefix, pattern_id.unwrap_or(0));
            let turned = block(doors).set("transform", format!("rotate({})", degrees_of(position)));
            let turned = turning.into_iter().cloned().fold(turned, Group::add);
            let pattern = Pattern::new()
                .set("id", id.as_str())
                .set("patternUnits", "userSpaceOnUse")
                .set("viewBox", (0, 0, UNIT, UNIT));
            let ground = rectangle((0, 0), (UNIT, UNIT))
                .set("fill", INK)
                .set("stroke", FLOOR)
                .set("stroke-width", 0.4);
            let centred = Group::new()
                .set("transform", format!("translate({})", centre(Cell::new(0, 0))))
                .add(turned);
            let strokes = Path::new()
                .set("d", area)
                .set("transform", format!("scale({UNIT})"))
                .set("fill", "none");
            picture = picture
                .add(pattern.set("width", 1).set("height", 1).add(ground).add(centred))
                .add(strokes.set("stroke", format!("url(#{id})")));
        }
        picture.add(
            disc(self.target, 5.5 * zoom.marker_scale)
                .set("fill", ACCENT)
                .set("stroke", PAPER)
                .set("stroke-width", zoom.marker_scale),
        )
    }

    fn legend(&self, zoom: Zoom, has_route: bool) -> Legend {
        let mut legend = Legend::default();
        if !zoom.shows_blocks {
            let (rows, cols) = (self.rows, self.cols);
            legend.add_sentence(format!(
                "{rows} x {cols} blocks, which are too small to draw and are left out."
            ));
        }
        if has_route {
            legend.add_keys(&[
                ('●', THESEUS, "Theseus"),
                ('○', THESEUS, "start"),
                ('●', ACCENT, "target"),
            ]);
            legend.add_keys(&[
                ('━', ROUTE, "route"),
                ('■', PRESSES[0], "1 press"),
                ('■', PRESSES[1], "2 presses"),
                ('■', PRESSES[2], "3 presses"),
            ]);
        } else {
            legend.add_keys(&[('●', THESEUS, "Theseus"), ('●', ACCENT, "target")]);
        }
        legend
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

/// Where the button is pressed. Within a block each press has a square of its own; a cell that is too small for that has one.
fn presses(solution: &Solution<Position, Move>, zoom: Zoom) -> Group {
    const SQUARE: usize = 4;
    let mut squares: [String; 3] = Default::default();
    let mut tick: usize = 0;
    let every = solution.steps().div_ceil(MAX_STOPS);
    let mut drawn: usize = 0;
    for run in solution.moves().chunk_by(Move::eq) {
        if run[0] == Move::Rotate && (zoom.shows_blocks || tick >= drawn * every) {
            let count = run.len().min(PRESSES.len());
            let shown = if zoom.shows_blocks { count } else { 1 };
            let cell = solution.states()[tick].cell();
            for square in 0..shown {
                let x = cell.col * UNIT + UNIT / 2 + (SQUARE + 2) * square - (SQUARE + 2) * (shown - 1) / 2;
                // Writing to a string cannot fail.
                let _ = write!(squares[count - 1], "M{x},{}h0", cell.row * UNIT + UNIT / 2);
            }
            drawn = tick / every + 1;
        }
        tick += run.len();
    }
    let width = if zoom.shows_blocks { SQUARE } else { zoom.units(3.0) };
    let group = Group::new().set("stroke-width", width).set("stroke-linecap", "square");
    let paths = squares
        .into_iter()
        .zip(PRESSES)
        .filter(|(squares, _)| !squares.is_empty());
    paths.fold(group, |group, (squares, colour)| {
        group.add(Path::new().set("d", squares).set("stroke", colour))
    })
}

fn fingerprint(content: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(content)
}

/// A room with a passage to each door.
fn block(doors: Doors) -> Group {
    let room = Circle::new().set("r", if doors == Doors::NONE { 0.0 } else { 5.5 });
    let passages = Direction::ALL
        .into_iter()
        .filter(|&side| doors.opens(side))
        .fold(Data::new(), |data, side| {
            let (down, right) = side.offset();
            data.move_to((0, 0))
                .line_by((right * UNIT as isize / 2, down * UNIT as isize / 2))
        });
    Group::new().set("fill", PAPER).add(room).add(
        Path::new()
            .set("d", passages)
            .set("stroke", PAPER)
            .set("stroke-width", 6),
    )
}

fn theseus(cell: Cell, zoom: Zoom) -> Circle {
    disc(cell, 5.0 * zoom.marker_scale)
        .set("fill", THESEUS)
        .set("stroke", "white")
        .set("stroke-width", 1.5 * zoom.marker_scale)
}

fn disc(cell: Cell, radius: f64) -> Circle {
    Circle::new()
        .set("r", radius)
        .set("transform", format!("translate({})", centre(cell)))
}

fn centre(cell: Cell) -> String {
    format!("{},{}", cell.col * UNIT + UNIT / 2, cell.row * UNIT + UNIT / 2)
}

fn degrees_of(position: Position) -> usize {
    usize::from(position.turns()) * 90
}
