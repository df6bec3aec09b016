//! Tests how the ports behave at a real pseudo-terminal.

use std::error::Error;

use crate::support::{PROMPT, terminal};

type Result = std::result::Result<(), Box<dyn Error>>;

#[test]
fn dice1_prompts_and_asks_again_after_bad_input() -> Result {
    let mut session = terminal("dice1; echo status $?");
    assert_eq!(session.exp_string(PROMPT)?, "");
    session.send_line("one hundred")?;
    assert_eq!(
        session
            .exp_string(PROMPT)?
            .matches("is not a number")
            .count(),
        1
    );
    session.send_line("12345")?;
    assert!(
        session
            .exp_string(PROMPT)?
            .starts_with("After 12345 rolls, you had 5 of a kind 11 times.")
    );
    session.send_control('d')?;
    assert_eq!(session.exp_eof()?.trim(), "status 0");
    Ok(())
}

#[test]
fn a_long_question_shows_the_time_left_and_ctrl_c_ends_it() -> Result {
    let mut session = terminal("exec dice1 --threads 1");
    session.exp_string(PROMPT)?;
    session.send_line("1000000000000")?;
    let drawn = session.exp_string(" left")?;
    assert!(
        !drawn.contains(['\r', '\n']),
        "the bar left the prompt's line: {drawn:?}"
    );
    session.send_control('c')?;
    assert!(!session.exp_eof()?.contains("After"));
    Ok(())
}

#[test]
fn fifty_clears_the_screen_of_a_terminal_and_then_shows_the_seed() -> Result {
    let screen = terminal("fifty --seed 149 --show-seed").exp_eof()?;
    assert!(
        screen.starts_with("\x1b[H\x1b[2Jseed: 149\r\nWelcome"),
        "{screen:?}"
    );
    assert!(terminal("fifty | cat").exp_eof()?.starts_with("Welcome"));
    Ok(())
}
