//! The rule on limits: the most lives, and the path's 5, 10 and 70, are each named once.
//!
//! This reads the files as they were written, since the preprocessor puts numbers for names.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::exercises::c::{Code, LOOPS, Node, Unit};
use crate::exercises::check::report::Fault;
use crate::exercises::pattern;

const HINT: &str = "Name each limit once, as in #define MAX_PATH 70, and write that name wherever \
    the program needs the number.";
const LIMITS: [(&str, &str); 3] = [
    ("70", "the longest path"),
    ("5", "the size of a set of positions"),
    ("10", "the most lives or the shortest path"),
];

/// A macro, an enumerator or a variable, and the value that it is given.
struct Definition<'a> {
    name: &'a str,
    value: Node<'a>,
}

pub fn first_fault(code: &Code) -> Option<Fault> {
    let units: Vec<Unit> = code.sources.iter().filter_map(Unit::as_written).collect();
    let all = |kinds: &[&str]| -> Vec<Node<'_>> {
        units.iter().flat_map(|unit| unit.root().all(kinds)).collect()
    };
    let fault = |problem: String, node: Node<'_>| {
        Some(Fault::new(problem, HINT).at(code.quote(&node.location())))
    };
    let functions = code.all(&["function_definition"]).map(Node::declared_name);
    let macros = all(&["preproc_function_def"]).into_iter().map(|it| it.field_text("name"));
    let own_functions: HashSet<&str> = functions.chain(macros).collect();
    for literal in all(&["number_literal"]) {
        if let Some(limit) = limit_in_logic(literal, &own_functions) {
            let number = literal.text();
            return fault(
                format!("The logic has a bare {number}, which stands for {limit}."),
                literal,
            );
        }
    }

    let kinds = ["preproc_def", "enumerator", "init_declarator", "assignment_expression"];
    let definitions: Vec<Definition<'_>> = all(&kinds).into_iter().filter_map(definition).collect();
    let mut constants = HashSet::new();
    for Definition { name, value } in &definitions {
        let is_const = value.ancestors().take(2).any(|it| it.text().starts_with("const "));
        let is_a_limit = LIMITS.iter().any(|(number, _)| value.text() == *number);
        if is_const && is_a_limit && !constants.insert((name, value.text())) {
            return fault(format!("{name} is given its number in more than one place."), *value);
        }
    }
    let (number, limit) = LIMITS.iter().find(|(number, _)| !is_named(number, &definitions))?;
    Some(Fault::new(format!("It has no name for {number}, which is {limit}."), HINT))
}

fn definition(node: Node<'_>) -> Option<Definition<'_>> {
    let name = node.field("name").or(node.field("declarator")).or(node.field("left"))?;
    let value = node.field("value").or(node.field("right"))?;
    Some(Definition { name: name.text(), value })
}

/// A limit may also be worked out from another, as in `#define MAX_PATH (14 * SET)`.
fn is_named(number: &str, definitions: &[Definition<'_>]) -> bool {
    let named_value = |word: &str| {
        let definition = definitions.iter().find(|definition| definition.name == word);
        words(definition?.value.text()).first()?.parse::<u32>().ok()
    };
    definitions.iter().any(|Definition { value, .. }| {
        let words = words(value.text());
        let product = words.iter().map(|word| word.parse().ok().or_else(|| named_value(word)));
        let product = product.into_iter().try_fold(1u32, |all, factor| all.checked_mul(factor?));
        words.contains(&number) || product.is_some_and(|product| product.to_string() == number)
    })
}

/// The names and numbers in a value, before any comment.
fn words(value: &str) -> Vec<&str> {
    let value = value.split("//").next().unwrap_or_default();
    let words = value.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).collect()
}

/// What a number stands for, if it is one of the limits and is not being given a name.
fn limit_in_logic(literal: Node<'_>, own_functions: &HashSet<&str>) -> Option<&'static str> {
    let parent = literal.parent()?;
    let is_in_a_function = literal.ancestors().any(|it| it.kind() == "function_definition");
    let is_logic = match parent.kind() {
        "binary_expression" | "argument_list" => is_in_a_function,
        "assignment_expression" => parent.field_text("operator") != "=",
        // An array of 5 or 10 could be for anything.
        "array_declarator" => matches!(literal.text(), "70" | "71"),
        _ => false,
    };
    let callee = literal.passed_to().map(|call| call.field_text("function"));
    let is_for_the_library = callee.is_some_and(|name| !own_functions.contains(name));
    let [longest, set, ten] = LIMITS.map(|(_, limit)| limit);
    // A limit is also written as the number just outside it, as in `length < 71`.
    match literal.text() {
        _ if !is_logic => None,
        "70" | "71" => Some(longest),
        // It may be a width for `printf`, a size for `fgets` or a base for `strtol`.
        _ if is_for_the_library => None,
        "5" => Some(set),
        "9" | "10" | "11" if is_a_bound(parent) => Some(ten),
        _ => None,
    }
}

/// The rulers count in tens too. So 10 is a limit only where a function is given it, or where it
/// is compared with the lives or the length, or with what has just been typed.
fn is_a_bound(parent: Node<'_>) -> bool {
    static SUBJECT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w.>*-]*(?:liv|life)\w*$"));
    if parent.kind() == "argument_list" {
        return true;
    }
    if !["<", "<=", ">", ">="].contains(&parent.field_text("operator")) {
        return false;
    }
    let sides = [parent.field_text("left"), parent.field_text("right")];
    sides.iter().any(|side| SUBJECT.is_match(side) || is_checked_input(side, parent))
}

/// Whether the nearest loop around a comparison reads this variable, and draws no ruler.
fn is_checked_input(variable: &str, comparison: Node<'_>) -> bool {
    let repeat = comparison.ancestors().find(|node| LOOPS.contains(&node.kind()));
    let Some(repeat) = repeat else { return false };
    let is_read = |node: &Node<'_>| match node.kind() {
        "pointer_expression" => node.field_text("argument") == variable,
        _ => {
            let is_from_a_call =
                node.field("right").is_some_and(|it| it.kind() == "call_expression");
            is_from_a_call && node.field_text("left") == variable
        }
    };
    let reads = repeat.all(&["pointer_expression", "assignment_expression"]);
    reads.iter().any(is_read) && repeat.all(&["for_statement"]).iter().all(|it| *it == repeat)
}
