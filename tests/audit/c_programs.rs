//! Tests `dice-audit run dice1` on correct and faulty C programs, built with the real gcc.

use predicates::str::contains;

use crate::{
    harness::{Edits, Folder, edited, outcome, portable, program, results},
    support::{fixture, run, stdout},
};

pub const NOT_RESET: (&str, &str) = ("count = 0; /* reset */", "");
const SIX_DECIMALS: (&str, &str) = ("%.8f", "%f");
const ALWAYS_TIMES: (&str, &str) = ("count == 1 ? \"time\" : \"times\"", "\"times\"");
const ONCE_TOO_OFTEN: (&str, &str) = ("i < rolls", "i <= rolls");
const STOPS_EARLY: (&str, &str) = ("die < 5", "die < 5 && same");
const FIVE_FACES: (&str, &str) = ("(1, 6)", "(1, 5)");
pub const RAND: Edits = &[
    ("RandomInt(1, 6)", "(rand() % 6)"),
    ("<stdio.h>", "<stdio.h>\n#include <stdlib.h>"),
];

pub fn faulty(edits: Edits) -> String {
    edited(&program("dice1/plain.c"), edits)
}

pub fn expect(cases: &[(Edits, &str)]) {
    let cases: Vec<_> = cases
        .iter()
        .map(|&(edits, outcome)| (faulty(edits), outcome))
        .collect();
    Folder::new().expect("run dice1", "c", &cases);
}

#[test]
fn correct_programs_in_any_style_pass() {
    let windows = format!("\u{feff}{}", program("dice1/plain.c").replace('\n', "\r\n"));
    let sources = [
        program("dice1/plain.c"),
        program("dice1/tally.c"),
        program("dice1/recursive.c"),
        windows,
    ];
    Folder::new().expect("run dice1", "c", &sources.map(|source| (source, "pass")));
}

#[test]
fn each_mistake_in_counting_is_named() {
    expect(&[
        (&[FIVE_FACES], "fail die-range"),
        (&[("(1, 6)", "(1, 4)")], "fail die-range"),
        (&[("(1, 6)", "(0, 6)")], "fail die-range"),
        (&[STOPS_EARLY], "fail stops-drawing-early"),
        (&[NOT_RESET], "fail counter-not-reset"),
        (
            &[("if (same)", "if (same && first == 6)")],
            "fail one-face-only",
        ),
        (
            &[("if (same)", "if (same && first == 5)")],
            "fail one-face-only",
        ),
        (&[("die < 5", "die < 4")], "fail dice-count"),
        (&[("die < 5", "die <= 5")], "fail dice-count"),
        (&[("!= first)", "!= first && die < 4)")], "fail dice-count"),
        (
            &[("RandomInt(1, 6) != first", "first != first + 0 * die")],
            "fail dice-count",
        ),
        (
            &[
                ("int first = RandomInt(1, 6);", ""),
                ("int i;", "int i, first;"),
                ("/* reset */", "first = RandomInt(1, 6);"),
            ],
            "fail rolls-once",
        ),
        (
            &[
                ("int first = RandomInt(1, 6);", ""),
                ("!= first", "!= RandomInt(1, 6)"),
                STOPS_EARLY,
            ],
            "fail comparison",
        ),
        (&[ONCE_TOO_OFTEN], "fail roll-count"),
        (&[("i = 0;", "i = 1;")], "fail roll-count"),
        (
            &[("/* reset */", "ut_srand(521288629, 362436069);")],
            "fail reseeds",
        ),
        (&[("/* reset */", "ut_srand(1, 2);")], "fail reseeds"),
        (&[("/* reset */", "ut_srand(987, 65432);")], "fail reseeds"),
        (
            &[("ut_srand(0, 0)", "ut_srand(42, 42)")],
            "fail wrong-generator",
        ),
        (
            &[("ut_srand(0, 0)", "ut_srand(987, 65432)")],
            "fail wrong-generator",
        ),
        (RAND, "fail wrong-generator"),
        (
            &[("if (same)", "if (same || i % 50 == 0)")],
            "fail unexplained",
        ),
    ]);
}

/// Returns the correct program, edited to draw its dice into `a` to `e` and to count a roll when
/// the C condition `test` holds.
fn comparing(test: &str) -> String {
    let source = faulty(&[
        ("if (same)", &format!("if ({test})")),
        ("int i;", "int i, a, b, c, d, e;"),
    ]);
    let start = source.find("int first").expect("the first die");
    let end = source.find("same = 0;").expect("the last die") + "same = 0;".len();
    let draws = "abcde"
        .chars()
        .map(|die| format!("{die} = RandomInt(1, 6); "));
    format!(
        "{}{}(void)(a + b + c + d + e);{}",
        &source[..start],
        draws.collect::<String>(),
        &source[end..]
    )
}

