//! Tests `dice-audit odds`: the exact distributions, and testing a port's results against them.

use faithful_dice::{
    prng::Matlab,
    rules::{dice35, fifty},
};
use predicates::str::contains;
use serde_json::Value;

use crate::support::{run, saved_forms, stderr, stdout};

fn samples(count: u32, play: impl Fn(Matlab) -> i64) -> String {
    (1..=count)
        .map(|seed| format!("{}\n", play(Matlab::new(seed))))
        .collect()
}

fn rounds(dice: Matlab) -> i64 {
    fifty::play(dice).count() as i64
}

/// Pinned from our own output. The unit tests check the means against outside figures.
#[test]
fn distributions() {
    for (name, game) in [
        ("dice1", "dice1 --rolls 10000"),
        ("fifty", "fifty"),
        ("dice35", "dice35"),
    ] {
        // The last digits of the mass left out are rounding noise, which differs between systems.
        let text = stdout(run(&format!("dice-audit odds {game}"), "").success());
        let lines: Vec<_> = text
            .lines()
            .filter(|line| !line.contains("mass left out"))
            .collect();
        assert!(lines.len() < text.lines().count());
        insta::assert_snapshot!(name, lines.join("\n"));
    }
}

#[test]
fn json_holds_the_whole_distribution() {
    for game in [
        "dice1 --rolls 1", "dice1 --rolls 1000000000000", "fifty", "dice35",
    ] {
        let odds: Value = serde_json::from_str(&stdout(run(
            &format!("dice-audit odds {game} --format json"),
            "",
        )))
        .unwrap();
        for distribution in odds["distributions"].as_array().unwrap() {
            let mass: f64 = distribution["probabilities"]
                .as_array()
                .unwrap()
                .iter()
                .map(|point| point[1].as_f64().unwrap())
                .sum();
            assert!(
                (mass - 1.0).abs() < 1e-9 && distribution["mass_left_out"].as_f64().unwrap() < 1e-9,
                "{game}"
            );
        }
    }
}

#[test]
fn observed_beside_expected() {
    insta::assert_snapshot!(stdout(
        run("dice-audit odds fifty --samples -", samples(1000, rounds)).success()
    ));
}

#[test]
fn the_exit_status_tells_the_conclusion() {
    let fit =
        |game: &str, samples: String| run(&format!("dice-audit odds {game} --samples -"), samples);
    fit(
        "dice35",
        samples(500, dice35::total_score).replace('\n', "\nTotal score: "),
    )
    .code(0);
    fit(
        "dice35",
        samples(500, |dice| dice35::total_score(dice) + 30),
    )
    .code(1);
    fit("fifty", samples(500, rounds) + "1\n")
        .code(1)
        .stdout(contains("1 is impossible"));
    fit("fifty", samples(99, rounds))
        .code(2)
        .stdout(contains("Too few"));
    fit("fifty", String::new()).code(2);
    fit("dice1 --rolls 10", "0\n".repeat(500)).code(2);

    let answers = stdout(run("dice1", "5000\n".repeat(500)));
    let counts: String = answers
        .lines()
        .filter_map(|line| line.split("kind ").nth(1)?.split_inclusive(' ').next())
        .collect();
    fit("dice1 --rolls 5000", counts.replace(' ', "\n")).code(0);
    fit("dice1 --rolls 6000", counts).code(1);
}

#[test]
fn samples_may_be_saved_in_any_way() {
    let clean = samples(200, rounds);
    let expected = stdout(
        run(
            "dice-audit odds fifty --samples - --format json",
            clean.clone(),
        )
        .success(),
    );
    let mut forms = [
        saved_forms(&clean),
        saved_forms(&format!("200 games\n{clean}")),
        saved_forms(&format!("Rounds in 200 games\n{clean}")),
    ]
    .concat();
    forms.push((
        "save -ascii",
        clean
            .lines()
            .map(|line| format!("   {:.7e}\n", line.parse::<f64>().unwrap()))
            .collect::<String>()
            .into(),
    ));
    forms.push((
        "CSV",
        format!(
            "\"rounds\",\n\"{}\",",
            clean.trim_end().replace('\n', "\",\n\"")
        )
        .into(),
    ));
    for (name, bytes) in forms {
        run("dice-audit odds fifty --samples - --format json", bytes)
            .append_context("form", name)
            .stdout(expected.clone());
    }
}

#[test]
fn unclear_samples_and_options_are_refused() {
    let files = [
        "12\nabc\n", "title\nsubtitle\n12\n", "1,234\n12\n", "1.234\n", "-12.5\n", "NaN\n",
        "1 12\n2 40\n",
    ];
    let mut messages = files
        .map(|file| stderr(run("dice-audit odds fifty --samples -", file).code(2)))
        .to_vec();
    messages.extend(
        ["dice1", "fifty --rolls 5"]
            .map(|game| stderr(run(&format!("dice-audit odds {game}"), "").code(2))),
    );
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_table_is_read_only_by_a_column() {
    let clean = samples(200, rounds);
    let odds = |options: &str, text: &str| {
        run(
            &format!("dice-audit odds fifty --samples - {options}"),
            text,
        )
    };
    let expected = stdout(odds("", &clean).success());
    for separator in ["\t", ",", ";", "   "] {
        let rows = clean
            .lines()
            .map(|rounds| format!("7|\"a, b\"|{rounds}|0.5\n"));
        let table = format!("seed|note|Rounds|share\n{}", rows.collect::<String>());
        let table = table.replace('|', separator);
        odds("", &table)
            .code(2)
            .stderr(contains("1 `seed`, 2 `note`, 3 `Rounds`"));
        odds("--column rounds", &table).stdout(expected.clone());
        odds("--column 3", &format!("{table}{}\n", separator.repeat(3))).stdout(expected.clone());
        odds("--column 5", &table)
            .code(2)
            .stderr(contains("none of its columns"));
    }
    odds("", "1 2 3 4 5\n6 7 8 9 10\n11 12\n")
        .code(2)
        .stderr(contains("--column"));
    odds("", "12\n13\n14\n15 16\n")
        .code(2)
        .stderr(contains("line 4 has 2 values"));
    let four = "dice-audit odds fifty --samples tests/cases/saved/four_columns.tsv";
    run(four, "").code(2).stderr(contains("4 `score`"));
}
