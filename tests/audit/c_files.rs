//! Tests which files make up a C submission, and which compiler builds it.

use predicates::str::contains;

use crate::{
    c_programs::{NOT_RESET, faulty},
    harness::{Folder, outcome, results},
};

const GENERATOR: &str = include_str!("../../audit/run/src/c/kit/PRNG.c");

/// Runs `dice-audit run dice1`, and returns each submission's name with its verdict and codes.
fn audited(folder: &Folder, arguments: &str) -> Vec<String> {
    let found = results(folder.audit(&format!("run dice1 --format json {arguments}")));
    let line = |result: &serde_json::Value| {
        format!(
            "{} {}",
            result["subject"].as_str().unwrap_or_default(),
            outcome(result)
        )
    };
    found.iter().map(line).collect()
}

fn with_own_die(include: &str) -> String {
    faulty(&[
        ("RandomInt(1, 6)", "roll()"),
        ("\"PRNG.h\"", &format!("\"PRNG.h\"\n#include \"{include}\"")),
    ])
}

const HEADER: &str = "int roll(void);\n";
const DIE: &str = "#include \"PRNG.h\"\nint roll(void) { return RandomInt(1, 6); }\n";

#[test]
fn own_headers_and_sources_are_part_of_the_submission() {
    let folder = Folder::new()
        .with("a/dice1.c", with_own_die("die.h"))
        .with("a/die.h", HEADER)
        .with("a/die.c", DIE)
        .with("a/die before.c", DIE.replace('6', "5"))
        .with("b/dice1.c", with_own_die("parts/die.c"))
        .with("b/parts/die.c", DIE)
        .with("c/main.c", with_own_die("Dice1.H"))
        .with("c/dice1.h", HEADER)
        .with("c/dice1.c", DIE)
        .with(
            "d/dice1.c",
            faulty(&[("PRNG.h", "../prng.h"), ("stdio.h", "Stdio.h")]),
        );
    assert_eq!(
        audited(&folder, "a b c d"),
        [
            "a/dice1.c pass own-files own-files",
            "b/dice1.c pass",
            "c/main.c pass include-case own-files",
            "d/dice1.c pass include-case include-case",
        ]
    );
}

#[test]
fn a_limit_of_ours_fails_nobody() {
    let large = |text: &str| format!("{text}{}", "/* a long remark */\n".repeat(8000));
    let many = (0..200).map(|number| format!("#include \"{number}.h\"\n"));
    let folder = (0..200).fold(Folder::new(), |folder, number| {
        folder.with(&format!("d/{number}.h"), "")
    });
    let folder = folder
        .with("a/dice1.c", large(&faulty(&[])))
        .with("b/dice1.c", large(&faulty(&[NOT_RESET])))
        .with("c/dice1.c", with_own_die("die.h"))
        .with("c/die.h", HEADER)
        .with("c/die.c", large(DIE))
        .with("d/dice1.c", many.chain([faulty(&[])]).collect::<String>())
        .with("long.txt", "2000000000 0");
    assert_eq!(
        audited(&folder, "a b c/dice1.c d"),
        [
            "a/dice1.c pass",
            "b/dice1.c fail counter-not-reset",
            "c/dice1.c error cannot-judge",
            "d/dice1.c error cannot-judge",
        ]
    );
    assert_eq!(
        audited(&folder, "a --input long.txt --timeout 0.3"),
        ["a/dice1.c error cannot-judge"]
    );
}

#[test]
fn memory_that_runs_out_is_the_reason_for_a_crash() {
    let seeding = "ut_srand(0, 0);";
    let leak = faulty(&[
        ("<stdio.h>", "<stdio.h>\n#include <stdlib.h>"),
        (seeding, "for (;;) *(volatile char *)malloc(1 << 20) = 1;"),
    ]);
    let array = faulty(&[
        ("<stdio.h>", "<stdio.h>\nvolatile char big[500000000];"),
        (seeding, "big[0] = 1;"),
    ]);
    for source in [leak, array] {
        Folder::new()
            .with("dice1.c", source)
            .audit("run dice1 dice1.c --memory 100")
            .stdout(contains("It uses more memory than the limit."));
    }
}

#[test]
fn the_courses_generator_is_never_a_submission() {
    let folder = Folder::new()
        .with("dice1.c", faulty(&[]))
        .with("other.c", faulty(&[NOT_RESET]))
        .with("empty.c", "")
        .with("PRNG.c", GENERATOR)
        .with("random (1).c", GENERATOR);
    let expected = [
        "./dice1.c pass",
        "./empty.c fail build",
        "./other.c fail counter-not-reset",
    ];
    assert_eq!(audited(&folder, "."), expected);
    folder
        .shell("dice-audit run dice1 ./*.c")
        .stdout(contains("1 pass, 2 fail, 0 could"));
    assert_eq!(audited(&folder, "PRNG.c"), ["PRNG.c error cannot-judge"]);
}

