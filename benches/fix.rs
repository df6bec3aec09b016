//! Times `dice-audit run --fix` against the same run without `--fix`. It needs Linux, gcc and GNU
//! Octave.

mod measure;

use std::{
    error::Error,
    fs::{self, File},
    path::Path,
    time::Duration,
};

use measure::{AUDIT, measured, quiet};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Slip = (&'static str, &'static str);

/// Each entry holds a game, the file name of a correct program, small mistakes to make in it one at
/// a time, and one mistake that `--fix` cannot undo. A mistake is a text and its replacement.
const GAMES: [(&str, &str, [Slip; 7], Slip); 3] = [
    (
        "dice1",
        "plain.c",
        [
            ("count = 0; /* reset */", ""),
            ("i < rolls", "i <= rolls"),
            ("die < 5", "die < 4"),
            ("(double)count", "count"),
            ("%.8f", "%f"),
            ("count == 1", "count <= 1"),
            ("int same = 1;", "int same = 1"),
        ],
        ("RandomInt(1, 6)", "(i * i + count) % 6"),
    ),
    (
        "fifty",
        "plain.m",
        [
            ("points < 50", "points <= 50"),
            ("points = 0; % wiped", ""),
            ("points + 25", "points + 20"),
            ("points = points + 5", "points =+ 5"),
            ("a == 3", "a = 3"),
            ("b = randi(6)", "b = randi(5)"),
            ("    end\nend", "end"),
        ],
        ("if a ~= b", "if mod(turns * turns, 7) > 1"),
    ),
    (
        "dice35",
        "plain.m",
        [
            ("points = 0; % reset", ""),
            ("fives > 0", "fives > 1"),
            ("points - 1", "points + 1"),
            ("total + points", "points"),
            (" + ones;", ";"),
            ("dice = 35", "dice = 30"),
            ("', total)", "', points)"),
        ],
        ("2 * points", "floor(sqrt(abs(points) * 7))"),
    ),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "Game    Fixed   Median run   With --fix   Slowest   To give up   The auditor's peak memory"
    );
    for (game, name, slips, hopeless) in GAMES {
        let right = fs::read_to_string(Path::new("tests/programs").join(game).join(name))?;
        let run = |(from, to): Slip, options: &[&str]| -> Result<(Duration, u64, bool)> {
            assert!(right.contains(from), "{from}");
            fs::write(folder.path().join(name), right.replace(from, to))?;
            let (report, mut audit) = (folder.path().join("report"), quiet(AUDIT, folder.path()));
            audit.args(["run", game, name]).args(options);
            let (time, peak) = measured(audit.stdout(File::create(&report)?))?;
            let report = fs::read_to_string(report)?;
            assert!(report.starts_with("FAIL"), "{report}");
            Ok((time, peak, report.contains("This change makes it pass")))
        };
        let sorted = |options| -> Result<Vec<_>> {
            let mut runs = slips
                .iter()
                .map(|&slip| run(slip, options))
                .collect::<Result<Vec<_>>>()?;
            runs.sort();
            Ok(runs)
        };
        let (plain, fixing) = (sorted(&[])?, sorted(&["--fix"])?);
        let (giving_up, peak, is_fixed) = run(hopeless, &["--fix"])?;
        assert!(!is_fixed);
        let (fixed, all) = (fixing.iter().filter(|run| run.2).count(), slips.len());
        let [plain, median, slowest] = [plain[all / 2].0, fixing[all / 2].0, fixing[all - 1].0];
        println!(
            "{game:7} {fixed} of {all} {plain:>11.1?} {median:>12.1?} {slowest:>9.1?} {giving_up:>12.1?}   {peak} MB"
        );
    }
    Ok(())
}
