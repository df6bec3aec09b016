//! MATLAB's functions that ask the player, and those that draw random numbers.

pub const PROMPTS: [&str; 5] = ["input", "inputdlg", "listdlg", "menu", "questdlg"];

pub const FRACTION_DRAWS: [&str; 2] = ["rand", "randn"];
pub const WHOLE_DRAWS: [&str; 2] = ["randi", "unidrnd"];
/// `eval` is here because its text may hold any call.
const OTHER_DIE_MAKERS: [&str; 5] = ["rand", "randperm", "randsample", "datasample", "eval"];

/// Whether a call of `name` can give a die.
pub fn makes_dice(name: &str) -> bool {
    WHOLE_DRAWS.contains(&name) || OTHER_DIE_MAKERS.contains(&name)
}

/// A looser test, which also takes a student's `rollDice` whose file is not there.
pub fn sounds_like_dice(name: &str) -> bool {
    let name = name.to_lowercase();
    ["rand", "rnd", "sample", "roll", "throw"]
        .iter()
        .any(|part| name.contains(part))
}
