//! The rules that are judged from the source alone: arrays, global variables and functions.

use crate::exercises::c::{Code, Node};
use crate::exercises::check::report::Fault;

/// A function that has more of the code than this does nearly all of the work.
const MAX_PERCENT: usize = 80;

const ARRAYS_HINT: &str = "Keep the Hurkle's row and column in two variables, choose each hint \
    with if or switch, and read numbers with scanf.";
const GLOBALS_HINT: &str = "Declare it in main, and pass it to the functions that need it. For a \
    constant, use #define.";
const FUNCTIONS_HINT: &str = "Give each step a function of its own: drawing the map, reading a \
    guess, and giving a hint.";

pub fn first_array(code: &Code) -> Option<Fault> {
    // `char *argv[]` is not the student's choice.
    let is_mains = |array: &Node<'_>| {
        array
            .ancestors()
            .any(|it| it.kind() == "function_declarator" && it.declared_name() == "main")
    };
    let kinds = ["array_declarator", "abstract_array_declarator"];
    let is_allocation = |call: &Node<'_>| {
        ["malloc", "calloc", "alloca", "__builtin_alloca"].contains(&call.field_text("function"))
    };
    let allocated = || {
        code.all(&["call_expression"]).find(is_allocation)?;
        code.all(&["subscript_expression"]).next()
    };
    let array = code.all(&kinds).find(|array| !is_mains(array)).or_else(allocated)?;
    Some(Fault::new("This line has an array.", ARRAYS_HINT).at(code.quote(&array.location())))
}

pub fn first_global(code: &Code) -> Option<Fault> {
    let outside_functions = code.units.iter().flat_map(|unit| unit.root().children());
    let declarations = outside_functions.filter(|node| node.kind() == "declaration");
    let mut declarators = declarations.flat_map(|declaration| declaration.fields("declarator"));
    let variable = declarators.find(|declarator| !declarator.declares_a_function())?;
    let name = crate::exercises::excerpt(variable.declared_name(), 40);
    let problem = format!("{name} is declared outside any function.");
    Some(Fault::new(problem, GLOBALS_HINT).at(code.quote(&variable.location())))
}

/// Only the functions that `main` leads to count, so unused ones earn nothing.
pub fn undivided_work(code: &Code) -> Option<Fault> {
    let all: Vec<Node<'_>> = code.all(&["function_definition"]).collect();
    let named = |name: &str| all.iter().copied().find(|it| it.declared_name() == name);
    let mut used: Vec<Node<'_>> = named("main").into_iter().collect();
    let mut next = 0;
    while let Some(function) = used.get(next) {
        for callee in function.all(&["identifier"]).into_iter().filter_map(|it| named(it.text())) {
            if !used.contains(&callee) {
                used.push(callee);
            }
        }
        next += 1;
    }
    let size = |function: &Node<'_>| function.field("body").map_or(0, Node::size);
    let largest = used.iter().max_by_key(|function| size(function))?;
    let percent = 100 * size(largest) / used.iter().map(size).sum::<usize>().max(1);
    let name = crate::exercises::excerpt(largest.declared_name(), 40);
    let problem = format!("{name} has {percent}% of the code that is used.");
    let fault = Fault::new(problem, FUNCTIONS_HINT).at(code.quote(&largest.location()));
    (percent > MAX_PERCENT).then_some(fault)
}
