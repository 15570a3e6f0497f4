//! Filling one column of the teacher's own gradebook, and changing nothing else.
//!
//! Open a [`Gradebook`], give each of its students a [`Grade`], make a [`Plan`], and apply it.

use std::collections::{BTreeMap, HashMap};

use super::column::{self, Column};
use super::error::Error;
use super::layout::{Columns, Layout, find_header};
use super::plan::{Change, Left, Place, Plan};
use super::source::{Sheet, Source, likely_headers};
use super::student::{self, Entry, Student};
use super::table::{CellKind, NewValue, Row, is_digits, number};
use super::workbook::Cell;

/// What one student is due.
#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    /// They have a result, which replaces any number in their cell.
    Earned(Cell),
    /// They should have had a result, and have none. This goes into an empty cell only.
    Missed(Cell),
    /// Their cell is left, and the plan lists it with this reason.
    Left(String),
    /// This fill is not about them.
    NotChosen,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FillOptions {
    /// This much earns the column's maximum. Less is scaled, and more is capped.
    pub full_marks: Option<f64>,
    /// The column's maximum, where the file does not state it.
    pub out_of: Option<f64>,
    /// Changes no cell that is already filled.
    pub keep: bool,
}

pub struct Gradebook<'a> {
    source: Source<'a>,
    /// The sheets that hold a table of students. Text has one.
    tables: Vec<StudentTable>,
}

struct StudentTable {
    sheet: Sheet,
    columns: Vec<Column>,
    /// The rows that are, or may be, students. Each is given by its index in the sheet.
    entries: Vec<(usize, Result<Student, &'static str>)>,
    has_decimal_commas: bool,
}

/// A gradebook in which a column has been chosen.
pub struct Target<'a> {
    book: Gradebook<'a>,
    pub column: Column,
    /// Everyone who has a cell in the column. A student who is listed twice is here once.
    pub students: Vec<Student>,
    cells: Vec<TargetCell>,
}

struct TargetCell {
    table: usize,
    row: usize,
    /// An index into its table's columns.
    column: usize,
    /// An index into `students`, or why the row cannot be trusted.
    student: Result<usize, &'static str>,
}

impl<'a> Gradebook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (source, sheets) = Source::open(bytes, &Columns::default())?;
        let headers = likely_headers(&sheets[0].rows);
        let mut tables = Vec::new();
        for sheet in sheets {
            if let Some(table) = StudentTable::read(sheet, source.separator())? {
                tables.push(table);
            }
        }
        if tables.is_empty() {
            return Err(Error::NoIdentity(headers));
        }
        let entries = tables.iter().flat_map(|table| &table.entries);
        student::check_sizes(entries.filter_map(|(_, entry)| entry.as_ref().ok()))?;
        Ok(Self { source, tables })
    }

    /// Chooses the column that `title` means, on every sheet that has it.
    pub fn column(mut self, title: &str) -> Result<Target<'a>, Error> {
        let sheets: Vec<&[Column]> = self.tables.iter().map(|it| &it.columns[..]).collect();
        let chosen = column::choose(&sheets, title)?.clone();
        let rows = self.tables.iter().map(|table| table.entries.len()).sum();
        let mut students = Vec::with_capacity(rows);
        let mut cells = Vec::with_capacity(rows);
        let mut seen = HashMap::with_capacity(rows);
        for (table, StudentTable { sheet, columns, entries, .. }) in
            self.tables.iter_mut().enumerate()
        {
            let Some(column) = columns.iter().position(|it| it.title == chosen.title) else {
                continue;
            };
            // What is no longer needed makes room for working out whose each row is.
            for row in &mut sheet.rows {
                *row = row.only_nearest(columns[column].at);
            }
            for (row, entry) in std::mem::take(entries) {
                let student = match entry {
                    Ok(student) => {
                        // One who is in two sections has two rows. Without ids, they are namesakes.
                        let ids = student.ids().map(|id| id.map(str::to_owned));
                        let key = (table, student.name.clone(), ids);
                        let first = *seen.entry(key).or_insert(students.len());
                        if first == students.len() || !student.has_ids() {
                            students.push(student);
                            Ok(students.len() - 1)
                        } else {
                            Ok(first)
                        }
                    }
                    Err(why) => Err(why),
                };
                cells.push(TargetCell { table, row, column, student });
            }
        }
        Ok(Target { book: self, column: chosen, students, cells })
    }
}

