//! Drawing a path: its marks, rulers and survey, or the same in words.

use super::rules::{Found, GameInfo, Hunt, Survey};
use crate::text::{Ink, Shape, Text, count, list};

const UNDISCOVERED: char = '-';
const MARGIN: &str = "  ";
/// The rulers, for the longest path that fits the screen.
const TENS: &str = "|||||||||1|||||||||2|||||||||3|||||||||4|||||||||5|||||||||6|||||||||7||||||||";
const UNITS: &str =
    "123456789012345678901234567890123456789012345678901234567890123456789012345678";

impl Found {
    pub fn mark(self) -> char {
        match self {
            Self::Nothing | Self::Visited => '.',
            Self::Bomb => '!',
            Self::Treasure => '$',
            Self::Both => '&',
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Bomb => "a bomb",
            Self::Treasure => "a treasure",
            Self::Both => "a bomb and a treasure",
            Self::Visited => "a hole that was dug before",
        }
    }
}

pub fn ink(mark: char) -> Option<Ink> {
    match mark {
        '!' => Some(Ink::Red),
        '$' => Some(Ink::Yellow),
        '&' => Some(Ink::Magenta),
        UNDISCOVERED => Some(Ink::Green),
        _ => None,
    }
}

/// The marks of the positions that have been dug.
pub fn uncovered(hunt: &Hunt) -> String {
    let mut marks = vec![UNDISCOVERED; hunt.info.path_length];
    for position in hunt.visited() {
        marks[position - 1] = hunt.info.at(position).mark();
    }
    marks.into_iter().collect()
}

/// The marks of a path that is being filled. An empty position after `answered` is still open.
pub fn so_far(info: &GameInfo, answered: usize) -> String {
    let mut whole = info.clone();
    whole.bombs.resize(info.path_length, false);
    whole.treasures.resize(info.path_length, false);
    let mark = |position: usize| match whole.at(position) {
        Found::Nothing if position > answered => UNDISCOVERED,
        found => found.mark(),
    };
    (1..=info.path_length).map(mark).collect()
}

/// Every position's mark: the secret.
pub fn whole(hunt: &Hunt) -> String {
    (1..=hunt.info.path_length).map(|position| hunt.info.at(position).mark()).collect()
}

/// Where each position of a path goes on the screen.
#[derive(Clone, Copy)]
pub struct Layout {
    length: usize,
    group: usize,
    /// The empty columns after each group.
    gap: usize,
}

impl Layout {
    /// The handout's, with one column for each position.
    pub fn unbroken(length: usize, group: usize) -> Self {
        Self { length, group, gap: 0 }
    }

    /// Each group stands apart, over its range, if there is room for that.
    pub fn grouped(text: &Text<'_>, length: usize, group: usize) -> Self {
        let unbroken = Self::unbroken(length, group);
        let widest_range = unbroken.ranges().map(|range| range.len()).max().unwrap_or(0);
        let apart = Self { gap: widest_range.saturating_sub(group) + 1, ..unbroken };
        if apart.width() <= text.width() { apart } else { unbroken }
    }

    fn width(self) -> usize {
        MARGIN.len() + self.length + self.length / self.group * self.gap
    }

    fn column(self, position: usize) -> usize {
        MARGIN.len() + position - 1 + (position - 1) / self.group * self.gap
    }

    /// "1-5", "6-10" and so on.
    fn ranges(self) -> impl Iterator<Item = String> {
        let firsts = (1..=self.length).step_by(self.group);
        firsts.map(move |first| format!("{first}-{}", first + self.group - 1))
    }

    /// Writes a row that has one character for each position.
    fn put_row(self, text: &mut Text<'_>, row: &str, ink: fn(char) -> Option<Ink>) {
        let run = if self.gap == 0 { self.length } else { self.group };
        for start in (0..self.length).step_by(run) {
            text.put_marks(&row[start..self.length.min(start + run)], ink);
            text.repeat(' ', self.gap);
        }
        text.end_line();
    }
}

/// Draws the marks over two rulers: the handout's, or else the units and each group's range.
pub fn draw(text: &mut Text<'_>, marks: &str, layout: Layout) {
    if text.in_words() {
        return describe(text, marks);
    }
    let Layout { length, group, gap } = layout;
    text.put(MARGIN);
    text.begin_cells(Shape::Path { length, group, gap }, 1);
    layout.put_row(text, marks, ink);
    if gap == 0 {
        text.put(MARGIN);
        layout.put_row(text, TENS, |mark| Some(if mark == '|' { Ink::Faint } else { Ink::Bold }));
    }
    text.put(MARGIN);
    layout.put_row(text, UNITS, |_| None);
    if gap > 0 {
        text.put(MARGIN);
        for range in layout.ranges() {
            text.put_inked(Ink::Bold, &format!("{range:^group$}"));
            text.repeat(' ', group + gap - range.len().max(group));
        }
        text.end_line();
    }
}

fn describe(text: &mut Text<'_>, marks: &str) {
    text.prose(format_args!("The path has {}.", count(marks.len(), "position")));
    for found in [Found::Treasure, Found::Bomb, Found::Both, Found::Nothing] {
        let positions = list(marks.match_indices(found.mark()).map(|(index, _)| index + 1));
        if !positions.is_empty() {
            text.prose(format_args!("Positions with {}: {positions}.", found.words()));
        }
    }
}

/// Draws symbols on the line above a path, each over its position.
pub fn draw_above(
    text: &mut Text<'_>,
    symbols: impl IntoIterator<Item = (usize, char)>,
    layout: Layout,
) {
    let mut symbols: Vec<(usize, char)> = symbols.into_iter().collect();
    if symbols.is_empty() || text.in_words() {
        return;
    }
    symbols.sort_by_key(|&(position, _)| position);
    symbols.dedup_by_key(|&mut (position, _)| position);
    let mut column = 0;
    for (position, symbol) in symbols {
        text.repeat(' ', layout.column(position) - column);
        text.put_char(Some(Ink::OnCyan), symbol);
        column = layout.column(position) + 1;
    }
    text.end_line();
}

pub fn draw_survey(text: &mut Text<'_>, survey: &[Survey], layout: Layout) {
    let group = layout.group;
    if text.in_words() {
        for (index, Survey { bombs, treasures }) in survey.iter().enumerate() {
            let first = index * group + 1;
            let last = (index + 1) * group;
            let bombs = count(*bombs, "bomb");
            let treasures = count(*treasures, "treasure");
            text.line(format_args!(
                "Positions {first} to {last} still hide {bombs} and {treasures}."
            ));
        }
        return;
    }
    let mut row = |mark: char, label: &str, hidden: fn(&Survey) -> usize| {
        text.put_char(ink(mark), mark);
        text.put(' ');
        for hidden in survey.iter().map(hidden) {
            let cell = match group {
                1 | 2 => format!("{hidden:<group$}"),
                _ => format!("[{hidden:^0$}]", group - 2),
            };
            let ink = if hidden == 0 { Some(Ink::Faint) } else { ink(mark) };
            text.put(text.ink(ink, cell));
            text.repeat(' ', layout.gap);
        }
        let has_room = layout.width() + " treasures still hidden".len() <= text.width();
        text.line(if has_room { label } else { "" });
    };
    row('!', " bombs still hidden", |survey| survey.bombs);
    row('$', " treasures still hidden", |survey| survey.treasures);
}
