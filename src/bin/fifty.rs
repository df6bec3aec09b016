//! The `fifty` program.

fn main() -> std::process::ExitCode {
    faithful_dice::internal::fifty::main()
}
