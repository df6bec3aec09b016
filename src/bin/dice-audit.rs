//! The `dice-audit` program.

fn main() -> std::process::ExitCode {
    faithful_dice::cli::audit::main()
}
