//! Lists MATLAB's functions that ask the user for input, and those that draw random numbers.

pub const PROMPTS: [&str; 5] = ["input", "inputdlg", "listdlg", "menu", "questdlg"];

/// Random functions whose values are not whole numbers.
pub const FRACTION_DRAWS: [&str; 2] = ["rand", "randn"];
/// Random functions whose values are whole numbers.
pub const WHOLE_DRAWS: [&str; 2] = ["randi", "unidrnd"];
/// Other functions that can give a die. `eval` is here because its text may hold any call.
const OTHER_DIE_MAKERS: [&str; 5] = ["rand", "randperm", "randsample", "datasample", "eval"];

/// Whether a call of `name` can give a die.
pub fn makes_dice(name: &str) -> bool {
    WHOLE_DRAWS.contains(&name) || OTHER_DIE_MAKERS.contains(&name)
}

/// Whether `name` suggests dice. This is looser than [`makes_dice`]: it also accepts a student's
/// own `rollDice`, even if its file is missing.
pub fn sounds_like_dice(name: &str) -> bool {
    let name = name.to_lowercase();
    ["rand", "rnd", "sample", "roll", "throw"]
        .iter()
        .any(|part| name.contains(part))
}
