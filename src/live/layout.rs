//! The rows between the lines that scroll and the prompt.

use crate::protocol::Panel;
use crate::text::{Cells, Ink, Window, columns};

pub const ARROWS_TIP: &str =
    "Choose with the arrow keys and Enter, or type. Tab completes a command.";
/// The tip is shown only if it leaves this many rows for news.
const MIN_ROWS_OVER_TIP: usize = 4;

/// Draws a panel with `line`'s cell highlighted, and `choices` and any `tip` under it.
pub fn rows(
    panel: &Panel,
    line: &str,
    choices: &str,
    tip: Option<&str>,
    window: Window,
) -> Vec<String> {
    let mut below: Vec<String> =
        panel.status.lines().chain(choices.lines()).map(str::to_owned).collect();
    if let Some(advice) = panel.fold {
        below.insert(0, Ink::Bold.on(advice).to_string());
        return below;
    }
    let mut rows: Vec<String> = panel.board.lines().map(str::to_owned).collect();
    // The prompt and the latest news keep a row each.
    let room = window.rows.saturating_sub(below.len() + 2);
    if let Some(cells) = panel.cells {
        let chosen = cells.find(line);
        if let Some(cell) = chosen {
            let (row, columns) = cells.position(cell);
            rows[row] = columns::highlighted(&rows[row], columns);
        }
        crop(&mut rows, room, cells, chosen.or(cells.latest).unwrap_or(0));
        if let Some(tip) = tip
            && rows.len() + MIN_ROWS_OVER_TIP <= room
            && ARROWS_TIP.len() < window.columns
        {
            below.push(Ink::Faint.on(tip).to_string());
        }
    }
    rows.drain(..rows.len().saturating_sub(room));
    rows.extend(below);
    rows
}

/// Makes a grid fit, by leaving out the rows that are furthest from `cell`. Its heading stays.
fn crop(rows: &mut Vec<String>, room: usize, cells: Cells, cell: usize) {
    let row_of = |cell: usize| cells.position(cell).0;
    let top = row_of(0);
    let bottom = row_of(cells.count() - 1) + 1;
    let excess = rows.len().saturating_sub(room).min(bottom - top - 1);
    let shown = bottom - top - excess;
    let above = (row_of(cell) - top).saturating_sub(shown / 2).min(excess);
    let below = excess - above;
    rows.drain(bottom - below..bottom);
    rows.drain(top..top + above);
    for (hidden, row, arrow) in [(above, top, "^"), (below, top + shown - 1, "v")] {
        if hidden > 0 && rows[row].starts_with(' ') {
            rows[row].replace_range(..1, arrow);
        }
    }
}
