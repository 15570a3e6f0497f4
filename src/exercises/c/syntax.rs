//! The syntax of a student's own code, and the line of source that each part of it comes from.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use tree_sitter::{Parser, Tree};

use super::source::Source;
use crate::exercises::{excerpt, pattern};

/// Macros can make a small file huge. No honest program is near this.
const MAX_PARSED_BYTES: usize = 1 << 20;

pub const LOOPS: &[&str] = &["for_statement", "while_statement", "do_statement"];

/// A whole program.
pub struct Code {
    /// Its `.c` files, and the headers that they include.
    pub sources: Vec<Source>,
    /// Each `.c` file, preprocessed, so that no macro can hide anything.
    pub units: Vec<Unit>,
}

impl Code {
    /// Every node of these kinds, in order.
    pub fn all<'a>(&'a self, kinds: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
        self.units.iter().flat_map(|unit| unit.root().all(kinds))
    }

    /// A line of source, after its file's name and its number.
    pub fn quote(&self, location: &Location) -> String {
        let Location { file, line } = location;
        let source = self.sources.iter().find(|source| source.path == Path::new(file));
        let text = source.and_then(|source| source.text.lines().nth(line.checked_sub(1)?));
        let text = text.unwrap_or_default().trim().replace('\t', " ");
        excerpt(&format!("{file}:{line}: {text}"), 76)
    }
}

#[derive(Clone)]
pub struct Location {
    pub file: String,
    /// The first is 1.
    pub line: usize,
}

/// One parsed file.
pub struct Unit {
    /// All of it, with the system's headers.
    pub whole: String,
    /// The student's own lines, which alone are parsed.
    own: String,
    /// For each of those, where it starts in `whole`, and where it was written.
    lines: Vec<(usize, Location)>,
    /// The student's files that it includes, even those that have only macros.
    pub files: HashSet<PathBuf>,
    tree: Tree,
}

impl Unit {
    /// Reads a preprocessor's output, in which a line such as `# 12 "a.c"` says where the next
    /// lines come from. The student's files are those with relative paths.
    pub fn preprocessed(whole: String) -> Option<Self> {
        let unit = Self::of_own_lines(whole)?;
        if unit.first_error().is_none() {
            return Some(unit);
        }
        Self::of_own_lines(with_return_types(&unit.whole))
    }

    fn of_own_lines(whole: String) -> Option<Self> {
        static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^# ([0-9]+) "(.*)""#));
        let mut lines = Vec::new();
        let mut files = HashSet::new();
        let mut next: Option<Location> = None;
        for (start, line) in line_starts(&whole) {
            if let Some(marker) = line.starts_with('#').then(|| MARKER.captures(line)).flatten() {
                let file = marker[2].replace(r"\\", "/").trim_start_matches("./").to_owned();
                let is_own = Path::new(&file).is_relative() && !file.starts_with('<');
                next = is_own.then_some(Location { file, line: marker[1].parse().ok()? });
                files.extend(next.iter().map(|own| PathBuf::from(&own.file)));
            } else if let Some(location) = &mut next {
                // What is left of the directives is `#pragma`.
                if !line.starts_with('#') {
                    lines.push((start, location.clone()));
                }
                location.line += 1;
            }
        }
        Some(Self { files, ..Self::parse(whole, lines)? })
    }

    /// Reads a file with its macros' names still in it. Odd macros may leave errors in the tree.
    pub fn as_written(source: &Source) -> Option<Self> {
        let file = source.path.to_string_lossy().into_owned();
        let locations = (1..).map(|line| Location { file: file.clone(), line });
        let starts = line_starts(&source.text).map(|(start, _)| start);
        Self::parse(source.text.clone(), starts.zip(locations).collect())
    }

    fn parse(whole: String, lines: Vec<(usize, Location)>) -> Option<Self> {
        let line_at = |start: usize| whole[start..].split_inclusive('\n').next();
        let own: String = lines.iter().filter_map(|(start, _)| line_at(*start)).collect();
        if own.len() > MAX_PARSED_BYTES || lines.is_empty() {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
        let tree = parser.parse(&own, None)?;
        Some(Self { whole, own, lines, files: HashSet::new(), tree })
    }

    pub fn root(&self) -> Node<'_> {
        Node { unit: self, node: self.tree.root_node() }
    }

    /// The first place that could not be parsed.
    pub fn first_error(&self) -> Option<Location> {
        let mut node = Some(self.tree.root_node()).filter(|root| root.has_error())?;
        while let Some(child) = node.children(&mut node.walk()).find(|child| child.has_error()) {
            node = child;
        }
        Some(Node { unit: self, node }.location())
    }

