//! Tests each game's checklist. For each requirement, or *row*, there is a program that breaks it.

use itertools::Itertools;
use predicates::{prelude::*, str::contains};
use serde_json::Value;

use crate::{
    c_programs::{NOT_RESET, RAND},
    harness::{Edits, Folder, edited, outcome, program, results},
    support::stdout,
};

/// Lists the ids of the rows that are not met, with a `?` after each that is unknown.
fn missed(result: &Value) -> String {
    let rows = result["requirements"]
        .as_array()
        .expect("requirements")
        .iter();
    let word = |row: &Value| match (row["id"].as_str()?, row["status"].as_str()?) {
        (_, "met") => None,
        (id, "unmet") => Some(id.to_owned()),
        (id, _) => Some(format!("{id}?")),
    };
    rows.filter_map(word).join(" ")
}

/// Checks each of `cases`: edits to the program `base`, and the rows that it must then miss.
fn expect_rows(game: &str, base: &str, cases: &[(Edits, &str)]) -> Vec<Value> {
    let extension = base.rsplit('.').next().expect("an extension");
    let add = |folder: Folder, (index, (edits, _)): (usize, &(Edits, &str))| {
        folder.with(
            &format!("case{index:02}.{extension}"),
            edited(&program(base), edits),
        )
    };
    let empty = if extension == "m" {
        Folder::recorded()
    } else {
        Folder::new()
    };
    let folder = cases.iter().enumerate().fold(empty, add);
    let found = results(folder.audit(&format!("run {game} . --format json")));
    assert_eq!(found.len(), cases.len());
    let wrong = found
        .iter()
        .zip(cases)
        .filter(|(result, case)| missed(result) != case.1);
    let wrong = wrong
        .map(|(result, case)| format!("{case:?} gave `{}`", missed(result)))
        .join("\n");
    assert!(wrong.is_empty(), "{wrong}");
    found
}

/// Like [`expect_rows`], and also checks that every row is broken by at least one case.
fn expect(game: &str, base: &str, cases: &[(Edits, &str)]) -> Vec<Value> {
    let found = expect_rows(game, base, cases);
    for row in found[0]["requirements"].as_array().expect("requirements") {
        assert!(
            cases
                .iter()
                .any(|case| case.1.split(' ').any(|id| row["id"] == id)),
            "{row}"
        );
    }
    found
}

#[test]
fn dice1() {
    const NO_DO: Edits = &[
        ("  do\n", "  /* do { } while (1); */ for (;;)\n"),
        (" while (rolls != 0);", ""),
    ];
    const ASK: &str = "printf(\"How many times do you want to roll the dice? (0=quit) \");\n    scanf(\"%d\", &rolls);";
    let function = format!("static int ask(void) {{ int rolls; {ASK} return rolls; }}\nint main");
    let by_macro = format!("#define ASK {}\nint main", ASK.replace('\n', ""));
    let unused =
        format!("int ask(void) {{ int rolls; do {{ {ASK} }} while (rolls); return 0; }}\nint main");
    let once = format!("do {{ {ASK} }} while (0);");
    expect(
        "dice1",
        "dice1/plain.c",
        &[
            (&[], ""),
            (&[(ASK, "rolls = ask();"), ("int main", &function)], ""),
            (&[(ASK, "ASK"), ("int main", &by_macro)], ""),
            (
                &[(
                    "ut_srand(0, 0);",
                    "/* not rand(), nor ut_srand(1, 2) */\n#if 0\nrand();\n#endif",
                )],
                "",
            ),
            (&[("/* reset */", "// reset")], "builds"),
            (
                &[
                    ("%d rolls", "%d roll%s"),
                    ("rolls, count,", "rolls, rolls == 1 ? \"\" : \"s\", count,"),
                ],
                "wording",
            ),
            (&[("int i;", "int i")], "builds"),
            (
                &[("int i;", "int i ) ] (")],
                "builds seed-unchanged? counts? percentage? wording? quits-on-zero?",
            ),
            (NO_DO, "do-while"),
            (&[NO_DO[0], NO_DO[1], ("int main", &unused)], "do-while"),
            (&[NO_DO[0], NO_DO[1], (ASK, &once)], "do-while"),
            (RAND, "course-generator seed-unchanged? counts"),
            (
                &[("ut_srand(0, 0)", "ut_srand(987, 65432)")],
                "seed-unchanged counts",
            ),
            (&[NOT_RESET], "counts"),
            (&[("%.8f", "%f")], "percentage"),
            (&[("\"times\"", "\"time\"")], "wording"),
            (&[("if (rolls == 0) break;", "")], "quits-on-zero"),
            (
                &[("if (rolls == 0) break;", ""), ("rolls != 0", "1")],
                "quits-on-zero",
            ),
            (&[("return 0", "return 1")], "quits-on-zero"),
            (&[("return 0", "return *(int *volatile)0")], "quits-on-zero"),
        ],
    );
}

