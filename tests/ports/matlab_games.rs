//! Tests the `fifty` and `dice35` programs, which are the ports of the two MATLAB assignments.

use std::collections::HashSet;

use faithful_dice::{prng::Matlab, rules::dice35, snapshot::exact};

use crate::support::{fixture, run, stderr, stdout};

#[test]
fn fixtures() {
    for (command, name) in [
        ("fifty --seed 7", "fifty/seed-7.txt"),
        ("fifty --seed 1307824848", "fifty/seed-1307824848.txt"),
        ("dice35 --seed 42", "dice35/seed-42.txt"),
        ("dice35 --seed 2024 --trace", "dice35/seed-2024-trace.txt"),
    ] {
        run(command, "").success().stdout(fixture(name)).stderr("");
    }
}

/// Reference: the model answer, run in Octave with this seed, plays 6 rounds but reports 7.
#[test]
fn fifty_counts_a_round_too_many_unless_corrected() {
    for (option, ending) in [("", " in 7 rounds\n"), ("--corrected", " in 6 rounds\n")] {
        let played = stdout(run(&format!("fifty --seed 238 {option}"), "").success());
        assert_eq!(played.matches("Dice1").count(), 6);
        assert!(played.ends_with(ending), "{played}");
    }
}

/// Pinned from our own output.
#[test]
fn fifty_as_written_and_corrected() {
    insta::assert_snapshot!(
        "fifty",
        exact(stdout(run("fifty --seed 238", "").success()))
    );
    insta::assert_snapshot!(
        "fifty_corrected",
        exact(stdout(run("fifty --seed 238 --corrected", "").success()))
    );
}

/// Reference: the assignment's skeleton script, run in Octave, scores 358 in 14 rounds, with 249
/// dice in all.
#[test]
fn dice35_plays_the_skeletons_game() {
    let rounds: Vec<_> = dice35::play(Matlab::new(2)).collect();
    let dice: u64 = rounds.iter().map(|round| round.dice).sum();
    assert_eq!((rounds.len(), dice), (14, 249));
    run("dice35 --seed 2", "").stdout("Total score: 358\n");
}

/// Pinned from our own output.
#[test]
fn dice35_traced() {
    insta::assert_snapshot!(exact(stdout(run("dice35 --seed 2 --trace", "").success())));
}

#[test]
fn runs_in_a_row_differ_and_the_shown_seed_repeats_each() {
    for game in ["fifty", "dice35 --trace"] {
        let mut seeds = HashSet::new();
        for _ in 0..5 {
            let shuffled = run(&format!("{game} --show-seed"), "").success();
            let played = shuffled.get_output().stdout.clone();
            let seed: u32 = stderr(shuffled)
                .strip_prefix("seed: ")
                .unwrap()
                .trim_end()
                .parse()
                .unwrap();
            run(&format!("{game} --seed {seed}"), "").stdout(played);
            assert!(seeds.insert(seed), "{seed} came twice");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_shuffle_follows_local_time() {
    let seed_in = |zone| {
        let shown = stderr(
            crate::support::command("dice35 --show-seed")
                .env("TZ", zone)
                .assert(),
        );
        shown["seed: ".len()..].trim_end().parse::<i64>().unwrap()
    };
    let ticks = (-seed_in("UTC0") + seed_in("EAST-5")).rem_euclid((1 << 31) - 1);
    assert_eq!(ticks / 360_000, 5, "whole hours ahead");
}

#[test]
fn seeds_outside_matlabs_range_are_usage_errors() {
    for line in [
        "fifty --seed 4294967296", "dice35 --seed -1", "fifty --seed 1.5",
    ] {
        run(line, "").code(2).stdout("");
    }
    run("dice35 --seed 4294967295", "").success();
}