    fn line(&self, row: usize) -> &(usize, Location) {
        &self.lines[row.min(self.lines.len() - 1)]
    }
}

/// Old C lets `main() {` stand for `int main() {`, and the grammar does not.
fn with_return_types(text: &str) -> String {
    static UNTYPED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"([;}]\s*(?:#.*\n\s*)*)(([a-z_0-9]+)\s*\([^(){};]*\)\s*\{)"));
    let add_type = |found: &Captures<'_>| match &found[3] {
        "if" | "while" | "switch" => found[0].to_owned(),
        _ => format!("{}int {}", &found[1], &found[2]),
    };
    UNTYPED.replace_all(text, add_type).into_owned()
}

fn line_starts(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = *next;
        *next += line.len();
        Some((start, line))
    })
}

/// A part of a program. Its kinds and fields are those of the tree-sitter-c grammar.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    unit: &'a Unit,
    node: tree_sitter::Node<'a>,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'a> Node<'a> {
    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        self.unit.own.get(self.node.byte_range()).unwrap_or_default()
    }

    pub fn location(self) -> Location {
        self.unit.line(self.node.start_position().row).1.clone()
    }

    /// Where it is in its unit's whole text.
    pub fn span(self) -> Range<usize> {
        let offset = |point: tree_sitter::Point| self.unit.line(point.row).0 + point.column;
        offset(self.node.start_position())..offset(self.node.end_position())
    }

    /// How many nodes it has, which measures code whatever its layout.
    pub fn size(self) -> usize {
        self.node.descendant_count()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.node.child_by_field_name(name).map(|node| Self { node, ..self })
    }

    /// The text of a field, or nothing.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let nodes = self.node.children_by_field_name(name, &mut cursor);
        nodes.map(|node| Self { node, ..self }).collect()
    }

    /// Its signs, such as `[`, are among them.
    pub fn children(self) -> Vec<Self> {
        self.node.children(&mut self.node.walk()).map(|node| Self { node, ..self }).collect()
    }

    /// The arguments of a call.
    pub fn arguments(self) -> Vec<Self> {
        let list = self.field("arguments").map(Self::children).unwrap_or_default();
        list.into_iter().filter(|child| child.node.is_named()).collect()
    }

    /// The call of which it is an argument.
    pub fn passed_to(self) -> Option<Self> {
        self.parent().filter(|parent| parent.kind() == "argument_list")?.parent()
    }

    /// What it is a part of, from the inside out, leaving out brackets.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let nodes = std::iter::successors(self.node.parent(), tree_sitter::Node::parent);
        let nodes = nodes.filter(|node| node.kind() != "parenthesized_expression");
        nodes.map(move |node| Self { node, ..self })
    }

    pub fn parent(self) -> Option<Self> {
        self.ancestors().next()
    }

    /// Every node of these kinds in it, itself included, in order.
    pub fn all(self, kinds: &[&str]) -> Vec<Self> {
        let mut found = Vec::new();
        let mut cursor = self.node.walk();
        loop {
            if kinds.contains(&cursor.node().kind()) {
                found.push(Self { node: cursor.node(), ..self });
            }
            if cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return found;
                }
            }
        }
    }

    /// The layers of a declarator, from the outside in. For `*row[9]` they are a pointer, an array
    /// and the name.
    fn layers(self) -> Vec<Self> {
        let inner = |layer: &Self| match layer.kind() {
            "parenthesized_declarator" => layer.children().get(1).copied(),
            _ => layer.field("declarator"),
        };
        let layers = std::iter::successors(Some(self), inner);
        layers.filter(|layer| layer.kind() != "parenthesized_declarator").collect()
    }

    /// The name in a declarator, or that of a function's definition.
    pub fn declared_name(self) -> &'a str {
        self.layers().last().map_or("", |name| name.text())
    }

    /// Whether a declarator is a prototype's. A pointer to a function is a variable.
    pub fn declares_a_function(self) -> bool {
        matches!(self.layers()[..], [.., last, _] if last.kind() == "function_declarator")
    }

    /// Whether a declaration has this word, such as `static`, before its type.
    pub fn has_storage_class(self, word: &str) -> bool {
        let is_it =
            |child: &Self| child.kind() == "storage_class_specifier" && child.text() == word;
        self.children().iter().any(is_it)
    }
}
