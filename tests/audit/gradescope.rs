//! Runs the Gradescope scripts from `docs/uploads.md`, with stand-ins for the package installers.
//!
//! Reference: the autograder specification at gradescope-autograders.readthedocs.io.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::{
    classes::wrong,
    harness::{Folder, program},
};

/// Runs pair number `recipe` of the setup and run scripts on one submitted file, and returns the
/// results. It checks that the setup script asks to install `installed`.
fn results(recipe: usize, installed: &str, name: &str, contents: &[u8]) -> Value {
    let blocks = include_str!("../../docs/uploads.md")
        .split("```bash\n")
        .skip(1);
    let mut recipes = blocks.filter_map(|rest| rest.split("```").next()).tuples();
    let (setup, run) = recipes.nth(recipe).expect("a recipe");
    let note = r#"echo "$@" >> "$HERE/installed""#;
    let link =
        r#"ln -s "$(octave --norc --no-history --eval 'disp(OCTAVE_HOME)' | tr -d '\0')" "$4""#;
    let folder = Folder::new()
        .with_script("bin/apt-get", note)
        .with_script("source/micromamba", &format!("{note}; {link}"));
    let root = folder.path().display().to_string();
    let folder = folder
        .with("setup.sh", setup.replace("/autograder", &root))
        .with("run_autograder", run.replace("/autograder", &root))
        .with(&format!("submission/{name}"), contents);
    let script = format!(
        "mkdir results && install -m 644 $(command -v dice-audit) source &&
        PATH=$PWD/bin:$PATH bash setup.sh && grep -q {installed} installed && bash run_autograder"
    );
    folder.shell(&script).success();
    let results = fs::read(folder.path().join("results/results.json")).expect("results");
    serde_json::from_slice(&results).expect("JSON")
}

#[test]
fn the_recipe_for_c_works() {
    for (name, contents, score) in [("hw/dice1.c", wrong(), 7.0), ("report.pdf", vec![], 0.0)] {
        let results = results(0, "gcc", name, &contents);
        let tests = results["tests"].as_array().unwrap();
        assert_eq!(
            (&results["score"], tests.len(), &results["output_format"]),
            (&score.into(), 8, &"text".into())
        );
        let scores = tests.iter().map(|test| test["score"].as_f64().unwrap());
        assert_eq!(scores.sum::<f64>(), score);
        assert_eq!(
            (&tests[4]["status"], &tests[4]["max_score"]),
            (&"failed".into(), &1.0.into())
        );
    }
}

#[test]
#[ignore = "needs GNU Octave"]
fn the_recipe_for_octave_works() {
    let results = results(
        1,
        "octave",
        "fifty.m",
        program("fifty/complete.m").as_bytes(),
    );
    assert_eq!(results["score"], 19.0, "{results:#}");
}
