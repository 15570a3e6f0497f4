//! `hurklehall check hurkle`, on changes to a correct program and on programs written without it.
#![cfg(unix)]

use std::path::Path;

use crate::exercises_support::*;

const CORRECT: &str = include_str!("../programs/hurkle.c");
const SCANF: &str = "scanf(\"%d %d\", row, column);";
const TWO_DIGITS: &str = "scanf(\"%d\", row); *column = *row % 10; *row /= 10;";
const PLACING: &str = "int its_row = rand() % 9, its_column = rand() % 9;";
const HINTING: &str = "if (!is_found) give_hint(its_row - row, its_column - column);";
const GOODBYE: &str = "printf(\"Goodbye.\\n\");";

type Edits<'a> = &'a [(&'a str, &'a str)];

fn check(edits: Edits<'_>) -> Checked {
    Checked::of("hurkle", &edited(CORRECT, edits))
}

/// Checks each case, and then reports all that go wrong. A case has the rules that it breaks, and
/// something that the report says.
fn check_all(cases: &[(Edits<'_>, &str, &str)]) {
    let mut wrong = Vec::new();
    for (edits, broken, phrase) in cases {
        let checked = check(edits);
        if checked.failed() != *broken || !checked.0.to_string().contains(phrase) {
            wrong.push(format!("{edits:?}\nbreaks {}: {}", checked.failed(), checked.0));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_failure_shows_a_short_game_or_a_line_of_source_and_one_hint() {
    let workspace = Workspace::empty();
    let edits =
        [("down < 0 ? \"north\"", "down < -1 ? \"north\""), ("void ask(", "int tries;\nvoid ask(")];
    workspace.write("hurkle.c", &edited(CORRECT, &edits));
    let run = workspace.run("check hurkle -- hurkle.c");
    let game =
        "that is northeast, but the hint gives east. It printed: Row and column: 6 0 Go east.";
    let line = "tries is declared outside any function. hurkle.c:16: int tries; Hint: Declare it";
    assert_says(&run.stdout, &[game, line, "look and feel", "Score: 78 of 100"]);
    assert_eq!(run.status, 1);
}

#[test]
#[ignore = "slow: checks many programs"]
fn any_dialogue_that_keeps_the_rules_scores_100() {
    let by_getchar = "int c; while ((c = getchar()) == '\\n') {} \
        *row = c == '-' ? '0' - getchar() : c - '0'; getchar(); \
        c = getchar(); *column = c == '-' ? '0' - getchar() : c - '0';";
    let pause = "printf(\"Press Enter to go on\"); while (getchar() != '\\n') {} getchar();";
    let menu = "int m; printf(\"1. Play\\n2. Quit\\nYour choice: \"); \
        scanf(\"%d\", &m); if (m != 1) return 0;";
    let again = "printf(\"Once more? (1 = yes, 0 = no) \"); scanf(\"%d\", &turn);";
    let scaled =
        "int its_row = 9.0 * rand() / (RAND_MAX + 1.0), its_column = rand() / (RAND_MAX / 9 + 1);";
    let drawn_again = "int its_row, its_column = (rand() >> 4) % 9; \
        do its_row = rand() % 10; while (its_row > 8);";
    let sure = "char c; printf(\"Are you sure? (y/n) \"); \
        scanf(\" %c\", &c); if (c != 'y') ask(row, column);";
    let taunt = "puts(rand() % 2 ? \"Ha ha!\" : \"Not even close.\"); printf(\"Go %s\"";
    let too_far = [
        (
            "\"Go %s\", down < 0 ? \"north\" : down > 0 ? \"south\"",
            "\"You are %s\", down < 0 ? \"south\" : down > 0 ? \"north\"",
        ),
        (
            "\"%s.\\n\", across < 0 ? \"west\" : across > 0 ? \"east\"",
            "\"%s of the Hurkle.\\n\", across < 0 ? \"east\" : across > 0 ? \"west\"",
        ),
    ];
    let dialogues: &[Edits<'_>] = &[
        &[(SCANF, by_getchar)],
        &[(SCANF, "scanf(\"%d\", row); scanf(\",%d\", column);")],
        &[(SCANF, "fflush(stdin); char c; scanf(\"%d%c%d\", row, &c, column);")],
        &[(SCANF, &format!("{SCANF} {sure}"))],
        &[(SCANF, "scanf(\"%d %d\", column, row);"), ("Row and column", "x and y")],
        &[(HINTING, &format!("{HINTING} {pause} sleep(3);"))],
        &[("    show_map();", &format!("{menu} show_map();"))],
        &[(GOODBYE, again)],
        &[(PLACING, scaled)],
        &[(PLACING, drawn_again)],
        &[("printf(\"Go %s\"", taunt)],
        &[("That is off the map.", "You fell off the north or the east edge.")],
        &[
            (
                "int main(void)",
                "#include <ctype.h>\n#include <assert.h>\nint main(int n, char *a[])",
            ),
            (GOODBYE, "assert(!isdigit(a[0][0]));"),
        ],
        &too_far,
        &[("\"Go %s\"", "\"You have not found the Hurkle! Go %s\"")],
    ];
    let cases: Vec<_> = dialogues.iter().map(|edits| (*edits, "", "\"score\":100")).collect();
    check_all(&cases);
}

#[test]
#[ignore = "slow: checks many programs"]
fn each_fault_of_play_costs_only_its_own_rule() {
    let moves = |when: &str| format!("{HINTING} if ({when}) its_row = (its_row + 1) % 9;");
    check_all(&[
        (
            &[("across < 0 ? \"west\"", "down ? \"\" : across < 0 ? \"west\"")],
            "hints",
            "gives south",
        ),
        (
            &[("its_row - row, its_column - column", "its_column - column, its_row - row")],
            "hints",
            "",
        ),
        (&[("(its_row - row,", "(turn == 3 ? row - its_row : its_row - row,")], "hints", ""),
        (&[("turn <= 5 && ", "")], "five_guesses", "still asks after 20 misses"),
        (&[("turn <= 5", "turn <= 3")], "five_guesses", "gets 3 guesses"),
        (&[("*column > 8", "*column > 9")], "off_map", "9 is off the map"),
        (&[(SCANF, TWO_DIGITS), ("*column > 8", "*column > 9")], "off_map", "9 is off the map"),
        (&[("*row < 0 ||", "*row <= 0 ||")], "off_map", "0 is on the map"),
        (&[("while (*row", "if (*row")], "off_map", "several times"),
        (&[("map.\\n\");\n        ask(row, column);", "map.\\n\");")], "off_map", "without end"),
        (&[("if (is_found) printf", "if (turn <= 5) printf")], "success", "does not say"),
        (&[("    else printf", "    printf")], "success", "message for a loss"),
        (&[("printf(\"You found the Hurkle!\\n\");", "{}")], "success", "does not say"),
        (&[("row == its_row &&", "row == its_row ||")], "success", "another cell"),
        (&[("is_found = row ==", "is_found = 0 && row ==")], "success", "does not say"),
        (&[(HINTING, &moves("turn == 3"))], "stays_put", "no longer there"),
        (&[(HINTING, &moves("rand() % 12 == 0"))], "stays_put", "no longer there"),
    ]);
}

#[test]
#[ignore = "slow: checks many programs"]
fn only_srand_and_rand_over_every_cell_earn_the_rule_on_chance() {
    let by_the_clock = "int its_row = time(0) / 1000 % 9, its_column = time(0) / 9000 % 9;";
    let twice = "int its_row = rand() % 9; srand(time(0)); int its_column = rand() % 9;";
    check_all(&[
        (&[("srand(time(0));", "srand(7);")], "random", "the same number"),
        (&[("srand(time(0));", ""), (GOODBYE, "srand(time(0));")], "random", "before rand"),
        (&[(PLACING, by_the_clock)], "random", "never calls rand"),
        (&[(PLACING, "rand(); int its_row = 0, its_column = 8;")], "random", "only 1 of the 81"),
        (&[(PLACING, "rand(); int its_row = 3, its_column = 4;")], "random", "only 1 of the 81"),
        (&[(PLACING, twice)], "random", "only 9 of the 81"),
        (&[("its_row = rand() % 9", "its_row = rand() % 9 + 1")], "random", "off the map"),
        (&[("its_column = rand() % 9", "its_column = rand() % 8")], "random", "never in column 8"),
        (
            &[(PLACING, "int n = rand() % 80, its_row = n / 9, its_column = n % 9;")],
            "random",
            "only 80",
        ),
    ]);
}

#[test]
#[ignore = "slow: checks many programs"]
fn the_constraints_cannot_be_met_for_show() {
    let cells = "for (int column = 0; column < 9; column++) printf(\" .\");";
    let decoy =
        "for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) printf(j < 8 ? \"*\" : \"\\n\");";
    let listing = "puts(\"I will say north, south, east or west.\"); printf(\"       0";
    let inline = "#define show_map() puts(\"\")\n#define read_guess(r, c) scanf(\"%d %d\", r, c)\n\
        #define give_hint(d, a) printf(\"%s%s\\n\", d < 0 ? \"N\" : d > 0 ? \"S\" : \"\", \
        a < 0 ? \"W\" : a > 0 ? \"E\" : \"\")\nint main";
    check_all(&[
        (
            &[
                (cells, "printf(\" . . . . . . . . .\");"),
                ("    show_map();", &format!("{decoy} show_map();")),
            ],
            "map_loops",
            "",
        ),
        (&[("printf(\"              North\\n       0", listing)], "map", "does not show north"),
        (&[("\"West\" : \"\", row)", "\"West\" : \"\", 0)")], "map", "rows are not numbered"),
        (
            &[("void ask(", "#define KEEP(name) static int name[2];\nKEEP(place)\nvoid ask(")],
            "no_arrays no_globals",
            "KEEP(place)",
        ),
        (&[("int main", inline)], "off_map map map_loops functions", "main has 100%"),
    ]);
}

#[test]
fn a_dialogue_that_cannot_be_followed_gets_no_score() {
    let in_spanish = [
        ("\"north\"", "\"N\""),
        ("\"south\"", "\"S\""),
        ("\"west\"", "\"O\""),
        ("\"east\"", "\"E\""),
    ];
    let by_letter = [(SCANF, "char c; scanf(\" %c%d\", &c, row); *column = c - 'A';")];
    let workspace = Workspace::empty();
    workspace.write("class/ada.c", &edited(CORRECT, &in_spanish));
    workspace.write("class/bo.c", &edited(CORRECT, &by_letter));
    workspace.write("class/cy.c", &edited(CORRECT, &[("    show_map();", "for (;;) {}")]));
    let checked = Checked::from(workspace.run("check hurkle --json -- class/ada.c"));
    assert!(checked.0["score"].is_null(), "{}", checked.0);

    let run = workspace.run("mark hurkle class --output marks.csv --feedback feedback");
    assert_says(&run.stderr, &["Problems: 3", "look and feel"]);
    let table = workspace.read("marks.csv");
    assert!(
        table.contains("bo.c,,The checker could not follow") && table.contains(",,1,1,1,1,\n"),
        "{table}"
    );
    let phrases = ["Row and column: 1 2", "pass no_arrays", "left to the teacher"];
    assert_says(&workspace.read("feedback/ada.c.txt"), &phrases);
}

#[test]
#[ignore = "slow: checks many programs"]
fn a_long_celebration_is_left_to_the_teacher_and_gets_no_low_score() {
    let delay = "if (is_found) for (volatile long long i = 0; i < 1LL << 40; i++) {} if (is_found)";
    let checked = check(&[("if (is_found)", delay)]);
    assert!(checked.0["score"].is_null(), "{}", checked.0);
}

#[test]
fn hurkle_needs_source_and_has_no_parts() {
    for (arguments, phrase) in
        [("-- true", "give the .c file"), ("--part 1 -- a.c", "only for Treasure")]
    {
        let run = Workspace::empty().run(&format!("check hurkle {arguments}"));
        assert!(run.status == 2 && run.stderr.contains(phrase), "{}", run.stderr);
    }
}

/// These programs are model-written, from the handout, and their faults are model-labelled.
#[test]
#[ignore = "slow: checks many programs"]
fn programs_written_in_many_styles_get_their_listed_verdicts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/hurkles");
    let workspace = Workspace::empty();
    let mut command = workspace.command("mark hurkle --output marks.csv");
    assert!(command.arg(&folder).output().unwrap().status.success());
    let mut marks = csv::Reader::from_path(workspace.0.path().join("marks.csv")).unwrap();
    let headers = marks.headers().unwrap().clone();
    let mut found = Vec::new();
    for row in marks.records().map(Result::unwrap) {
        let broken =
            headers.iter().zip(&row).filter(|(_, cell)| *cell == "0").map(|(rule, _)| rule);
        let broken = if row[1].is_empty() { vec!["unfollowable"] } else { broken.collect() };
        found.push(format!("{},{}", &row[0], broken.join(" ")));
    }
    let listed = std::fs::read_to_string(folder.join("faults.csv")).unwrap();
    assert_eq!(found, listed.lines().skip(1).collect::<Vec<_>>());
}