#[test]
fn recorded_fifty() {
    const LOOP: &str = "while score < 50";
    const HEADING: &str = "    fprintf('Round %d\\n', turn);\n";
    const FOR: (&str, &str) = (LOOP, "for k = 1:5000\nif score >= 50, break, end");
    let found = expect(
        "fifty",
        "fifty/complete.m",
        &[
            (&[("%d %d\\n', a, b", "%d %d\\n', a, a")], "step-11"),
            (&[], ""),
            (
                &[
                    ("rng('shuffle')", "rng shuffle"),
                    ("clear;", "clearvars;"),
                    ("Copyright", "©"),
                ],
                "",
            ),
            (
                &[
                    (LOOP, "while true"),
                    (
                        "turn = turn + 1;",
                        "turn = turn + 1; if score >= 50, break, end",
                    ),
                ],
                "",
            ),
            (
                &[
                    ("    fprintf('Score: %d\\n', score);\n", ""),
                    ("turn = turn + 1;", "turn = turn + 1; score"),
                ],
                "",
            ),
            (
                &[
                    ("turn = 1;", "turn = 0;"),
                    ("    turn = turn + 1;\n", ""),
                    (HEADING, "turn = turn + 1\n"),
                ],
                "",
            ),
            (
                &[("a = randi(6);", "input('Press Enter', 's'); a = randi(6);")],
                "step-1",
            ),
            (&[("a = randi(6);", "pause; a = randi(6);")], "step-1"),
            (&[("turn = turn + 1", "turn += 1")], "step-1"),
            (
                &[("disp('Threes", "dsip('Threes")],
                "step-1 step-13a? step-13-messages?",
            ),
            (&[("Copyright 2026", "Copyright:")], "step-2?"),
            (&[("Copyright 2026", "Step 2: copyright")], "step-2?"),
            (
                &[
                    ("'Round %d\\n', turn", "'Round %d\\n', score"),
                    ("'Score: %d\\n', score", "'Score: %d\\n', turn"),
                ],
                "step-8 step-9",
            ),
            (&[("% Copyright 2026", "x = 'Copyright 2026';")], "step-2"),
            (&[("clear; clc;", "clear; % clc;")], "step-3"),
            (&[("clear; clc;", "clear x; clc;")], "step-3"),
            (&[("rng('shuffle');", "x = 'rng(''shuffle'')';")], "step-4"),
            (&[("rng('shuffle');", "rng('shuffle'); rng(1);")], "step-4"),
            (&[("score = 0;\nturn", "score = 5;\nturn")], "step-5"),
            (&[("turn = 1;", "turn = 0;")], "step-6"),
            (
                &[("disp('Welcome! Throw doubles to reach 50.');", "x = 1")],
                "step-7",
            ),
            (&[(HEADING, "")], "step-8"),
            (&[("'Score: %d\\n', score", "'Score: %d\\n', 0")], "step-9"),
            (&[("b = randi(6)", "b = round(1 + 5 * rand)")], "step-10"),
            (
                &[(
                    "fprintf('Dice: %d %d\\n', a, b);",
                    "fprintf('Dice: %d\\n', a + b);",
                )],
                "step-11",
            ),
            (&[("disp('No points.');", "score = score + 1;")], "step-12"),
            (&[("score = 0; % wiped", "")], "step-13a"),
            (&[("+ 25", "+ 20")], "step-13b"),
            (
                &[("+ 25;", "+ 25; disp('A small double.'); score = score + 5;")],
                "step-13b",
            ),
            (&[("+ 5;", "+ 10;")], "step-13c"),
            (
                &[
                    ("+ 25", "+ 27"),
                    ("+ 5;", "+ 7;"),
                    ("score = 0; % wiped", "score = 3;"),
                ],
                "step-13a step-13b step-13c",
            ),
            (
                &[("Sixes are worth a lot.", "A small double.")],
                "step-13-messages",
            ),
            (&[("turn = turn + 1;", "")], "step-15"),
            (&[("score < 50", "score <= 50")], "step-16"),
            (&[FOR], "step-16"),
            (&[FOR, ("turn = 1;", "turn = 0;")], "step-6 step-16"),
            (&[("is %d.\\n', score", "is %d.\\n', turn")], "step-17"),
        ],
    );
    let dice = &found[0]["requirements"][10];
    assert_eq!(
        (&dice["line"], &found[0]["verdict"]),
        (&13.into(), &"pass".into())
    );
    assert!(
        dice["evidence"]
            .to_string()
            .contains("round 1 printed the dice 1 1, but threw 1 2"),
        "{dice}"
    );
}

