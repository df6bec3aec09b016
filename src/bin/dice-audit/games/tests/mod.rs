//! Tests that need the judge and the games together.

mod odds;
mod replays;
