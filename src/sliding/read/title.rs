//! Titles and notes: the text that goes to the caller, and sets no rule.

use super::error::unknown_key;
use super::settings::unquote;
use super::vocabulary::{bare_heading, setting_spoken_of};
use super::{Kind, Parsed, PictureLine};
use crate::text::{Entry, Line, Location, printable, quoted};

/// A title or a note.
#[derive(Clone)]
pub(crate) struct Caption {
    pub location: Location,
    pub text: String,
    /// Whether it stands behind `title:` or `note:`, which say that its words describe no goal.
    pub is_declared: bool,
}

impl Caption {
    /// Text as it stands, made safe to show.
    pub(super) fn shown(location: Location, text: &str) -> Self {
        Self {
            location,
            text: printable(&text.replace('\t', " ")),
            is_declared: false,
        }
    }

    /// The same words behind `title:` or `note:`.
    pub(super) fn declared(self) -> Self {
        Self {
            is_declared: true,
            ..self
        }
    }

    /// A line without the padding and the quotes that a spreadsheet gives it.
    pub(super) fn of_words(line: Line) -> Self {
        if let Some(field) = line.quoted_field() {
            return Self::shown(field.location, &field.text.replace("\"\"", "\""));
        }
        let words = line.trim(" ,;");
        Self::shown(words.location, words.text)
    }

    pub(super) fn of_comment(comment: Line) -> Self {
        Self::of_words(comment.trim_start(" #/"))
    }

    /// The value of `title:` or `note:`. In quotes it is exact.
    pub(super) fn of_value(value: Line) -> Self {
        match unquote(value.text, 1).as_deref() {
            Some([exact]) => Self {
                location: value.location,
                text: exact.clone(),
                is_declared: true,
            },
            _ => Self::of_words(value).declared(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Title {
    pub caption: Caption,
    pub form: TitleForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TitleForm {
    /// A line `title: …`, which leaves no doubt.
    Stated,
    /// Free text right above a board.
    Attached,
    /// Free text with an empty line below it, which may be the title of a whole list.
    SetApart,
}

impl Title {
    /// The title that a line of free text is, unless it is nothing but a key, a heading or the value of a setting.
    pub(super) fn of_free_text(line: &PictureLine) -> Parsed<Self> {
        let caption = Caption::of_words(line.line());
        let words = quoted(&caption.text);
        if let Some(entry) = Entry::of(line.line()).filter(|entry| !entry.value.text.is_empty()) {
            return Err(unknown_key(caption.location, &entry.key));
        }
        if let Some(setting) = setting_spoken_of(&caption.text) {
            let expected = format!("a whole setting `{setting}: …`, or `title:` before a title, or `//` before a note");
            return Err(caption.location.error(Kind::BadSetting, words, expected));
        }
        if bare_heading(&caption.text).is_some() {
            let found = format!("an ambiguous {words}, which may head a goal or be a title");
            let expected = "each goal below its own board, or `title:` before a title";
            return Err(caption.location.error(Kind::Ambiguous, found, expected));
        }
        let form = if line.has_gap_below {
            TitleForm::SetApart
        } else {
            TitleForm::Attached
        };
        Ok(Self { caption, form })
    }

    /// Whether it shows that its picture is a level and not a goal: it is stated, or it has a number.
    pub fn names_a_level(&self) -> bool {
        self.form == TitleForm::Stated || self.caption.text.chars().any(|c| c.is_numeric() || c == '第')
    }
}
