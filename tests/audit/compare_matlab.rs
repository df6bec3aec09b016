//! Tests `dice-audit compare` on MATLAB scripts, which it runs in GNU Octave.

use crate::{
    compare::{against_draws, one_result, told},
    harness::{Edits, Folder, edited, outcome, results},
};

const WALK: &str = include_str!("../../examples/walk/walk.m");

#[test]
#[ignore = "needs GNU Octave"]
fn a_script_is_told_where_it_first_diverges() {
    let coins = "steps = 2 * randi([0 1], 1, 20) - 1;";
    let cases: &[(Edits, &str)] = &[
        (
            &[(
                coins,
                "for k = 1:20, steps(k) = 2 * floor(2 * rand) - 1; end",
            )],
            "pass",
        ),
        (&[("'shuffle'", "sum(100 * clock)")], "pass"),
        (
            &[(
                coins,
                "for k = 1:20, steps(k) = 2 * randi([0 1 + 50 * (k == 7)]) - 1; end",
            )],
            "fail draws, 3: Draw 7 differs. The original calls randi([0 1]) at walk.m:3, and the port randi([0 51]) at 2.m:3.",
        ),
        (
            &[("3 * randn", "3 * rand")],
            "fail draws, 10: Draw 21 differs.",
        ),
        (&[("'shuffle'", "400")], "fail draws, 2: Draw 1 differs."),
        (
            &[
                (
                    coins,
                    "for k = 1:20, steps(k) = 2 * floor(2 * rand) - 1; end",
                ),
                ("out:", "away:"),
            ],
            "fail output, 6",
        ),
        (&[("cumsum(steps)", "cumsum(steps(0))")], "fail crash, 4"),
        (
            &[("disp(places)", "disp(places); poissfit2(1)")],
            "error cannot-judge, 5",
        ),
        (
            &[("disp(places)", "disp(table(places'))")],
            "error cannot-judge",
        ),
        (&[("disp(places)", "if true")], "fail build"),
    ];
    let (mut folder, mut names) = (Folder::new().with("walk.m", WALK), vec![]);
    for (index, (edits, _)) in cases.iter().enumerate() {
        names.push(format!("{index}.m"));
        folder = folder.with(&names[index], edited(WALK, edits));
    }
    let mut compare = folder.command("compare walk.m --seeds 30 --format json");
    let found = results(compare.args(&names).assert());
    assert_eq!(found.len(), cases.len());
    for (result, (_, expected)) in found.iter().zip(cases) {
        assert!(told(result).starts_with(expected), "{expected}\n{result:#}");
    }
}

#[test]
#[ignore = "needs GNU Octave"]
fn each_seed_of_a_batch_starts_as_a_fresh_matlab_does() {
    let script = "global runs\nruns = [runs 1];\ndisp(pi), format long\nfprintf('%.4f\\n', rand)\n\
        rng shuffle\ns = rng;\nfprintf('%d %d %d %d\\n', input(''), numel(runs), calls(), s.Seed)\n\
        if s.Seed == 2, exit(3), end\n\
        function n = calls()\npersistent made\nmade = [made 1];\nn = numel(made);\nend\n";
    let port = "read n; printf '    3.1416\\n0.8147\\n%s 1 1 %s\\n' $n $1; [ $1 != 2 ] || exit 3";
    let folder = Folder::new()
        .with("fresh.m", script)
        .with("n.in", "7\n")
        .with_script("port", port);
    let result = one_result(&folder, "fresh.m --input n.in --seeds 4 -- ./port {seed}");
    assert_eq!(outcome(&result), "pass", "{result:#}");
    assert!(
        told(&one_result(&folder, "fresh.m -- ./port {seed}")).contains("this original (line 7)")
    );
}

#[test]
#[ignore = "needs GNU Octave"]
fn a_script_and_a_rust_port_are_compared_past_the_first_block() {
    let script = "rng('shuffle')\nfprintf('%d\\n', randi(6, 1, 140000));\nfprintf('%d\\n', randi(600, 1, 60000));\n";
    let folder = Folder::new().with("late.m", script);
    let result = against_draws(
        &folder,
        "late.m",
        "draws matlab --seed {seed} --range 1..6 --count 200000",
    );
    let expected = match cfg!(feature = "trace") {
        true => {
            "Draw 140001 differs. The original calls randi([1 600]) at late.m:3, and the port randi([1 6]) at src/"
        }
        false => "fail output",
    };
    assert!(told(&result).contains(expected), "{result:#}");
}

/// Reference: `rand('state', 0); rand` is 0.9501, as MathWorks published it.
#[test]
#[ignore = "needs GNU Octave"]
fn a_confined_original_has_the_legacy_generators() {
    let folder = Folder::new().with("old.m", "rand('state', 0); fprintf('%.4f', rand)");
    folder.audit("compare old.m -- printf 0.9501").success();
}