impl StudentTable {
    /// `None` for a sheet that has no names or ids.
    fn read(sheet: Sheet, separator: Option<char>) -> Result<Option<Self>, Error> {
        let chosen = Columns::default();
        let Some((at, _)) = find_header(&sheet.rows, &chosen) else { return Ok(None) };
        let header = &sheet.rows[at];
        let body = &sheet.rows[at + 1..];
        let layout = Layout::new(header, body, &chosen)?;
        if layout.id_columns().next().is_none() && layout.name_columns().is_empty() {
            return Ok(None);
        }
        let mut notes: Vec<&Row> = sheet.rows[..at].iter().collect();
        let mut entries = Vec::with_capacity(body.len());
        let read = student::entries(header, body, &layout, separator.is_some());
        for (index, (row, entry)) in (at + 1..).zip(read) {
            match entry {
                Entry::Student(student) if student.has_ids() || !student.name.is_empty() => {
                    entries.push((index, Ok(student)));
                }
                Entry::Faulty(why) => entries.push((index, Err(why))),
                Entry::DamagedId(_) => {
                    entries.push((index, Err("a spreadsheet has damaged its id")));
                }
                Entry::AboutMarks => notes.push(row),
                Entry::Student(_) | Entry::Other(_) => {}
            }
        }
        let students: Vec<&Row> = entries.iter().map(|(index, _)| &sheet.rows[*index]).collect();
        let columns = Column::all(header, &layout, &notes, &students);
        let has_decimal_commas = separator.is_some_and(|it| has_decimal_commas(body, &layout, it));
        Ok(Some(Self { sheet, columns, entries, has_decimal_commas }))
    }
}

impl Target<'_> {
    /// Works out what would change. `grades` has one item for each of `students`, in their order.
    pub fn plan(&self, grades: &[Grade], options: FillOptions) -> Result<Plan, Error> {
        assert_eq!(grades.len(), self.students.len(), "every student needs a grade");
        let maximum = maximum_of(&self.column, options)?;
        let mut plan = Plan::new(self.column.title.clone(), maximum, options.full_marks);
        for (at, cell) in self.cells.iter().enumerate() {
            match cell.student {
                Ok(student) => {
                    let name = label(&self.students[student]);
                    self.plan_cell(at, name, &grades[student], options, &mut plan)?;
                }
                Err(why) => {
                    let place = self.place(cell);
                    plan.left.push(Left { place, name: String::new(), reason: why.to_owned() });
                }
            }
        }
        Ok(plan)
    }

    /// The gradebook with the changes of a plan that it made.
    pub fn apply(self, plan: &Plan) -> Result<Vec<u8>, Error> {
        let mut values: BTreeMap<usize, Vec<NewValue<'_>>> = BTreeMap::new();
        for change in &plan.changes {
            let TargetCell { table, row, column, .. } = self.cells[change.cell];
            let StudentTable { sheet, columns, .. } = &self.book.tables[table];
            let value = (&sheet.rows[row], columns[column].at, change.new.as_str());
            values.entry(sheet.number).or_default().push(value);
        }
        self.book.source.write(&values)
    }

    pub fn is_workbook(&self) -> bool {
        self.book.source.separator().is_none()
    }

    fn plan_cell(
        &self,
        at: usize,
        name: String,
        grade: &Grade,
        options: FillOptions,
        plan: &mut Plan,
    ) -> Result<(), Error> {
        let cell = &self.cells[at];
        let table = &self.book.tables[cell.table];
        let column = &table.columns[cell.column];
        let row = &table.sheet.rows[cell.row];
        let old = row.text(column.at);
        let is_empty = column.is_empty(&old);
        let place = self.place(cell);
        let mut leave = |reason: String| {
            plan.left.push(Left { place: place.clone(), name: name.clone(), reason });
            Ok(())
        };
        let value = match grade {
            Grade::NotChosen => return Ok(()),
            Grade::Left(reason) => return leave(reason.clone()),
            Grade::Missed(_) if !is_empty => return leave(format!("no result, so {old} stays")),
            Grade::Earned(_) if !is_empty && number(&old).is_none() => {
                return leave(format!("{old} is not a number, so it stays"));
            }
            Grade::Earned(_) if !is_empty && options.keep => {
                return leave(format!("it is filled already, so {old} stays"));
            }
            Grade::Earned(value) | Grade::Missed(value) => value,
        };
        let maximum = maximum_of(column, options)?;
        let Some(mut new) = scaled(value, maximum, options.full_marks) else {
            return leave("they have no such mark".to_owned());
        };
        let mark = number(&new);
        if mark.is_some() && table.has_decimal_commas {
            new = new.replace('.', ",");
        }
        match row.field(column.at).map(|field| field.kind) {
            Some(CellKind::Formula) => return leave("the cell holds a formula".to_owned()),
            Some(CellKind::Percentage) => {
                return leave("the cell is formatted as a percentage. Make it a number".to_owned());
            }
            Some(CellKind::Plain) | None => {}
        }
        if let (Some(mark), Some(maximum)) = (mark, maximum)
            && mark > maximum
        {
            return Err(Error::OverMaximum { name, mark, maximum });
        }
        if mark.is_some() && mark == number(&old) {
            plan.unchanged += 1;
            return Ok(());
        }
        plan.changes.push(Change { place, name, old: (!is_empty).then_some(old), new, cell: at });
        Ok(())
    }

    fn place(&self, cell: &TargetCell) -> Place {
        let sheet = &self.book.tables[cell.table].sheet;
        let has_several = self.book.tables.len() > 1;
        Place { sheet: has_several.then(|| sheet.name.clone()), line: sheet.rows[cell.row].line }
    }
}

