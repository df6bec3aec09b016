//! Reading and showing text that other people wrote, for the ports and the auditor alike.

mod decode;
mod display;

pub use decode::{CTRL_Z, Characters, Decoder, is_zero_width};
pub use display::{printable, turns_text, visible};
