//! Rewriting a preprocessed program, so that it calls the code in `support/`.
//!
//! Compilers' own checks differ, and some systems have none. These are the same everywhere, and
//! can name the variable.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::library;
use super::syntax::{Code, LOOPS, Location, Node};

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
const ALLOCATORS: &[&str] = &["malloc", "realloc", "calloc", "free"];
const SIDE_EFFECTS: &[&str] = &["call_expression", "update_expression", "assignment_expression"];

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
    pub risk: Risk,
}

/// What can go wrong at a site.
#[derive(Clone, Copy, PartialEq)]
pub enum Risk {
    /// It declares or allocates memory that has no value.
    Unset,
    /// It may reach an element outside an array.
    Index,
    /// It stores a text, which may not fit.
    Text,
}

/// Gives the new text of each unit, and the sites in all of them.
pub fn rewrite(code: &Code, input: Input) -> (Vec<String>, Vec<Site>) {
    let readers = if input == Input::Asked { READERS } else { &[] };
    let mut rewriter = Rewriter {
        replaced: [CLOCK_AND_CHANCE, ALLOCATORS, readers].concat(),
        own_functions: code.all(&["function_definition"]).map(Node::declared_name).collect(),
        arrays: names_of_arrays(code),
        edits: VecDeque::new(),
        sites: Vec::new(),
        loops: 0,
    };
    let mut texts = Vec::new();
    for unit in &code.units {
        let functions = unit.root().children().into_iter();
        let functions = functions.filter(|node| node.kind() == "function_definition");
        for body in functions.filter_map(|function| function.field("body")) {
            rewriter.rewrite_body(body, input);
        }
        texts.push(apply(rewriter.edits.drain(..).collect(), &unit.whole));
    }
    (texts, rewriter.sites)
}

/// The names that are declared anywhere as arrays or pointers, or with a `typedef` for one.
fn names_of_arrays(code: &Code) -> HashSet<&str> {
    let declarators = code.all(&["array_declarator", "pointer_declarator"]);
    let mut names: HashSet<&str> = declarators.map(Node::declared_name).collect();
    for declaration in code.all(&["declaration", "field_declaration", "parameter_declaration"]) {
        if names.contains(declaration.field_text("type")) {
            names.extend(declaration.fields("declarator").into_iter().map(Node::declared_name));
        }
    }
    names
}

/// A part of a text, which may be empty, and what takes its place.
type Edit = (Range<usize>, String);

struct Rewriter<'a> {
    replaced: Vec<&'a str>,
    own_functions: HashSet<&'a str>,
    arrays: HashSet<&'a str>,
    edits: VecDeque<Edit>,
    sites: Vec<Site>,
    loops: usize,
}

