//! Where a board's cells are in its drawing, so that the arrow keys can choose one.

use std::ops::Range;

/// What the cells form. They are numbered from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A move is a row and a column, each from 0.
    Grid { rows: usize, columns: usize },
    /// A move is a position, from 1. Each `group` is followed by a `gap` of empty columns.
    Path { length: usize, group: usize, gap: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cells {
    pub shape: Shape,
    /// How many columns of the screen each cell takes. Its mark ends in the last of them.
    pub width: usize,
    /// The first cell's row and column in the drawing.
    pub corner: (usize, usize),
    /// The reader's latest move, from which the arrow keys go on.
    pub latest: Option<usize>,
}

impl Cells {
    pub fn count(self) -> usize {
        match self.shape {
            Shape::Grid { rows, columns } => rows * columns,
            Shape::Path { length, .. } => length,
        }
    }

    /// How many cells Up and Down move by.
    pub fn stride(self) -> usize {
        match self.shape {
            Shape::Grid { columns, .. } => columns,
            Shape::Path { group, .. } => group,
        }
    }

    /// The move that plays a cell.
    pub fn name(self, cell: usize) -> String {
        match self.shape {
            Shape::Grid { columns, .. } => format!("{} {}", cell / columns, cell % columns),
            Shape::Path { .. } => (cell + 1).to_string(),
        }
    }

    /// The cell that has this [`Cells::name`].
    pub fn find(self, name: &str) -> Option<usize> {
        let number = |word: &str| word.parse::<u16>().ok().map(usize::from);
        let cell = match self.shape {
            Shape::Grid { columns, .. } => {
                let (row, column) = name.split_once(' ')?;
                number(row)? * columns + number(column)?
            }
            Shape::Path { .. } => number(name)?.checked_sub(1)?,
        };
        (cell < self.count() && self.name(cell) == name).then_some(cell)
    }

    /// A cell's row in the drawing, and the columns that have its mark in the middle.
    pub fn position(self, cell: usize) -> (usize, Range<usize>) {
        let (row, column) = match self.shape {
            Shape::Grid { columns, .. } => (cell / columns, cell % columns),
            Shape::Path { group, gap, .. } => (0, cell + cell / group * gap),
        };
        let start = self.corner.1 + column * self.width + self.width / 2;
        (self.corner.0 + row, start..start + self.width)
    }
}
