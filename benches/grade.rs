//! Times `dice-audit grade` on whole classes, against the least that any grader must do: build and
//! run each student's program once. It needs Linux, gcc and GNU Octave.

mod measure;

use std::{error::Error, fs, path::Path, time::Instant};

use measure::{AUDIT, measured, quiet};
use rayon::prelude::*;

const BY_HAND_C: &str = "gcc -Werror -Wall -Wextra -ansi -pedantic -O2 -Wno-unused-result -I../../kit \
    -o ../../$$ dice1.c ../../kit/PRNG.c && ../../$$ < ../../kit/input.txt; rm ../../$$";
const BY_HAND_M: &str = "octave --quiet --norc --no-history --no-window-system *.m";

/// A made-up class whose students hand in `program`. Every third student makes the `mistake`.
struct Class {
    game: &'static str,
    students: usize,
    program: &'static str,
    mistake: (&'static str, &'static str),
    by_hand: &'static str,
    /// The id of the requirement to change when the benchmark grades again with a new rubric.
    first_row: &'static str,
}

const IN_C: Class = Class {
    game: "dice1",
    students: 300,
    program: "dice1/plain.c",
    mistake: ("count = 0; /* reset */", ""),
    by_hand: BY_HAND_C,
    first_row: "builds",
};

const CLASSES: [Class; 4] = [
    IN_C,
    Class {
        game: "fifty",
        program: "fifty/complete.m",
        mistake: ("score = 0; % wiped", ""),
        first_row: "step-1",
        by_hand: BY_HAND_M,
        ..IN_C
    },
    Class {
        game: "dice35",
        program: "dice35/plain.m",
        mistake: ("points = 0; % reset", ""),
        first_row: "runs",
        by_hand: BY_HAND_M,
        ..IN_C
    },
    Class {
        students: 3000,
        ..IN_C
    },
];

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "Game     Students   300 run once      grade   New rubric   The auditor's peak memory"
    );
    for class in CLASSES {
        let folder = tempfile::tempdir()?;
        let right = fs::read_to_string(Path::new("tests/programs").join(class.program))?;
        let name = Path::new(class.game)
            .with_extension(class.program.rsplit('.').next().unwrap_or_default());
        let students: Vec<_> = (0..class.students)
            .map(|number| folder.path().join(format!("class/{number}")))
            .collect();
        for (number, student) in students.iter().enumerate() {
            let (from, to) = if number % 3 == 0 {
                class.mistake
            } else {
                ("", "")
            };
            fs::create_dir_all(student)?;
            fs::write(student.join(&name), right.replace(from, to))?;
        }
        quiet(AUDIT, folder.path()).args(["kit", "kit"]).status()?;

        let started = Instant::now();
        students[..IN_C.students]
            .par_iter()
            .try_for_each(|student| {
                quiet("sh", student)
                    .args(["-c", class.by_hand])
                    .status()
                    .map(drop)
            })?;
        let by_hand = started.elapsed();

        let grade = ["grade", class.game, "class", "--out", "out"];
        let (graded, peak) = measured(quiet(AUDIT, folder.path()).args(grade))?;
        let rubric = format!("{} = 2", class.first_row);
        fs::write(folder.path().join("rubric.toml"), rubric)?;
        let update = ["--update", "--rubric", "rubric.toml"];
        let before = fs::read_to_string(folder.path().join("out/marks.csv"))?;
        let (updated, later_peak) = measured(quiet(AUDIT, folder.path()).args(grade).args(update))?;
        let marks = fs::read_to_string(folder.path().join("out/marks.csv"))?;
        assert!(marks != before, "the rubric changes no mark");
        let counts = [",pass,", ",fail,"].map(|verdict| marks.matches(verdict).count());
        assert_eq!(counts, [class.students * 2 / 3, class.students / 3]);
        println!(
            "{:8} {:8} {by_hand:>15.1?} {graded:>9.1?} {updated:>12.2?}   {} MB",
            class.game,
            class.students,
            peak.max(later_peak)
        );
    }
    Ok(())
}
