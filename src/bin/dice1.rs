//! The `dice1` program.

fn main() -> std::process::ExitCode {
    faithful_dice::internal::dice1::main()
}
