//! A labyrinth as an SVG picture.
//!
//! Each kind of block is one pattern, and one path covers all the cells of that kind. A press of the button then turns
//! at most twelve things, however large the labyrinth.

use super::{Doors, Labyrinth, Move, Position};
use crate::Solution;
use crate::animation::{ACCENT, INK, PAPER, Timeline, document, rectangle};
use crate::grid::{Cell, Direction};
use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Path, Pattern, Polyline};

const UNIT: usize = 20;
const FLOOR: &str = "#8d7b68";
const THESEUS: &str = "#1f6fb2";
/// Cells are drawn this large, unless the picture would be wider or higher than `MAX_PIXELS`.
const CELL_PIXELS: f64 = 48.0;
const MAX_PIXELS: f64 = 1200.0;

impl Labyrinth {
    /// An SVG picture of the labyrinth with Theseus at `position`. Needs the feature `svg`.
    ///
    /// ```
    /// use puzzle_search::{SearchProblem, theseus};
    ///
    /// let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
    /// assert!(labyrinth.svg(labyrinth.start()).starts_with("<svg"));
    /// # Ok::<(), theseus::ParseError>(())
    /// ```
    pub fn svg(&self, position: Position) -> String {
        self.backdrop(position, |blocks| blocks).add(theseus(position.cell())).to_string()
    }

    /// A self-contained SVG animation of `solution`, with its route and presses marked. Needs the feature `svg`.
    ///
    /// ```
    /// use puzzle_search::theseus;
    ///
    /// let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
    /// assert!(labyrinth.svg_animation(&theseus::solve(&labyrinth).unwrap()).contains("<animateTransform"));
    /// # Ok::<(), theseus::ParseError>(())
    /// ```
    pub fn svg_animation(&self, solution: &Solution<Position, Move>) -> String {
        let (start, timeline) = (solution.states()[0], Timeline::new(solution.steps(), 0.5));
        let (mut turns, mut presses) = (Vec::new(), Group::new().set("fill", THESEUS));
        let mut degrees = degrees_of(start);
        for (tick, _) in solution.moves().iter().enumerate().filter(|&(_, &mv)| mv == Move::Rotate) {
            turns.extend([(tick, degrees.to_string()), (tick + 1, (degrees + 90).to_string())]);
            degrees += 90;
            presses = presses.add(disc(solution.states()[tick].cell(), 2.5));
        }
        let turning = timeline.transform("rotate", &degrees_of(start).to_string(), &turns);

        let points: Vec<String> = solution.states().iter().map(|position| centre(position.cell())).collect();
        let route = Polyline::new().set("points", points.join(" ")).set("fill", "none").set("stroke", THESEUS);
        let stops: Vec<(usize, String)> = points.into_iter().enumerate().collect();
        let walker = theseus(start.cell()).add(timeline.transform("translate", &centre(start.cell()), &stops));
        let picture = self.backdrop(start, |blocks| blocks.add(turning.clone()));
        picture.add(route.set("stroke-width", 1.5)).add(presses).add(walker).to_string()
    }

    /// The blocks and the target. `animate` gets the drawing of each kind of block, centred on the origin.
    fn backdrop(&self, position: Position, animate: impl Fn(Group) -> Group) -> Document {
        let mut areas: [Option<(Doors, Data)>; 16] = Default::default();
        for (row, blocks) in self.blocks.chunks(self.cols).enumerate() {
            let mut col: usize = 0;
            for run in blocks.chunk_by(Doors::eq) {
                let slot = &mut areas[usize::from(run[0].bits())];
                let (area, width) = (slot.take().map_or_else(Data::new, |(_, area)| area), (run.len() * UNIT) as i32);
                let area = area.move_to((col * UNIT, row * UNIT)).horizontal_line_by(width).vertical_line_by(UNIT);
                *slot = Some((run[0], area.horizontal_line_by(-width).close()));
                col += run.len();
            }
        }

        let cell_pixels = CELL_PIXELS.min(MAX_PIXELS / f64::from(self.rows.max(self.cols) as u32));
        let size = (self.cols * UNIT, self.rows * UNIT);
        let mut picture = document("Theseus's labyrinth", size, cell_pixels / f64::from(UNIT as u32));
        for (doors, area) in areas.into_iter().flatten() {
            let id = format!("doors{}", doors.bits());
            let turned = animate(block(doors).set("transform", format!("rotate({})", degrees_of(position))));
            let pattern = Pattern::new().set("id", id.as_str()).set("patternUnits", "userSpaceOnUse");
            let ground = rectangle((0, 0), (UNIT, UNIT)).set("fill", INK).set("stroke", FLOOR).set("stroke-width", 0.4);
            let centred = Group::new().set("transform", format!("translate({})", centre(Cell::new(0, 0)))).add(turned);
            picture = picture
                .add(pattern.set("width", UNIT).set("height", UNIT).add(ground).add(centred))
                .add(Path::new().set("d", area).set("fill", format!("url(#{id})")));
        }
        picture.add(disc(self.target, 4.5).set("fill", ACCENT))
    }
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

fn theseus(cell: Cell) -> Circle {
    disc(cell, 4.0).set("fill", THESEUS).set("stroke", PAPER)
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
