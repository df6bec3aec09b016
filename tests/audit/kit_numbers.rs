//! Tests that MATLAB's random functions give the same numbers as `prng`, both in `dice-audit play`
//! and in plain Octave with the *kit*: the files that `dice-audit kit` writes.

use std::process::Command;

use faithful_dice::prng::{Matlab, matlab::legacy};
use itertools::Itertools;

use crate::harness::Folder;

/// Returns the stdout and stderr of `code`, first in plain Octave with the kit and then in `play`.
fn both_ways(code: &str) -> [(String, String); 2] {
    let script = format!("show = @(x) fprintf('%.17g\\n', x);\n{code}");
    let folder = Folder::new().with("draw.m", script);
    let played = folder.audit("play draw.m").get_output().clone();
    folder.audit("kit .").success();
    let mut octave = Command::new("octave-cli");
    octave.args(["--quiet", "--norc", "--no-history", "--eval", "draw"]);
    let beside_the_kit = octave.current_dir(folder.path()).output().expect("Octave");
    [beside_the_kit, played].map(|output| {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        (stdout, stderr)
    })
}

fn numbers(printed: &str) -> Vec<f64> {
    let lines = printed.lines();
    lines.map(|line| line.parse().expect("a number")).collect()
}

fn assert_prints(code: &str, expected: &[f64]) {
    for (stdout, stderr) in both_ways(code) {
        assert!(
            numbers(&stdout) == expected && !stderr.contains("not reproduced"),
            "{code}\n{stderr}"
        );
    }
}

#[test]
#[ignore = "needs GNU Octave"]
fn randn_shares_the_stream_through_wedges_and_tails() {
    let mut rng = Matlab::new(0);
    let mut expected = vec![];
    for _ in 0..700 {
        expected.extend([
            rng.randn(),
            rng.rand(),
            rng.randn(),
            rng.randn(),
            rng.randn(),
        ]);
    }
    expected.push(rng.rand());
    expected.extend((0..120_000).map(|_| rng.randn()));
    expected.push(rng.rand());
    assert_prints(
        "for i = 1:700, show([randn, rand, randn(1, 3)]); end; show(rand); show(randn(300, 400)); show(rand);",
        &expected,
    );
}

#[test]
#[ignore = "needs GNU Octave"]
fn randperm_k_by_each_method() {
    let mut rng = Matlab::new(3);
    let sizes = [
        (9, 9),
        (8, 2),
        (50, 30),
        (9, 2),
        (400, 99),
        (1_000_000_000, 3),
        (5, 0),
    ];
    let code = sizes
        .iter()
        .map(|(n, k)| format!("arrayfun(show, randperm({n}, {k}));"))
        .join(" ");
    let chosen = sizes
        .iter()
        .flat_map(|&(n, k)| rng.randperm_k(n, k).unwrap());
    assert_prints(
        &format!("rng(3); {code}"),
        &chosen.map(|value| value as f64).collect_vec(),
    );
}

#[test]
#[ignore = "needs GNU Octave"]
fn a_state_crosses_between_the_languages() {
    let mut rng = Matlab::new(5);
    let mut expected = rng.state().map(f64::from).to_vec();
    rng.randn_matrix(400, 1).unwrap();
    expected.extend(rng.state().map(f64::from));
    assert_prints(
        "rng(5); s = rng; show(s.State); randn(400, 1); s = rng; show(s.State);",
        &expected,
    );

    let mut state = rng.state();
    state[624] = 623;
    let mut rng = Matlab::from_state(5, &state).unwrap();
    let settings = |state: String| {
        format!("rng(struct('Type', 'twister', 'Seed', 5, 'State', {state})); show([randn, rand]);")
    };
    let expected = [rng.randn(), rng.rand()];
    assert_prints(&settings(format!("uint32({state:?})'")), &expected);
    // A state of doubles is in Octave's own layout, which ends in the number of unused words plus
    // 1.
    state[624] = 2;
    assert_prints(&settings(format!("{state:?}'")), &expected);
}

#[test]
#[ignore = "needs GNU Octave"]
fn the_legacy_generators_play_and_the_kit_says_that_it_lacks_them() {
    let (mut uniform, mut normal) = (legacy::V5Uniform::new(7), legacy::V4::new(8));
    // This draws more values than `play` fetches in one batch.
    let rounds = (0..3).flat_map(|_| {
        let mut round = (0..900).map(|_| uniform.rand()).collect_vec();
        round.push(normal.randn());
        round
    });
    let [(_, warned), (played, stderr)] = both_ways(
        "rand('state', 7); randn('seed', 8); for i = 1:3, show(rand(900, 1)); show(randn); end",
    );
    assert_eq!((numbers(&played), &*stderr), (rounds.collect(), ""));
    assert!(warned.contains("not reproduced"));
}

#[test]
#[ignore = "needs GNU Octave"]
fn a_call_that_is_not_reproduced_says_so() {
    assert_prints(
        "rand('twister', 0); show(rand);",
        &[legacy::twister(0).rand()],
    );
    for code in [
        "rand('twister', 1); randn;", "rng(1, 'threefry');", "rand(1, 'single');",
        "sprand(2, 2, 1);",
    ] {
        for (_, stderr) in both_ways(code) {
            assert!(stderr.contains("not reproduced"), "{code}: {stderr}");
        }
    }
}
