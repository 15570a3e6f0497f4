//! The rule on structures: `PlayerInfo` and `GameInfo` are defined, and hold the game.

use std::collections::HashSet;

use crate::exercises::c::{Code, Node};
use crate::exercises::check::report::Fault;

const PLAYER_HINT: &str = "Keep the lives, the symbol, the treasures found and the history array \
    in a variable of type struct PlayerInfo, and use them from there.";
const GAME_HINT: &str = "Keep the limit on moves, the path length and the arrays of bombs and \
    treasures in a variable of type struct GameInfo, and use them from there.";
/// Part 1 has no use for a player's treasures or history, but shows the symbol and the lives.
const MIN_MEMBERS_READ: usize = 2;

pub fn first_fault(code: &Code) -> Option<Fault> {
    let read: HashSet<&str> = code
        .all(&["field_expression"])
        .filter(|member| is_read(*member))
        .map(|member| member.field_text("field"))
        .collect();
    judge("PlayerInfo", PLAYER_HINT, code, &read)
        .or_else(|| judge("GameInfo", GAME_HINT, code, &read))
}

/// `read` holds the names of the members that the program reads, in any structure.
fn judge(name: &str, hint: &'static str, code: &Code, read: &HashSet<&str>) -> Option<Fault> {
    let types = code.all(&["struct_specifier", "type_definition"]);
    let (aliases, structs): (Vec<_>, Vec<_>) = types.partition(|it| it.kind() == "type_definition");
    let is_it = |node: &Node<'_>| node.field("body").is_some() && is_named(*node, name, &aliases);
    let Some(definition) = structs.into_iter().find(is_it) else {
        return Some(Fault::new(format!("It defines no structure named {name}."), hint));
    };
    let declarations = definition.all(&["field_declaration"]);
    let members: Vec<Node<'_>> =
        declarations.iter().flat_map(|it| it.fields("declarator")).collect();
    let is_used = |member: &&Node<'_>| read.contains(member.declared_name());
    let is_a_series =
        |member: &&Node<'_>| member.kind() != "field_identifier" || has_own_type(**member);
    let problem = if !members.iter().any(|member| is_a_series(&member)) {
        format!("{name} has no array.")
    } else if members.iter().filter(is_used).count() < MIN_MEMBERS_READ {
        format!("{name} is defined, but the game does not use its members.")
    } else if name == "GameInfo" && !members.iter().filter(is_used).any(|it| is_a_series(&it)) {
        format!("{name} has an array, but the game does not use it.")
    } else {
        return None;
    };
    Some(Fault::new(problem, hint).at(code.quote(&definition.location())))
}

/// A `typedef` or another structure may stand for an array.
fn has_own_type(member: Node<'_>) -> bool {
    let kind = member.parent().and_then(|declaration| declaration.field("type")).map(Node::kind);
    matches!(kind, Some("type_identifier" | "struct_specifier"))
}

/// By its tag or by a `typedef`, in any style, such as `player_info_t`.
fn is_named(definition: Node<'_>, wanted: &str, aliases: &[Node<'_>]) -> bool {
    let tag = definition.field_text("name");
    let mut names = vec![tag];
    for alias in aliases {
        let Some(target) = alias.field("type") else { continue };
        if target == definition || (!tag.is_empty() && target.field_text("name") == tag) {
            names.extend(alias.fields("declarator").into_iter().map(Node::declared_name));
        }
    }
    names.iter().any(|name| name.replace('_', "").to_lowercase().contains(&wanted.to_lowercase()))
}

/// Whether a use of a member is more than a value being stored in it, or in one of its elements.
fn is_read(member: Node<'_>) -> bool {
    let mut place = member;
    for outer in member.ancestors() {
        match outer.kind() {
            "subscript_expression" if outer.field("argument") == Some(place) => place = outer,
            "assignment_expression" if outer.field("left") == Some(place) => {
                return outer.field_text("operator") != "=";
            }
            "pointer_expression" => {
                return !outer.ancestors().any(|call| call.field_text("function") == "scanf");
            }
            _ => break,
        }
    }
    true
}
