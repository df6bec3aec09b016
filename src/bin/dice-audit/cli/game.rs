//! Parses the `GAME` argument, which several commands take.

use audit_judge::KnownGame;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::games::ASSIGNMENTS;

/// Accepts the name of a built-in game, such as `dice1`.
pub fn game_parser() -> impl TypedValueParser<Value = &'static dyn KnownGame> {
    PossibleValuesParser::new(ASSIGNMENTS.iter().map(|known| known.name())).map(|name| {
        let known = ASSIGNMENTS.iter().find(|known| known.name() == name);
        *known.expect("only these names are let through")
    })
}
