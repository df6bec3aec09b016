//! The files that `dice-audit kit` gives a student to start from.

use std::sync::LazyLock;

use audit_run::{asset, sys::Asset};

pub const DICE1: &[Asset] = &[
    asset!("dice1/kit", "dice1.c"),
    asset!("../../../../fixtures/dice1", "input.txt"),
    asset!("../../../../fixtures/dice1", "output.txt"),
];
pub const FIFTY: &[Asset] = &[asset!("fifty/kit", "fifty.m")];
pub const DICE35: &[Asset] = &[asset!("dice35/kit", "dice35.m")];

/// The starter files of all three games.
pub static ALL: LazyLock<Vec<Asset>> = LazyLock::new(|| [DICE1, FIFTY, DICE35].concat());
