//! The legend below an SVG picture. Its text has the same size on the screen at any zoom.

use crate::animation::INK;
use svg::node::element::{Group, TSpan, Text};

/// The height of a line, and the width that is allowed for each character, in pixels.
const LINE_PIXELS: u32 = 22;
const CHARACTER_PIXELS: u32 = 8;
const PADDING_PIXELS: u32 = 8;

/// A sign, its colour, and what it means.
pub(super) type Key = (char, &'static str, &'static str);

#[derive(Default)]
pub(super) struct Legend {
    lines: Vec<Text>,
    /// The characters of the longest line.
    width: usize,
}

impl Legend {
    pub fn add_sentence(&mut self, sentence: String) {
        self.width = self.width.max(sentence.len());
        self.lines.push(Text::new(sentence));
    }

    /// Adds a line of `keys`.
    pub fn add_keys(&mut self, keys: &[Key]) {
        let mut line = Text::new("");
        let mut width = 0;
        for &(sign, colour, meaning) in keys {
            let gap = if width == 0 { 0 } else { CHARACTER_PIXELS };
            line = line.add(TSpan::new(sign).set("fill", colour).set("dx", gap));
            line = line.add(TSpan::new(meaning).set("dx", CHARACTER_PIXELS / 2));
            // The sign and the two gaps take about four characters.
            width += meaning.len() + 4;
        }
        self.width = self.width.max(width);
        self.lines.push(line);
    }

    /// Its width and its height in pixels.
    pub fn pixels(&self) -> (f64, f64) {
        let width = self.width as u32 * CHARACTER_PIXELS + PADDING_PIXELS;
        let height = self.lines.len() as u32 * LINE_PIXELS + PADDING_PIXELS;
        (width.into(), height.into())
    }

    /// The legend from `top` units down, in a picture with this many `pixels_per_unit`.
    pub fn drawn(self, top: usize, pixels_per_unit: f64) -> Group {
        let mut group = Group::new()
            .set(
                "transform",
                format!("translate(0,{top}) scale({})", 1.0 / pixels_per_unit),
            )
            .set("font-family", "sans-serif")
            .set("font-size", 14)
            .set("fill", INK);
        for (number, line) in (1..).zip(self.lines) {
            group = group.add(line.set("x", PADDING_PIXELS).set("y", number * LINE_PIXELS));
        }
        group
    }
}