#[test]
fn wrong_comparisons_are_named_with_advice_that_fits() {
    let cases = [
        ("a == b && b == c && c == d && d == e", "pass", false),
        ("(((a == b) == c) == d) == e", "fail comparison", true),
        ("(a == b) == c && c == d && d == e", "fail comparison", true),
        ("a == b && c == d && d == e", "fail comparison", false),
        ("a == b && a == c && a == e", "fail comparison", false),
        (
            "a == b || b == c || c == d || d == e",
            "fail comparison",
            false,
        ),
        (
            "(a == b && a == c) || (a == d && a == e)",
            "fail comparison",
            false,
        ),
        ("a + b + c + d + e == 5 * a", "fail comparison", false),
        ("a + b == 7", "fail unexplained", false),
    ];
    for (test, expected, is_chained) in cases {
        let folder = Folder::new().with("dice1.c", comparing(test));
        let found = results(folder.audit("run dice1 dice1.c --format json"));
        let said = found[0]["findings"].to_string();
        assert_eq!(
            (&*outcome(&found[0]), said.contains("a == b == c")),
            (expected, is_chained),
            "{test}: {said}"
        );
    }
}

#[test]
fn dice_drawn_outside_the_loop_are_named() {
    let draws = "a = RandomInt(1, 6); b = RandomInt(1, 6); c = RandomInt(1, 6); d = RandomInt(1, 6); e = RandomInt(1, 6); ";
    let source = edited(
        &comparing("a == b && b == c && c == d && d == e"),
        &[
            (draws, ""),
            ("int i, a, b, c, d, e;", "int i;"),
            ("int rolls;", "int rolls, a, b, c, d, e;"),
        ],
    );
    let cases = ["/* reset */", "ut_srand(0, 0);"]
        .map(|place| (edited(&source, &[(place, draws)]), "fail rolls-once"));
    Folder::new().expect("run dice1", "c", &cases);
}

