//! Tests that `faithful_dice::transcript` gives the same text as the originals and as our programs.

use faithful_dice::{
    prng::{Course, Matlab},
    transcript,
};

use crate::support::{PROMPT, fixture, run};

/// Reference: the files in `fixtures/`, whose README says where each came from.
#[test]
fn they_are_the_originals_outputs() {
    let sample = [100, 1000, 1000, 1000, 10_000, 200_000, 1_234_567];
    for (ours, name) in [
        (
            transcript::dice1(Course::new(), &sample),
            "dice1/output.txt",
        ),
        (transcript::fifty(Matlab::new(7)), "fifty/seed-7.txt"),
        (transcript::dice35(Matlab::new(42)), "dice35/seed-42.txt"),
    ] {
        assert_eq!(ours, fixture(name));
    }
}

#[test]
fn dice1_ends_at_the_first_zero_as_the_program_does() {
    assert_eq!(transcript::dice1(Course::new(), &[]), PROMPT);
    let ours = transcript::dice1(Course::seeded(1, 2), &[5000, 0, 700]);
    run("dice1 --seed 1,2", "5000 0 700").stdout(ours);
}
