//! dice1 mistakes in drawing the dice of one roll: how many, with how many faces, and when.

use audit_run::model::{Code, Finding};

use super::{
    comparison,
    replay::{Mistake, whole_roll_mistake},
};

const INSIDE_THE_LOOP: &str = "Draw all five dice inside the loop over the rolls.";

pub fn stops_early() -> Mistake {
    let finding = Finding::mistake(
        Code("stops-drawing-early"),
        "It stops a roll at the first die that differs.",
        "Draw all five dice first, and compare them afterwards.",
    );
    Mistake::new(finding, (), |variant| variant.roll.stops_early = true).rewriting("stopping")
}

pub fn wrong_sides() -> [Mistake; 5] {
    [5, 4, 7, 8, 3].map(|sides| {
        let calls = format!("RandomInt(1, {sides}) or RandomInt(0, {})", sides - 1);
        let message = format!("Its dice have {sides} faces, as from {calls}.");
        let hint = "Use RandomInt(1, 6); both bounds are included.";
        let finding = Finding::mistake(Code::DIE_RANGE, message, hint);
        Mistake::new(finding, (), move |variant| variant.roll.sides = sides).rewriting("sides")
    })
}

pub fn wrong_dice_count() -> [Mistake; 8] {
    let mistake = |drawn, skipped, compared| {
        let message = format!("It rolls {drawn} dice and compares {compared}.");
        let hint = "Roll five dice and compare all five.";
        let finding = Finding::mistake(Code::DICE_COUNT, message, hint);
        Mistake::new(finding, (), move |variant| {
            let roll = &mut variant.roll;
            (roll.drawn, roll.skipped, roll.compared) = (drawn, skipped, compared);
        })
        .rewriting("dice")
    };
    [
        // The dice drawn, how many of the first are skipped, and how many are then compared.
        mistake(4, 0, 4),
        mistake(6, 0, 6),
        mistake(5, 0, 4),
        mistake(5, 1, 4),
        mistake(6, 0, 5),
        mistake(6, 1, 5),
        mistake(3, 0, 3),
        mistake(1, 0, 1),
    ]
}

pub fn rolls_once() -> Mistake {
    let message = "It draws its dice outside the loop, and tests the same ones for every roll.";
    let finding = Finding::mistake(Code::ROLLS_ONCE, message, INSIDE_THE_LOOP);
    Mistake::new(finding, (), |variant| variant.rolls_once = true).rewriting("loop")
}

pub fn first_die_once() -> Mistake {
    let message = "It draws its first die outside the loop, and keeps it for every roll.";
    let finding = Finding::mistake(Code::ROLLS_ONCE, message, INSIDE_THE_LOOP);
    whole_roll_mistake(finding, |variant| variant.roll.keeps_first = true)
}

/// As in `RandomInt(1, 6) == RandomInt(1, 6) && …`, which stops at the first test that fails.
pub fn new_dice_for_each_test() -> Mistake {
    let finding = Finding::mistake(
        comparison::CODE,
        "It draws two new dice for each test.",
        "Draw five dice into variables first, and compare those.",
    );
    whole_roll_mistake(finding, |variant| variant.roll.redraws = true)
}
