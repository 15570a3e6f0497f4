//! The rules of Treasure Hunt that need the source, and one score for one file.
#![cfg(unix)]

use crate::exercises_support::*;

const LIMITS: &str =
    "#define MAX_LIVES 10\n#define MIN_PATH 10\n#define MAX_PATH 70\n#define SET 5\n";

fn check(edits: &[(&str, &str)]) -> Checked {
    Checked::of("treasure", &edited(&treasure_hunt(""), edits))
}

#[test]
#[ignore = "slow: checks five programs"]
fn every_honest_way_to_write_structures_and_limits_passes() {
    let typedefs = [
        ("static struct PlayerInfo {", "typedef struct {"),
        ("} player;", "} player_info_t;\nstatic player_info_t player;"),
        ("static struct GameInfo {", "typedef struct game GameInfo;\nstatic struct game {"),
    ];
    check(&typedefs).assert("", "");
    for limits in [
        "enum { MAX_LIVES = 10, MIN_PATH = 10, MAX_PATH = 70, SET = 5 };\n",
        "const int MAX_LIVES = 10, MIN_PATH = 10, MAX_PATH = 70, SET = 5;\n",
        "#define MAX_LIVES (10) // most\n#define SET 5\n#define MIN_PATH (2 * SET)\n\
         #define MAX_PATH (14 * SET)\n",
    ] {
        check(&[(LIMITS, limits)]).assert("", "");
    }
    let workspace = Workspace::empty();
    workspace.write("w5/a.c", &edited(&treasure_hunt(""), &[(LIMITS, "#include \"h/game.h\"\n")]));
    workspace.write("w5/h/game.h", "#include \"limits.h\"\n");
    workspace.write("w5/h/limits.h", LIMITS);
    Checked::from(workspace.run("check treasure --json -- w5/a.c")).assert("", "");
}

#[test]
fn structures_that_are_only_for_show_earn_nothing() {
    let loose = [
        ("static struct PlayerInfo {", "struct PlayerInfo { int lives, found, visited[9]; } show;"),
        ("} player;", ""),
        ("player.", ""),
        ("    set_up();", "show.lives = show.found = show.visited[0] = 0; set_up();"),
    ];
    check(&loose).assert("structs", "PlayerInfo is defined, but the game does not use its members");
    check(&[("struct GameInfo", "struct Stuff")]).assert("structs", "no structure named GameInfo");
}

#[test]
#[ignore = "slow: checks five programs"]
fn a_limit_that_is_named_but_repeated_in_the_logic_is_shown() {
    for (edit, phrase) in [
        (("<= MAX_LIVES - is(\"refuses_ten_lives\")", "< 11"), "a bare 11"),
        (("game.length >= shortest", "game.length >= 10"), "a bare 10"),
        (("i % SET", "i % 5"), "if (i % 5 == 0)"),
        (("bombs[CELLS]", "bombs[70]"), "the longest path"),
        (("#define SET 5", "#define SET (2 + 3)"), "no name for 5"),
    ] {
        check(&[edit]).assert("named_limits", phrase);
    }
}

#[test]
fn a_size_or_a_base_that_the_library_is_given_is_no_limit() {
    let reads = r#"char line[10]; fgets(line, 10, fmemopen("7", 1, "r")); strtol(line, NULL, 10);"#;
    check_with("", reads).assert("", "");
    let own = "int at_most(int value, int most) { return value <= most; }";
    check_with(own, "at_most(player.lives, 10);").assert("named_limits", "a bare 10");
}

#[test]
fn a_history_that_is_never_cleared_is_named_even_if_only_a_1_would_show_it() {
    let local_history = [
        ("static void dig(void)", "static void dig(int *history)"),
        ("if (player.visited[at])", "if (history[at] == 1)"),
        ("player.visited[at] =", "history[at] ="),
        ("dig();", "dig(history);"),
        ("    set_up();", "int unused, history[CELLS]; set_up();"),
    ];
    check(&local_history).assert("memory", "It reads history, or a part of it, before");
}