#[test]
fn each_mistake_in_printing_is_named() {
    const FRACTION: &str = "(double)count / rolls";
    expect(&[
        (&[SIX_DECIMALS], "fail decimals"),
        (&[("%.8f", "%g")], "fail decimals"),
        (&[("%.8f", "%.8e")], "fail decimals"),
        (&[ALWAYS_TIMES], "fail plural"),
        (&[("\"times\"", "\"time\"")], "fail plural"),
        (&[("count == 1", "count <= 1")], "fail plural"),
        (&[(r"\n\n", r"\n")], "fail whitespace"),
        (&[("quit) ", "quit)")], "fail whitespace"),
        (&[("quit) ", r"quit) \n")], "fail whitespace"),
        (&[("return 0", "puts(\"\");\nreturn 0")], "fail whitespace"),
        (&[("if (rolls == 0) break;", "")], "fail processes-zero"),
        (&[(FRACTION, "100.0 * count / rolls")], "fail percentage"),
        (&[(FRACTION, "(double)(count / rolls)")], "fail percentage"),
        (&[(FRACTION, "(float)count / rolls")], "fail percentage"),
        (&[(FRACTION, "count / 77.0")], "fail percentage"),
        (&[("you had 5", "you got five")], "fail wording"),
        (
            &[("return 0", "printf(\"Bye\");\nreturn 0")],
            "fail wording",
        ),
        (&[(r"\n", r"\r\n")], "fail line-endings"),
        (
            &[("ut_srand(0, 0);", r#"printf("\357\273\277");"#)],
            "fail encoding",
        ),
    ]);
}

#[test]
fn several_mistakes_are_all_named() {
    expect(&[
        (
            &[NOT_RESET, SIX_DECIMALS, ALWAYS_TIMES],
            "fail counter-not-reset decimals plural",
        ),
        (
            &[STOPS_EARLY, ONCE_TOO_OFTEN],
            "fail roll-count stops-drawing-early",
        ),
        (
            &[FIVE_FACES, NOT_RESET, STOPS_EARLY],
            "fail counter-not-reset die-range stops-drawing-early",
        ),
        (
            &[
                ("After", "In"),
                (r"\n\n", r"\n"),
                ("(double)", "100.0 * "),
                ("%.8f", "%.2f"),
            ],
            "fail decimals percentage whitespace wording",
        ),
        (
            &[RAND[0], RAND[1], NOT_RESET],
            "fail counter-not-reset wrong-generator",
        ),
    ]);
}

#[test]
fn programs_that_do_not_build_or_end_fail() {
    expect(&[
        (&[("/* reset */", "// reset")], "fail build"),
        (&[("int i;", "int i, unused;")], "fail build"),
        (
            &[("count = 0; /* reset */", "*(volatile int *)0 = 0;")],
            "fail crash",
        ),
        (&[("return 0", "return 3")], "fail crash"),
        (
            &[("return 0", "return 1"), ONCE_TOO_OFTEN],
            "fail crash roll-count",
        ),
        (
            &[("i = 0;", "int i = 0;"), SIX_DECIMALS],
            "fail build decimals",
        ),
        (
            &[("<stdio.h>", "<stdio.h>\n#include <conio.h>"), NOT_RESET],
            "fail build counter-not-reset",
        ),
        (
            &[("PRNG.h", "PRNG.c"), NOT_RESET],
            "fail build counter-not-reset",
        ),
        (
            &[("int i;", "int\u{a0}i;"), NOT_RESET],
            "fail build counter-not-reset",
        ),
        (
            &[("PRNG.h", "C:/work/PRNG.h"), NOT_RESET],
            "fail build counter-not-reset",
        ),
        (&[("int i;", "int i"), NOT_RESET], "fail build"),
        (
            &[("if (rolls == 0) break;", ""), ("rolls != 0", "1")],
            "fail endless",
        ),
    ]);
}

#[test]
fn an_unchecked_scanf_spins_on_input_without_a_zero() {
    let folder = Folder::new()
        .with("dice1.c", faulty(&[]))
        .with("input.txt", "10\n");
    let found = results(folder.audit("run dice1 dice1.c --input input.txt --format json"));
    assert_eq!(outcome(&found[0]), "fail endless");
}

#[test]
fn a_roll_too_many_passes_the_courses_diff_but_not_the_audit() {
    let folder = Folder::new()
        .with("dice1.c", faulty(&[ONCE_TOO_OFTEN]))
        .with("input.txt", fixture("dice1/input.txt"));
    folder
        .audit("run dice1 dice1.c --input input.txt")
        .success();
    insta::assert_snapshot!(portable(&stdout(folder.audit("run dice1 dice1.c").code(1))));
}

#[test]
fn a_graders_folder() {
    let folder = Folder::new()
        .with("class/a/dice1.c", faulty(&[]))
        .with("class/a/PRNG.c", "not a submission")
        .with("class/a/._dice1.c", "nor this")
        .with(
            "class/b/dice1.c",
            faulty(&[NOT_RESET, SIX_DECIMALS, ALWAYS_TIMES]),
        )
        .with(
            "class/c/dice1.c",
            faulty(RAND)
                .replace("if (same)", "if (same && first < 3)")
                .replace("rand() % 6", "RandomInt(0, 5)"),
        );
    insta::assert_snapshot!(portable(&stdout(
        folder.audit("run dice1 class missing.c").code(2)
    )));
}

#[test]
fn compiler_errors_are_shown() {
    let folder = Folder::new().with("-o $(x); 'a'.c", faulty(&[("int i;", "int i, unused;")]));
    folder
        .command("run dice1")
        .arg("./-o $(x); 'a'.c")
        .assert()
        .code(1)
        .stdout(contains("unused variable 'unused'"));
}

#[test]
fn a_missing_compiler_is_no_fault_of_the_program() {
    let folder = Folder::new().with("dice1.c", faulty(&[]));
    folder
        .command("run dice1 dice1.c")
        .env("PATH", "")
        .assert()
        .code(2)
        .stdout(contains("Install gcc"));
}

#[test]
fn the_kits_starter_builds() {
    let folder = Folder::new();
    folder.audit("kit .").success();
    assert_eq!(
        outcome(&results(folder.audit("run dice1 . --format json"))[0]),
        "fail unexplained"
    );
}

#[test]
fn the_readmes_diagnosis_is_real() {
    let command = "dice-audit run dice1 fixtures/audit/division.c";
    let shown = format!(
        "$ {command}\n{}```",
        portable(&stdout(run(command, "").code(1)))
    );
    assert!(include_str!("../../README.md").contains(&shown), "{shown}");
}

#[test]
fn the_readmes_fix_is_real() {
    let printed = stdout(run("dice-audit run dice1 fixtures/audit/division.c --fix", "").code(1));
    let start = printed.find("  This change makes it pass").expect("a fix");
    let end = printed.find("Compiler: ").expect("the last line");
    let shown = format!("  …\n{}```", &printed[start..end]);
    assert!(include_str!("../../README.md").contains(&shown), "{shown}");
}
