//! The `dice1` program.

fn main() -> std::process::ExitCode {
    faithful_dice::cli::dice1::main()
}