/// What to call a row in a report.
fn label(student: &Student) -> String {
    if student.name.is_empty() {
        return student.ids().into_iter().flatten().next().unwrap_or_default().to_owned();
    }
    student.name.clone()
}

fn maximum_of(column: &Column, options: FillOptions) -> Result<Option<f64>, Error> {
    for given in [options.full_marks, options.out_of].into_iter().flatten() {
        if !given.is_finite() || given <= 0.0 {
            return Err(Error::NotPositive(given));
        }
    }
    match (column.maximum, options.out_of) {
        (Some(stated), Some(given)) if stated != given => Err(Error::TwoMaximums { stated, given }),
        (None, None) if options.full_marks.is_some() => Err(Error::NoMaximum),
        (stated, given) => Ok(stated.or(given)),
    }
}

/// A value as it goes into the cell, with a decimal point.
fn scaled(value: &Cell, maximum: Option<f64>, full_marks: Option<f64>) -> Option<String> {
    let earned = match value {
        Cell::Integer(whole) => *whole as f64,
        Cell::Decimal(earned) => *earned,
        Cell::Empty => return None,
        Cell::Text(_) => return Some(value.csv_text()),
    };
    let (Some(maximum), Some(full_marks)) = (maximum, full_marks) else {
        return Some(value.csv_text());
    };
    let hundredths = (earned * maximum * 100.0 / full_marks).round();
    Some((hundredths / 100.0).min(maximum).to_string())
}

/// Goes by the numbers in the file. With none, semicolons are the sign of a decimal comma.
fn has_decimal_commas(rows: &[Row], layout: &Layout, separator: char) -> bool {
    let count = |sign: char| {
        let cells = rows.iter().flat_map(Row::filled).filter(|it| !layout.is_identity(it.column));
        let numbers = cells.filter_map(|it| it.text.trim().split_once(sign));
        // Three digits could be thousands.
        numbers
            .filter(|(whole, part)| is_digits(whole) && is_digits(part) && part.len() != 3)
            .count()
    };
    match (count(','), count('.')) {
        (0, 0) => separator == ';',
        (commas, points) => commas > points,
    }
}
