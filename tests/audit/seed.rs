//! Tests `dice-audit seed`, which recovers the seed that MATLAB's `rng('shuffle')` chose.

use faithful_dice::{prng::Matlab, rules::Dice};
use predicates::str::contains;

use crate::support::{fixture, run, saved_forms, stderr};

fn faces(seed: u32, count: usize) -> String {
    let mut dice = Matlab::new(seed);
    (0..count)
        .map(|_| dice.roll().to_string())
        .collect::<Vec<_>>()
        .join(",")
}

/// Reference: MATLAB Cody problem 174, solution 2004465.
#[test]
fn a_published_run_is_found_with_its_time() {
    let search = |faces| {
        run(
            &format!("dice-audit seed --date 2019-11-06 --faces {faces}"),
            "",
        )
        .success()
    };
    search("2,2,2,3,2,1,2,1,3,4,5,6")
        .stdout("seed: 300901996 at 05:27:42.92\n")
        .stderr("");
    search("?,2,2,3,?,1,2,1,3,4,5,6")
        .stdout(contains("seed: 300901996 at"))
        .stderr(contains("not certain"));
}

/// Reference: the time and seed in John Burkardt's `rng_test_output.txt`.
#[test]
fn a_transcript_is_found_however_it_was_saved() {
    for (_, transcript) in saved_forms(&fixture("fifty/seed-1307824848.txt")) {
        run("dice-audit seed --date 2012-09-05 -", transcript)
            .success()
            .stdout("seed: 1307824848 at 16:54:50.27\n");
    }
}

#[test]
fn without_a_date_every_seed_is_searched() {
    run("dice-audit seed fixtures/fifty/seed-7.txt", "")
        .success()
        .stdout("seed: 7\n");
    run(
        &format!("dice-audit seed --faces {}", faces(22_526_229, 30)),
        "",
    )
    .success()
    .stdout("seed: 22526229\n");
    run(&format!("dice-audit seed --faces {}", faces(0, 30)), "")
        .stdout("seed: 0\nseed: 5489\n")
        .stderr(contains("the same numbers"));
}

/// Seed 22526229 fell at 14:20:13.49 on 2014-04-25, so seed 0 fell 62:34:22.29 earlier.
#[test]
fn a_day_on_which_the_seeds_wrap_round() {
    for (seed, time) in [(2_147_483_646, "23:45:51.19"), (1, "23:45:51.21")] {
        run(
            &format!(
                "dice-audit seed --date 2014-04-22 --faces {}",
                faces(seed, 20)
            ),
            "",
        )
        .stdout(format!("seed: {seed} at {time}\n"));
    }
}

#[test]
fn honest_answers_and_refusals() {
    let played = fixture("fifty/seed-7.txt");
    let late_start =
        played[played.find("Current score : 0\nCurrent Round : 3").unwrap()..].to_owned();
    let messages = [
        ("--faces 3,1,6,2", String::new(), 2),
        ("--faces 3,1,6,2 --date 2020-01-01", String::new(), 2),
        ("--faces ?,?", String::new(), 2),
        ("--date 2020-01-01 -", played.clone(), 1),
        ("-", late_start, 2),
        ("-", played.replace("Dice1 : 6", "Dice1 : 7"), 2),
        ("-", "hello".to_owned(), 2),
        ("--faces 1,2,7", String::new(), 2),
        ("--faces 1,,2", String::new(), 2),
    ]
    .map(|(arguments, input, status)| {
        stderr(
            run(&format!("dice-audit seed {arguments}"), input)
                .code(status)
                .stdout(""),
        )
    });
    insta::assert_snapshot!(messages.concat());
}

/// Reference: MATLAB Cody problem 174, solution 2004465.
#[test]
fn faces_may_be_pasted_as_they_were_printed() {
    let search = |faces: &str| {
        let mut seed = crate::support::command("dice-audit seed --date 2019-11-06 --faces");
        seed.arg(faces).assert()
    };
    for faces in [
        "[2, 2, 2, 3, 2, 1, 2, 1, 3, 4, 5, 6]",
        "dice = [2 2 2 3 2 1 2 1 3 4 5 6];",
        "array([2, 2, 2, 3, 2, 1, 2, 1, 3, 4, 5, 6])",
        "[2; 2; 2; 3; 2; 1; 2; 1; 3; 4; 5; 6]",
        "[(2, 2), (2, 3), (2, 1), (2, 1), (3, 4), (5, 6)]",
        ">> randi(6, 1, 12)\r\n\r\nans =\r\n\r\n  Columns 1 through 11\r\n\r\n  2  2  2  3  2  1  2  1  3  4  5\r\n\r\n  Column 12\r\n\r\n  6\r\n",
        "ans = 1×12\n 2 2 2 3 2 1 2 1 3 4 5 6",
    ] {
        assert!(
            crate::support::stdout(search(faces).success()).contains("300901996"),
            "{faces}"
        );
    }
    search("[2 2 2 3 2 1; 2 1 3 4 5 6]").code(2);
}
