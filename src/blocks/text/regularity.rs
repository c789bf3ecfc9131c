//! Refuses a list in which some picture may be the goal of another, although it was read as a level of its own.

use super::pairs::is_in_order;
use crate::blocks::{Level, LevelKind};
use crate::sliding::read::{Form, Kind, ParseError, Parsed, Reading, Sheet, Title, TitleForm};
use crate::sort::sort_by_key;
use crate::text::{Location, is_one_of, plain};

/// What the text of a level shows, and the level does not keep.
pub(super) struct Traits {
    location: Location,
    title: Option<TitleForm>,
    /// Whether its title has a number, or is stated by `title:`.
    has_sure_title: bool,
    form: Form,
}

impl Traits {
    pub fn of(sheet: &Sheet, reading: &Reading<Level>) -> Self {
        Self {
            location: sheet.location(),
            title: reading.title.as_ref().map(|title| title.form),
            has_sure_title: reading.title.as_ref().is_some_and(Title::names_a_level),
            form: sheet.form,
        }
    }
}

#[derive(Clone, Copy)]
struct Member<'a> {
    level: &'a Level,
    traits: &'a Traits,
}

impl Member<'_> {
    /// Only pictures of one kind and one size can be taken for each other.
    fn family(&self) -> (usize, usize, usize) {
        let board = self.level.puzzle().board();
        (self.level.kind() as usize, board.rows(), board.cols())
    }
}

pub(super) fn refuse_irregular(levels: &[Level], traits: &[Traits]) -> Parsed<()> {
    let all = levels
        .iter()
        .zip(traits)
        .map(|(level, traits)| Member { level, traits });
    let mut members: Vec<Member> = all.filter(|member| member.traits.form != Form::Strict).collect();
    sort_by_key(&mut members, Member::family);
    for family in members.chunk_by(|a, b| a.family() == b.family()) {
        let is_tiles = family[0].level.kind() == LevelKind::Tiles;
        if is_tiles {
            refuse_goal_for_some(family)?;
        }
        let has_no_goals = family
            .iter()
            .all(|member| member.level.has_assumed_goal() && member.traits.form == Form::Typed);
        if has_no_goals && is_tiles {
            refuse_title_for_some(family)?;
            refuse_unnamed_pair(family)?;
        }
        if has_no_goals {
            refuse_starts_and_goals(family)?;
        }
    }
    Ok(())
}

/// One goal among several boards may be meant for them all.
fn refuse_goal_for_some(tiles: &[Member]) -> Parsed<()> {
    let without = tiles.iter().find(|member| member.level.has_assumed_goal());
    match without {
        Some(member) if tiles.iter().any(|other| !other.level.has_assumed_goal()) => {
            let found = "an ambiguous board with no goal, in a list where another of its size has one";
            Err(member.traits.location.error(
                Kind::Ambiguous,
                found,
                "a line `goal:` and a picture below each of them",
            ))
        }
        _ => Ok(()),
    }
}

/// A board with no title, among others with one, may be the goal of the one above it.
fn refuse_title_for_some(tiles: &[Member]) -> Parsed<()> {
    let has_list_title = tiles[0].traits.title == Some(TitleForm::SetApart);
    let has_title = |member: &Member| member.traits.title.is_some();
    let has_own_titles = tiles.iter().skip(usize::from(has_list_title)).any(has_title);
    match tiles.iter().find(|member| !has_title(member)) {
        Some(untitled) if has_own_titles => Err(goal_or_level(untitled)),
        _ => Ok(()),
    }
}

/// Just two boards are a start and its goal as often as they are two levels.
fn refuse_unnamed_pair(tiles: &[Member]) -> Parsed<()> {
    match tiles {
        [first, second] if second.traits.title != Some(TitleForm::Stated) && !are_numbered_alike(first, second) => {
            Err(goal_or_level(second))
        }
        _ => Ok(()),
    }
}

/// Whether both have titles, which differ only in a number: `Level 1` and `Level 2`.
fn are_numbered_alike(first: &Member, second: &Member) -> bool {
    let is_numeral = |c: char| c.is_numeric() || is_one_of(c, "〇零一二三四五六七八九十百");
    let differ_in_a_number = |(first, second): (&str, &str)| {
        let [first, second] = [first, second].map(plain);
        let [first_words, second_words] =
            [&first, &second].map(|title| title.split(is_numeral).filter(|part| !part.is_empty()));
        let are_numbered = first.contains(is_numeral) && second.contains(is_numeral);
        are_numbered && first != second && first_words.eq(second_words)
    };
    first
        .level
        .title()
        .zip(second.level.title())
        .is_some_and(differ_in_a_number)
}

/// Refuses a list in which every second picture looks like a goal, and none of the others does.
fn refuse_starts_and_goals(family: &[Member]) -> Parsed<()> {
    if family.len() % 2 == 1 {
        return Ok(());
    }
    let model = family[1];
    let alternates = |is_like_goal: &dyn Fn(&Member) -> bool| {
        family
            .chunks(2)
            .all(|pair| !is_like_goal(&pair[0]) && is_like_goal(&pair[1]))
    };
    let is_solved = |member: &Member| is_in_order(member.level.puzzle().board()) && !member.traits.has_sure_title;
    let has_its_board = |member: &Member| member.level.puzzle() == model.level.puzzle();
    let has_its_words =
        |member: &Member| member.level.title() == model.level.title() && member.level.notes() == model.level.notes();

    let are_tiles = model.level.kind() == LevelKind::Tiles;
    let may_repeat_goal = are_tiles && family.len() > 2 && model.traits.title != Some(TitleForm::Stated);
    if alternates(&is_solved) || may_repeat_goal && (alternates(&has_its_board) || alternates(&has_its_words)) {
        return Err(goal_or_level(&model));
    }
    Ok(())
}

fn goal_or_level(member: &Member) -> ParseError {
    let found = "an ambiguous picture, which may be a goal or a level of its own";
    let expected = "the line `goal:` above a goal, or a line `title: …` above each level";
    member.traits.location.error(Kind::Ambiguous, found, expected)
}
