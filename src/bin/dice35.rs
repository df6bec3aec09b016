//! The `dice35` program.

fn main() -> std::process::ExitCode {
    faithful_dice::internal::dice35::main()
}