/// The rows are model-labelled, here and in the next three tests.
#[test]
fn recorded_a_statement_on_the_wrong_side_of_the_loop_costs_one_row() {
    const LOOP: &str = "while score";
    let (no_a, no_b) = (("    a = randi(6);\n", ""), ("    b = randi(6);\n", ""));
    let a_above = (LOOP, "a = randi(6);\nwhile score");
    let both_above = (
        LOOP,
        "d = randi(6, 1, 2);\na = d(1); b = d(2);\nwhile score",
    );
    let lucky = (LOOP, "lucky = randi(6);\nwhile lucky > 0 && score");
    let found = expect_rows(
        "fifty",
        "fifty/complete.m",
        &[
            (&[no_a, a_above], "step-10"),
            (
                &[no_b, (LOOP, "b = ceil(6 * rand);\nwhile score")],
                "step-10",
            ),
            (&[no_a, no_b, both_above], "step-10"),
            (&[no_a, a_above, ("+ 25", "+ 20")], "step-10 step-13b"),
            (
                &[lucky, ("+ 25", "+ 27"), ("+ 5;", "+ 6 + mod(a, 2);")],
                "step-13b step-13c",
            ),
            (&[("a = randi(6);", "score = 0; a = randi(6);")], "step-1"),
        ],
    );
    assert_eq!(
        found.iter().map(outcome).join(", "),
        "fail rolls-once, fail rolls-once, fail rolls-once, fail double-six rolls-once, fail unexplained, fail endless"
    );
    assert_eq!(found[0]["findings"][0]["line"], 8);

    let filled = (
        "while dice",
        "for i = 1:dice\nd(i) = randi(6);\nend\nwhile dice",
    );
    expect_rows(
        "dice35",
        "dice35/plain.m",
        &[
            (&[("face = randi(6)", "face = d(i)"), filled], "die"),
            (&[("1:dice", "1:35")], "die"),
        ],
    );
}

#[test]
fn recorded_a_round_number_and_a_score_are_known_by_their_sources() {
    let on_doubles = ("turn = turn + 1;", "if a == b, turn = turn + 1; end");
    let odd = [("+ 25", "+ 27"), ("+ 5;", "+ 6 + mod(a, 2);")];
    expect_rows(
        "fifty",
        "fifty/complete.m",
        &[
            (&[("'Round %d\\n', turn", "'Round 1\\n'")], "step-8"),
            (&[("'Round %d", "'Go %d"), on_doubles], "step-15"),
            (
                &[odd[0], odd[1], ("'Score", "'Punkte")],
                "step-13b step-13c",
            ),
        ],
    );
}

#[test]
fn recorded_the_rounds_before_a_crash_are_judged() {
    let found = expect_rows(
        "fifty",
        "fifty/complete.m",
        &[
            (&[("disp('No p", "dsip('No p")], "step-1 step-12?"),
            (
                &[("disp('Sixes", "dsip('Sixes")],
                "step-1 step-13b? step-13c? step-13-messages? step-16? step-17?",
            ),
        ],
    );
    let row = &found[0]["requirements"][11];
    assert_eq!(row["evidence"], "It does not get far enough to show this.");
}

#[test]
fn recorded_dice_that_never_run_out_break_no_other_rule() {
    let edit = ("randi(6)", "floor(rand * 2) + 1");
    let folder = Folder::recorded().with("game.m", edited(&program("dice35/plain.m"), &[edit]));
    let found = results(folder.audit("run dice35 game.m --format json --timeout 60"));
    assert_eq!(outcome(&found[0]), "fail die-range endless");
}

#[test]
fn recorded_a_bare_number_meets_only_the_rules() {
    let script = "s = 0;\nwhile s < 50\nd = randi(6, 1, 2);\nif d(1) == d(2)\ngain = [5 5 -s 5 5 25];\ns = s + gain(d(1));\nend\nend\ndisp(s)\n";
    let folder = Folder::recorded().with("bare.m", script);
    let found = results(folder.audit("run fifty bare.m --format json").success());
    assert_eq!(
        missed(&found[0]),
        "step-2 step-3 step-4 step-6? step-7 step-8 step-9 step-11 step-13-messages step-15"
    );
    folder
        .audit("run fifty bare.m --strict")
        .code(1)
        .stdout(contains("It does not meet step-2, step-3"));
}

