//! The `dice35` program.

fn main() -> std::process::ExitCode {
    faithful_dice::cli::dice35::main()
}
