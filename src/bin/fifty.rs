//! The `fifty` program.

fn main() -> std::process::ExitCode {
    faithful_dice::cli::fifty::main()
}
