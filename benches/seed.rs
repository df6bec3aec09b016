//! Times the seed search against a plain loop that seeds a whole Mersenne Twister for each seed.

mod support;

use faithful_dice::{prng::Matlab, rules::Dice};
use support::{Job, engines, print_machine, race};

/// The seeds that `rng('shuffle')` chose on 2019-11-06. `FACES` are from a run published that day.
const DAY: std::ops::RangeInclusive<u32> = 298_935_704..=307_575_703;
const FACES: [u8; 12] = [2, 2, 2, 3, 2, 1, 2, 1, 3, 4, 5, 6];

fn main() {
    print_machine();
    let shows = |&seed: &u32| {
        let mut dice = Matlab::new(seed);
        FACES.iter().all(|&face| dice.roll() == face)
    };
    let mut jobs = vec![Job::new("a twister for each seed", || {
        DAY.filter(shows).collect::<Vec<_>>()
    })];
    jobs.extend(engines().map(|(name, engine)| {
        Job::new(name, move || {
            engine.find_seeds(DAY, &FACES.map(Some), |_| ())
        })
    }));
    assert_eq!(race("one day's 8,640,000 seeds", 5, jobs), [300_901_996]);
}