#[test]
fn a_compiler_that_does_not_work_fails_nobody() {
    let folder = Folder::new()
        .with("dice1.c", faulty(&[]))
        .with_script("bin/gcc", "echo 'gcc: cannot execute cc1' >&2; exit 1");
    folder
        .shell("PATH=$PWD/bin:$PATH dice-audit run dice1 dice1.c")
        .code(2)
        .stdout(contains("cannot execute cc1"));
}

/// Reference: the expected verdicts are those that gcc gives in this same test.
#[test]
#[ignore = "needs clang"]
fn clang_in_gccs_place_gives_the_same_verdicts() {
    let sources = [
        faulty(&[]).trim_end().to_owned(),
        faulty(&[
            ("%s.", "time%s."),
            ("count == 1 ? \"time\" : \"times\"", "\"s\" + (count == 1)"),
        ]),
        faulty(&[
            ("main(void)", "main()"),
            ("if (rolls == 0)", "if ((rolls == 0))"),
        ]),
        faulty(&[("count = 0; /* reset */", "count = 0.5; rolls = rolls;")]),
        faulty(&[
            ("if (same)", "if (same && 6)"),
            ("<stdio.h>", "<stdio.h>\n#include <stdbool.h>"),
            ("int same = 1", "bool same = true"),
        ]),
        faulty(&[("return 0;", "")]),
        faulty(&[("/* reset */", "// reset"), ("%.8f", "%f")]),
        faulty(&[("int i;", "int i, unused;")]),
        faulty(&[("i = 0;", "int i = 0;")]),
        faulty(&[("int i;", "int i")]),
    ];
    let add = |folder: Folder, (index, source)| folder.with(&format!("class/{index}.c"), source);
    let folder = sources
        .iter()
        .enumerate()
        .fold(Folder::new(), add)
        .with_script("bin/gcc", r#"exec clang "$@""#);
    let by_clang =
        results(folder.shell("PATH=$PWD/bin:$PATH dice-audit run dice1 class --format json"));
    let by_gcc = results(folder.audit("run dice1 class --format json"));
    let outcomes = |results: &[_]| results.iter().map(outcome).collect::<Vec<_>>();
    assert_eq!(outcomes(&by_clang), outcomes(&by_gcc));
    assert_eq!(outcomes(&by_gcc)[..5], ["pass"; 5]);
    assert!(by_clang[0]["compiler"].to_string().contains("clang"));
}

#[test]
fn the_right_source_is_found_or_nobody_is_failed() {
    let declaring = with_own_die("stddef.h").replace("int main", "int roll(void);\nint main");
    let header = include_str!("../../audit/run/src/c/kit/PRNG.h");
    let folder = Folder::new()
        .with("a/dice1.c", &declaring)
        .with("a/backup.c", DIE.replace('6', "5"))
        .with(
            "a/src/die.c",
            format!("{DIE}#ifdef TEST\nint main(void) {{ return 0; }}\n#endif\n"),
        )
        .with("b/dice1.c", &declaring)
        .with("b/one.c", DIE.replace('6', "5"))
        .with("b/two.c", DIE)
        .with("c/dice1.c", faulty(&[("1, 6", "1, SIDES")]))
        .with("c/PRNG.h", format!("#define SIDES 6\n{header}"))
        .with("c/PRNG.c", GENERATOR)
        .with(
            "d/dice1.c",
            faulty(&[(
                "<stdio.h>",
                "<stdio.h>\n#ifdef _WIN32\n#include \"../c/PRNG.txt\"\n#endif",
            )]),
        )
        .with("c/PRNG.txt", "");
    assert_eq!(
        audited(&folder, "a b c d"),
        [
            "a/dice1.c pass own-files own-files",
            "b/dice1.c error cannot-judge",
            "c/dice1.c pass own-files own-files",
            "d/dice1.c pass",
        ]
    );
}

#[test]
fn a_linkers_message_names_only_the_students_and_the_courses_files() {
    let twice =
        "int RandomInt(int low, int high) { return low + high; }\nint main(void) { return 0; }\n";
    let lacking = "int roll(void);\nint main(void) { return roll(); }\n";
    for (source, said) in [
        (twice, "multiple definition"),
        (lacking, "roll"),
        ("int x;\n", "main"),
    ] {
        let folder = Folder::new()
            .with("dice1.c", source)
            .with("my tmp/.keep", "");
        let audit =
            || folder.shell("TMPDIR=\"$PWD/my tmp\" dice-audit run dice1 dice1.c | grep '^    >'");
        let log = crate::support::stdout(audit());
        assert!(log.contains(said), "{log}");
        assert!(
            !["/", ".o:", "instruments"]
                .iter()
                .any(|ours| log.contains(ours)),
            "{log}"
        );
        audit().stdout(log);
    }
}