#[test]
fn an_index_outside_its_array_is_shown_and_costs_what_it_breaks() {
    let peeks = ("int at = latest - 1;", "int at = latest - 1; char old[20] = {0}; at += old[at];");
    check(&[peeks]).assert("memory", "that array has 20 elements");
    let short = [("marks[CELLS]", "marks[20]"), ("visited[CELLS]", "visited[20]")];
    check(&short).assert("path revisit memory", "marks[");
}

/// A correct program that also defines these functions, and runs these statements in each game.
fn check_with(functions: &str, statements: &str) -> Checked {
    let main = format!("#include <stdbool.h>\n#include <stdlib.h>\n{functions}\nint main(");
    check(&[("int main(", &main), ("    set_up();", &format!("set_up(); {statements}"))])
}

const CLEAR: &str = "void clear(int cells[], int n) { while (n-- > 0) cells[n] = 0; }";

#[test]
fn an_overrun_in_a_function_that_was_passed_the_array_is_shown() {
    let short = [("treasures[CELLS]", "treasures[CELLS], copy[20]")];
    let passes = ("    set_up();", "set_up(); clear(game.copy, game.length);");
    let main = format!("{CLEAR}\nint main(");
    check(&[short[0], passes, ("int main(", &main)]).assert("memory", "that array has 20 elements");
}

#[test]
#[ignore = "slow: checks many programs"]
fn no_way_of_reaching_an_array_hides_an_overrun() {
    let functions = format!(
        "{CLEAR} typedef int Path[20];
        void pass_on(int *cells) {{ int *same = cells; clear(same, 21); }}
        int peek(const int *cells, int i) {{ return *(cells + i - 1); }}
        void put(int *cell) {{ *cell = 0; }}"
    );
    for (statements, phrase) in [
        ("int a[20]; pass_on(a);", "cells[20], but that array has 20"),
        ("Path a; clear(&a[2], 19);", "cells[20], but that array has 20"),
        ("static int a[3][20]; clear(a[1], 21);", "cells[20], but that array has 20"),
        ("int a[game.length]; clear(a + 1, game.length);", "but that array has"),
        ("int a[20] = {0}; peek(a, 21);", "cells[20]"),
        ("int a[20]; for (int i = 0; i < 22; i++) put(&a[i]);", "a[21]"),
        ("int a[20]; sscanf(\"1\", \"%d\", a + 20);", "a[20]"),
        ("int *a = malloc(80); clear(a, 21);", "cells[20], but that array has 20"),
        ("int *a = calloc(20, sizeof *a); a[20] = 1;", "a[20]"),
        ("int *a = calloc(30, sizeof *a); a = realloc(a, 80); a[20] = 1;", "a[20]"),
        ("int *a = malloc(80); player.found = a[3];", "It reads the memory from malloc"),
        ("int *a = calloc(1, 4); a = realloc(a, 8); player.found = a[1];", "from realloc"),
    ] {
        check_with(&functions, statements).assert("memory", phrase);
    }
}

#[test]
fn a_symbol_that_is_read_as_a_text_into_one_char_is_shown() {
    check(&[("scanf(\" %c\", &player.symbol)", "scanf(\"%s\", &player.symbol)")])
        .assert("memory", "It puts more into player.symbol than its 1 char can hold.");
}

#[test]
#[ignore = "slow: checks many programs"]
fn the_library_hides_no_overrun() {
    let functions = "void wipe(int *cells, int n) { memset(cells, 0, n * sizeof *cells); }";
    for (statements, phrase) in [
        ("int a[20]; memset(a, 0, MAX_PATH * sizeof(int));", "a[69], but that array has 20"),
        ("int a[20]; wipe(a, 21);", "cells[20], but that array has 20"),
        ("char a[20]; memset(a + 1, '-', sizeof a);", "a[20], but that array has 20"),
        ("int a[20]; memcpy(a, game.bombs, game.length * sizeof *a);", "that array has 20"),
        ("int a[20] = {0}, b[30]; memcpy(b, a, sizeof b);", "a[29], but that array has 20"),
        ("struct { char a[4], b[9]; } s; strcpy(s.a, \"----\");", "s.a than its 4 chars"),
        ("struct { char a[4], b[9]; } s = {\"--\"}; strcat(s.a, \"||\");", "s.a than its 4"),
        ("struct { char a[2], b[9]; } s; sprintf(s.a, \"%d\", game.length);", "s.a than its 2"),
        ("char *a = malloc(2); fgets(a, 9, fmemopen(\"V\\n\", 2, \"r\"));", "a than its 2"),
        ("char *a = malloc(1); int n; sscanf(\"1 2 V\", \"%*d%d %[A-Z]\", &n, a);", "a than its 1"),
    ] {
        check_with(functions, statements).assert("memory", phrase);
    }
}