impl Rewriter<'_> {
    fn rewrite_body(&mut self, body: Node<'_>, input: Input) {
        // A loop's body may start with a call or an index, so the loop's edit must come first.
        if input == Input::Asked {
            body.all(LOOPS).into_iter().for_each(|node| self.count_rounds(node));
        }
        let kinds = ["declaration", "subscript_expression", "binary_expression", "call_expression"];
        for node in body.all(&kinds) {
            match node.kind() {
                "declaration" => self.fill_variables(node),
                "subscript_expression" => self.check_index(node),
                "binary_expression" => self.check_sum(node),
                _ if self.own_functions.contains(node.field_text("function")) => self.lend(node),
                _ => {
                    self.check_texts(node);
                    self.check_count(node);
                    self.redirect(node);
                }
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
            let site = self.add_site(name, declarator, Risk::Unset);
            let call = format!("hurklehall_fill((void *)&{name}, sizeof {name}, {site})");
            self.insert(declarator.span().end, format!(", *hurklehall_{site} = {call}"));
        }
    }

    /// `bombs[i]` becomes `HURKLEHALL_AT((bombs), (i), 0, 7)`.
    fn check_index(&mut self, subscript: Node<'_>) {
        let [array, open, .., close] = subscript.children()[..] else { return };
        let address = subscript.parent().filter(|parent| is_unary(*parent, "&"));
        let is_in_scanf = address.is_some_and(|address| address.ancestors().any(is_scanf));
        // An address that is only kept may never be used. `&row[length]` is a fair end for a
        // function's loop, but no place for `scanf` to write.
        if address.is_some_and(|address| address.passed_to().is_none()) && !is_in_scanf {
            return;
        }
        let may_be_the_end = u8::from(address.is_some() && !is_in_scanf);
        let site = self.add_site(array.text(), subscript, Risk::Index);
        self.insert(array.span().start, "HURKLEHALL_AT((".to_owned());
        self.edits.push_back((open.span(), "), (".to_owned()));
        self.edits.push_back((close.span(), format!("), {may_be_the_end}, {site})")));
    }

    /// `*(bombs + i)` becomes `*(&HURKLEHALL_AT((bombs), (0 + i), 0, 7))`.
    fn check_sum(&mut self, sum: Node<'_>) {
        let array = first_term(sum);
        if !self.may_be_an_array(array) {
            return;
        }
        let is_followed = sum.parent().is_some_and(|parent| is_unary(parent, "*"));
        if is_followed || sum.passed_to().is_some_and(is_scanf) {
            let site = self.add_site(array.text(), sum, Risk::Index);
            self.wrap(array, "&HURKLEHALL_AT((".to_owned(), "), (0".to_owned());
            self.wrap(sum, String::new(), format!("), 0, {site})"));
        }
    }

    /// `dig(bombs)` becomes `({ HURKLEHALL_LEND((bombs)); dig(bombs); })`, so that the function's
    /// indexes can be checked.
    fn lend(&mut self, call: Node<'_>) {
        for argument in call.arguments() {
            let Some(array) = self.array_given(argument) else { continue };
            if array.all(SIDE_EFFECTS).is_empty() {
                let opening = format!("({{ HURKLEHALL_LEND(({})); ", array.text());
                self.wrap(call, opening, "; })".to_owned());
            }
        }
    }

    /// `gets(row)` becomes `({ HURKLEHALL_LEND((row)); HURKLEHALL_TEXT((row), 7); gets(row); })`.
    fn check_texts(&mut self, call: Node<'_>) {
        for text in library::texts_stored(call) {
            let variable = text.field("argument").filter(|it| is_unary(text, "&") && is_name(*it));
            let Some(whole) = variable.or(self.array_named(text)) else { continue };
            let site = self.add_site(whole.text(), call, Risk::Text);
            let lend = if variable.is_some() { "LEND_BYTES" } else { "LEND" };
            let lend = format!("HURKLEHALL_{lend}(({}))", whole.text());
            let check = format!("HURKLEHALL_TEXT(({}), {site})", text.text());
            if text.all(SIDE_EFFECTS).is_empty() {
                self.wrap(call, format!("({{ {lend}; {check}; "), "; })".to_owned());
            }
        }
    }

    /// In `memset(bombs, 0, n)`, the `n` becomes
    /// `({ HURKLEHALL_LEND((bombs)); HURKLEHALL_FIT((bombs), (n), 7); })`.
    fn check_count(&mut self, call: Node<'_>) {
        let Some((starts, count)) = library::bytes_touched(call) else { return };
        for start in starts.into_iter().filter(|it| it.all(SIDE_EFFECTS).is_empty()) {
            let Some(array) = self.array_named(start) else { continue };
            let site = self.add_site(array.text(), call, Risk::Index);
            let lend = format!("HURKLEHALL_LEND(({}))", array.text());
            let opening = format!("({{ {lend}; HURKLEHALL_FIT(({}), (", start.text());
            self.wrap(count, opening, format!("), {site}); }})"));
        }
    }

    /// A table's row is left out, because `table[0]` can stand for the whole table.
    fn array_named<'n>(&self, argument: Node<'n>) -> Option<Node<'n>> {
        self.array_given(argument).filter(|array| is_name(*array))
    }

    /// The array that an argument such as `a`, `a + 1`, `&a[1]` or `table[row]` may lead into.
    fn array_given<'n>(&self, argument: Node<'n>) -> Option<Node<'n>> {
        let indexed = |element: Node<'n>| {
            element.field("argument").filter(|_| element.kind() == "subscript_expression")
        };
        let array = first_term(argument);
        if is_unary(array, "&") {
            return indexed(array.field("argument")?).filter(|it| self.may_be_an_array(*it));
        }
        self.may_be_an_array(indexed(array).unwrap_or(array)).then_some(array)
    }

    /// It goes by the name alone. Only the compiler knows the type.
    fn may_be_an_array(&self, value: Node<'_>) -> bool {
        match value.kind() {
            "identifier" => self.arrays.contains(value.text()),
            "field_expression" => self.arrays.contains(value.field_text("field")),
            _ => false,
        }
    }

    /// `rand()` becomes `hurklehall_rand()`, and `malloc(n)` becomes `hurklehall_malloc(7, n)`.
    fn redirect(&mut self, call: Node<'_>) {
        let name = call.field_text("function");
        let first = call.arguments().first().copied();
        if let ("getline" | "getdelim", Some(block)) = (name, first) {
            self.wrap(block, "hurklehall_hand_over(".to_owned(), ")".to_owned());
        }
        if !self.replaced.contains(&name) {
            return;
        }
        self.insert(call.span().start, "hurklehall_".to_owned());
        if let ("malloc" | "realloc", Some(first)) = (name, first) {
            let site = self.add_site(&format!("the memory from {name}"), call, Risk::Unset);
            self.insert(first.span().start, format!("{site}, "));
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

    fn add_site(&mut self, name: &str, node: Node<'_>, risk: Risk) -> usize {
        let name = crate::exercises::excerpt(name, 40);
        self.sites.push(Site { name, location: node.location(), risk });
        self.sites.len() - 1
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push_back((at..at, text));
    }

    /// Of two that end at one place, the later is the inner one, and so must close first.
    fn wrap(&mut self, node: Node<'_>, opening: String, closing: String) {
        let Range { start, end } = node.span();
        self.insert(start, opening);
        self.edits.push_front((end..end, closing));
    }
}

fn is_unary(node: Node<'_>, operator: &str) -> bool {
    node.kind() == "pointer_expression" && node.field_text("operator") == operator
}

/// Such as `bombs` or `game.bombs`.
fn is_name(node: Node<'_>) -> bool {
    matches!(node.kind(), "identifier" | "field_expression")
}

fn is_scanf(node: Node<'_>) -> bool {
    node.field_text("function").ends_with("scanf")
}

/// `bombs`, in `bombs + i - 1` or by itself.
fn first_term(value: Node<'_>) -> Node<'_> {
    match (value.field("left"), value.field_text("operator")) {
        (Some(left), "+" | "-") => first_term(left),
        _ => value,
    }
}

/// Insertions at one place stay in their order.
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
