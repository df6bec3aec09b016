//! What the programs print, apart from the rules that they follow.

pub mod dice1;
pub mod dice35;
pub mod fifty;
pub mod text;
