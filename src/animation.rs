//! What the SVG pictures of all puzzles share. Animations use SMIL, which plays in a plain `<img>` with no script.

use crate::text::printable;
use svg::Document;
use svg::node::element::{AnimateTransform, Rectangle, Title};

pub(crate) const INK: &str = "#33261c";
pub(crate) const PAPER: &str = "#f6efe0";
pub(crate) const ACCENT: &str = "#c0392b";

/// How a picture or an animation is drawn. Needs the feature `svg`.
///
/// ```
/// use puzzle_search::SvgStyle;
/// use puzzle_search::huarong::{self, Layout};
///
/// let puzzle = Layout::CLASSIC.puzzle();
/// let style = SvgStyle::new().speed(2.0).cell_size(32).caption("The classic layout");
/// let film = puzzle.board().svg_animation_with(huarong::solve(&puzzle).unwrap().moves(), &style)?;
/// assert!(film.contains("width=\"140\""));
/// # Ok::<(), huarong::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct SvgStyle {
    speed: f64,
    pub(crate) cell_size: Option<u16>,
    pub(crate) caption: Option<String>,
    pub(crate) id_prefix: String,
}

impl SvgStyle {
    /// The default style, which the methods without a style parameter use.
    pub fn new() -> Self {
        Self {
            speed: 1.0,
            cell_size: None,
            caption: None,
            id_prefix: String::new(),
        }
    }

    /// Multiplies the speed of an animation by `times`, which is clamped to between 0.01 and 100. A NaN is ignored.
    pub fn speed(self, times: f64) -> Self {
        Self {
            speed: if times.is_nan() {
                self.speed
            } else {
                times.clamp(0.01, 100.0)
            },
            ..self
        }
    }

    /// Sets the width of a cell in pixels. 0 counts as 1.
    pub fn cell_size(self, pixels: u16) -> Self {
        Self {
            cell_size: Some(pixels.max(1)),
            ..self
        }
    }

    /// Sets the title of the picture. For a sliding-block board it is also shown below the board.
    pub fn caption(self, text: &str) -> Self {
        Self {
            caption: Some(printable(text)),
            ..self
        }
    }

    /// Adds the ASCII letters and digits of `prefix` to each element id. Different pictures get different ids anyway,
    /// so this is only needed to show one picture twice on a page.
    pub fn id_prefix(self, prefix: &str) -> Self {
        Self {
            id_prefix: prefix.chars().filter(char::is_ascii_alphanumeric).collect(),
            ..self
        }
    }
}

impl Default for SvgStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// An SVG document of `size` units with a background, shown at `scale` pixels a unit. It begins `margin` units before
/// the origin.
pub(crate) fn document(title: &str, (width, height): (usize, usize), margin: usize, scale: f64) -> Document {
    let pixels = |units: usize| (f64::from(units as u32) * scale).ceil();
    let corner = -(margin as isize);
    Document::new()
        .set("viewBox", (corner, corner, width, height))
        .set("width", pixels(width))
        .set("height", pixels(height))
        .set("role", "img")
        .add(Title::new(title))
        .add(
            rectangle((0, 0), (width, height))
                .set("x", corner)
                .set("y", corner)
                .set("fill", PAPER),
        )
}

pub(crate) fn rectangle((x, y): (usize, usize), (width, height): (usize, usize)) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

/// The timing of a looping animation: a number of ticks, with a pause before and after them.
#[derive(Clone, Copy)]
pub(crate) struct Timeline {
    ticks: usize,
    tick_seconds: f64,
}

impl Timeline {
    const REST_SECONDS: f64 = 1.5;
    /// A long solution is sped up to fit into this time, at the default speed.
    const LONGEST_SECONDS: f64 = 90.0;

    pub fn new(ticks: usize, tick_seconds: f64, style: &SvgStyle) -> Self {
        Self {
            ticks,
            tick_seconds: tick_seconds.min(Self::LONGEST_SECONDS / f64::from(ticks as u32)) / style.speed,
        }
    }

    fn seconds_at(self, tick: usize) -> f64 {
        Self::REST_SECONDS + f64::from(tick as u32) * self.tick_seconds
    }

    /// Gives `animation` its values: `first` until the first key, then each key's value at its tick.
    pub fn play<A: svg::Node>(self, mut animation: A, first: &str, keys: &[(usize, String)]) -> A {
        let duration = self.seconds_at(self.ticks) + Self::REST_SECONDS;
        let last = keys.last().map_or(first, |(_, value)| value);
        let values: Vec<&str> = keys.iter().map(|(_, value)| value.as_str()).collect();
        let times: Vec<String> = keys
            .iter()
            .map(|&(tick, _)| format!("{:.7}", self.seconds_at(tick) / duration))
            .collect();
        animation.assign("values", [&[first], &values[..], &[last]].concat().join(";"));
        animation.assign(
            "keyTimes",
            [&["0".into()], &times[..], &["1".into()]].concat().join(";"),
        );
        animation.assign("dur", format!("{duration:.2}s"));
        animation.assign("repeatCount", "indefinite");
        animation
    }

    /// A transform of the SVG type `kind`, interpolated between the keys.
    pub fn transform(self, kind: &str, first: &str, keys: &[(usize, String)]) -> AnimateTransform {
        self.play(
            AnimateTransform::new()
                .set("attributeName", "transform")
                .set("type", kind),
            first,
            keys,
        )
    }
}
