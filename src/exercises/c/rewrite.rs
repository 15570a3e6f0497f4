//! Rewriting a preprocessed program, so that it calls the code in `support/`.
//!
//! Compilers' own checks differ, and some systems have none. These are the same everywhere, and
//! can name the variable.

use std::collections::HashSet;
use std::ops::Range;

use super::syntax::{Code, Location, Node};

/// Library functions that would make a run slow, or differ from the last.
const CLOCK_AND_CHANCE: &[&str] = &[
    "time",
    "clock",
    "sleep",
    "usleep",
    "nanosleep",
    "Sleep",
    "rand",
    "srand",
    "random",
    "srandom",
];
/// Library functions that may wait for a line.
const READERS: &[&str] =
    &["scanf", "fscanf", "getchar", "getc", "fgetc", "ungetc", "fgets", "gets", "getline"];
const LOOPS: &[&str] = &["for_statement", "while_statement", "do_statement"];

/// How a program gets its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    /// All of it is there from the start.
    Prepared,
    /// It says when it needs a line, as `support/dialogue.c` describes.
    Asked,
}

/// A variable or an array that the support code can report on, by its number in the list.
pub struct Site {
    pub name: String,
    pub location: Location,
    /// It declares a variable with no value. Otherwise it indexes an array.
    pub is_declaration: bool,
}

/// Gives the new text of each unit, and the sites in all of them.
pub fn rewrite(code: &Code, input: Input) -> (Vec<String>, Vec<Site>) {
    let mut replaced: HashSet<&str> = CLOCK_AND_CHANCE.iter().copied().collect();
    if input == Input::Asked {
        replaced.extend(READERS);
    }
    for function in code.all(&["function_definition"]) {
        replaced.remove(function.declared_name());
    }
    let mut rewriter = Rewriter { replaced, edits: Vec::new(), sites: Vec::new(), loops: 0 };
    let mut texts = Vec::new();
    for unit in &code.units {
        let functions = unit.root().children().into_iter();
        let functions = functions.filter(|node| node.kind() == "function_definition");
        for body in functions.filter_map(|function| function.field("body")) {
            rewriter.rewrite_body(body, input);
        }
        texts.push(apply(std::mem::take(&mut rewriter.edits), &unit.whole));
    }
    (texts, rewriter.sites)
}

/// A part of a text, which may be empty, and what takes its place.
type Edit = (Range<usize>, String);

struct Rewriter<'a> {
    replaced: HashSet<&'a str>,
    edits: Vec<Edit>,
    sites: Vec<Site>,
    loops: usize,
}

impl Rewriter<'_> {
    fn rewrite_body(&mut self, body: Node<'_>, input: Input) {
        // A loop's body may start with a call or an index, so the loop's edit must come first.
        if input == Input::Asked {
            body.all(LOOPS).into_iter().for_each(|node| self.count_rounds(node));
        }
        for node in body.all(&["declaration", "subscript_expression", "call_expression"]) {
            match node.kind() {
                "declaration" => self.fill_variables(node),
                "subscript_expression" => self.check_index(node),
                _ => self.redirect(node),
            }
        }
    }

    /// `int lives;` becomes `int lives, *hurklehall_7 = hurklehall_fill(&lives, sizeof lives, 7);`
    fn fill_variables(&mut self, declaration: Node<'_>) {
        if ["static", "extern", "register"].iter().any(|it| declaration.has_storage_class(it)) {
            return;
        }
        for declarator in declaration.fields("declarator") {
            if declarator.kind() == "init_declarator" || declarator.declares_a_function() {
                continue;
            }
            let name = declarator.declared_name();
            let site = self.add_site(name, declarator, true);
            let call = format!("hurklehall_fill((void *)&{name}, sizeof {name}, {site})");
            self.insert(declarator.span().end, format!(", *hurklehall_{site} = {call}"));
        }
    }

    /// `bombs[i]` becomes `HURKLEHALL_AT((bombs), (i), 7)`.
    fn check_index(&mut self, subscript: Node<'_>) {
        let [array, open, .., close] = subscript.children()[..] else { return };
        // `&row[length]` is a fair end for a loop, but no place for `scanf` to write.
        let is_address = subscript.parent().is_some_and(|it| it.field_text("operator") == "&");
        let is_in_scanf = || subscript.ancestors().any(|it| it.field_text("function") == "scanf");
        if is_address && !is_in_scanf() {
            return;
        }
        let site = self.add_site(array.text(), subscript, false);
        self.insert(array.span().start, "HURKLEHALL_AT((".to_owned());
        self.edits.push((open.span(), "), (".to_owned()));
        self.edits.push((close.span(), format!("), {site})")));
    }

    /// `rand()` becomes `hurklehall_rand()`.
    fn redirect(&mut self, call: Node<'_>) {
        if self.replaced.contains(call.field_text("function")) {
            self.insert(call.span().start, "hurklehall_".to_owned());
        }
    }

    /// `while (...) BODY` becomes `while (...) if (hurklehall_round(3)) {} else BODY`.
    fn count_rounds(&mut self, statement: Node<'_>) {
        let Some(body) = statement.field("body") else { return };
        self.loops += 1;
        self.insert(
            body.span().start,
            format!(" if (hurklehall_round({})) {{}} else ", self.loops),
        );
    }

    fn add_site(&mut self, name: &str, node: Node<'_>, is_declaration: bool) -> usize {
        let name = crate::exercises::excerpt(name, 40);
        self.sites.push(Site { name, location: node.location(), is_declaration });
        self.sites.len() - 1
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }
}

/// Insertions at one place stay in the order in which they were made.
fn apply(mut edits: Vec<Edit>, text: &str) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut rewritten = include_str!("support/calls.h").to_owned();
    let mut copied = 0;
    for (span, new) in edits {
        rewritten += text.get(copied..span.start).unwrap_or_default();
        rewritten += &new;
        copied = span.end;
    }
    rewritten + text.get(copied..).unwrap_or_default()
}