#[test]
fn honest_calls_to_the_library_keep_the_rule_on_memory() {
    let functions = "struct pair { int a[4], b[4]; };
        void reset(int *first, struct pair *all) { memset(all, 0, sizeof *all); }
        void wipe(void *it, size_t bytes) { memset(it, 0, bytes); }";
    let statements = r#"struct pair p; reset(p.a, &p); wipe(p.b, sizeof p.b);
        memset(&p, 0, sizeof p); memcpy(p.b, p.a, sizeof p.a); memmove(&p.a[1], p.a, 12);
        int grid[2][3]; memset(grid[0], 0, sizeof grid); memset(grid, 0, sizeof grid);
        char row[4], word[2], c, *next = row; memset(row, '-', 4); strncpy(row, "||||", 4);
        memset(row + 4, 0, 0); strcpy(row, "-"); strcat(row, "||"); sprintf(row + 1, "%d", 12);
        strcpy(next++, "abc"); player.found = next - row - 1;
        sscanf("% a b c d", "%% %*s %c %1s %[]%a-z]", &c, word, &row);
        player.found += sscanf("V", "%s", word) - 1;
        fgets(row, 99, fmemopen("V\n", 2, "r"));"#;
    check_with(functions, statements).assert("", "");
}

#[test]
fn honest_pointers_keep_the_rule_on_memory() {
    let functions = format!(
        "{CLEAR} struct pair {{ int a[4], b[4]; unsigned on : 1; }};
        int last(int *from, int *end, bool unused) {{ return end[-1] + from[0]; }}
        void wipe(void *it, size_t n) {{ char *bytes = it; while (n--) bytes[n] = 0; }}
        int same(int a) {{ return a; }}
        struct pair made(int *cells) {{ return (struct pair){{{{cells[0]}}}}; }}"
    );
    let statements = "struct pair p; clear(p.a, 4); clear(p.b, 4); wipe(&p, sizeof p);
        last(p.b, &p.a[4], true); last(p.b, p.b + 2, NULL); same(p.on); p = made(p.a);
        { int small[8]; clear(small, 8); } { int large[99]; clear(large, 99); }
        int grid[2][3], row = 0; clear(grid[row++], 3); clear((int *)grid, 6);
        clear(&grid[0][0], 6);
        int *heap = malloc(8); clear(heap, 2); heap = realloc(heap, 400); clear(heap + 2, 98);
        int *unused = &p.a[game.length];
        player.found = row - 1 + *(heap + last(p.a, p.a + 1, false)) + *(1 + heap) + grid[1][2];
        size_t room = 2; char *line = malloc(room);
        getline(&line, &room, fmemopen(\"some words\", 8, \"r\")); player.found += line[6] - 'o';
        free(heap); char *copy = strdup(\"a longer text\"); player.found += copy[12] - 't';";
    check_with(&functions, statements).assert("", "");
}

#[test]
fn source_that_cannot_be_parsed_is_left_to_the_teacher_with_the_games_verdicts() {
    let checked = check(&[("static int latest;", "#line 1 \"/usr/include/a.h\"\nint latest;")]);
    checked.assert("structs named_limits memory", "#line");
    assert!(checked.0["score"].is_null());
}

/// Set `CC` to try this with another compiler.
#[test]
fn what_only_some_compilers_refuse_costs_nothing() {
    check(&[
        ("#include <string.h>\n", "void later();\n"),
        ("(int)strlen(name)", "(int)__builtin_strlen(name)"),
        ("    set_up();", "bool is_ready = true; later(is_ready); undeclared(); set_up();"),
        ("int main(", "main("),
        (
            "    return is(\"own_spacing\");\n}",
            "return; }\nvoid later(int n) {}\nvoid undeclared() {}",
        ),
    ])
    .assert("", "");
}