#[test]
fn recorded_dice35() {
    let plain = program("dice35/plain.m");
    let tests = &plain
        [plain.find("        if face == 1").unwrap()..plain.find("    total = total").unwrap()];
    let sums = "ones = ones + (face == 1); fives = fives + (face == 5); sixes = sixes + (face == 6);\n\
        worth = [0 2 3 -1 0 0]; points = points + worth(face); % if\nend\npoints = points * (1 + (fives > 0));\n";
    expect(
        "dice35",
        "dice35/plain.m",
        &[
            (&[], ""),
            (
                &[("%d\\n', total);", "%d\\n', total);\ndisp(Total)")],
                "runs",
            ),
            (&[("clear all", "% clear all")], "clears"),
            (&[("dice > 0", "dice > 1")], "while-loop"),
            (
                &[("dice > 0", "dice >= 0")],
                "runs while-loop start? round-reset? points? doubling? dice-left? total?",
            ),
            (&[("while dice > 0", "for k = 1:999")], "while-loop"),
            (&[(tests, sums)], "if-else"),
            (&[("dice = 35", "dice = 30")], "start"),
            (&[("total = 0", "total = 1")], "start"),
            (&[("randi(6)", "round(1 + 5 * rand)")], "die"),
            (&[("points = 0; % reset", "")], "round-reset"),
            (&[("points - 1", "points - 4")], "points"),
            (&[("2 * points", "points")], "doubling"),
            (&[(" + ones;", ";")], "dice-left"),
            (&[(" + ones;", " + (ones > 0);")], "dice-left"),
            (
                &[("dice > 0", "dice > 0 && total < 200")],
                "while-loop start? round-reset? points? doubling?",
            ),
            (&[("%d\\n', total", "%d\\n', dice")], "total"),
        ],
    );
}

#[test]
fn our_own_ports_meet_every_row_that_output_can_show() {
    for (command, unseen) in [
        ("dice1 -- dice1", "builds? do-while?"),
        (
            "fifty -- fifty --seed {seed}",
            "step-2? step-3? step-4? step-16?",
        ),
        (
            "dice35 -- dice35 --seed {seed}", "clears? while-loop? if-else?",
        ),
    ] {
        let found = results(
            Folder::new()
                .shell(&format!("dice-audit run --strict --format json {command}"))
                .success(),
        );
        assert_eq!(missed(&found[0]), unseen);
    }
}

#[test]
fn a_command_that_prints_only_its_score_misses_the_printing() {
    let folder = Folder::new().with_script(
        "port",
        r#"fifty --seed "$1" | sed -n 's/.*score of \([0-9]*\) in.*/\1/p'"#,
    );
    let found = results(
        folder
            .shell("dice-audit run fifty --format json -- ./port {seed}")
            .success(),
    );
    assert_eq!(
        missed(&found[0]),
        "step-2? step-3? step-4? step-6? step-7 step-8 step-9 step-11 step-13-messages step-15? step-16?"
    );
}

#[test]
fn only_strict_fails_an_unmet_row_and_only_verbose_lists_the_others() {
    let source = edited(
        &program("dice1/plain.c"),
        &[("  do\n", "  for (;;)\n"), (" while (rolls != 0);", "")],
    );
    let folder = Folder::new().with("dice1.c", source);
    let brief = contains("7 of 8 met")
        .and(contains("unmet    do-while"))
        .and(contains("counts").not());
    folder.audit("run dice1 dice1.c").success().stdout(brief);
    folder.audit("run dice1 dice1.c --strict").code(1);
    assert_eq!(
        stdout(folder.audit("run dice1 dice1.c --verbose"))
            .matches("\n    met ")
            .count(),
        7
    );
}

#[test]
fn recorded_the_starter_scripts_give_nothing_away() {
    let folder = Folder::recorded();
    folder.shell("dice-audit kit .").success();
    for game in ["fifty", "dice35"] {
        let found = results(folder.audit(&format!("run {game} . --format json")).code(1));
        let met = found[0]["requirements"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["status"] == "met");
        assert_eq!(
            (found.len(), met.filter(|row| row["id"] != "runs").count()),
            (1, 0),
            "{}",
            found[0]
        );
    }
}
