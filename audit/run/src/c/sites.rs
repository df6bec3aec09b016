//! Headers for a traced build. Their macros wrap each call that draws or prints, and pass its call
//! site (the file and line) to `instruments.c`.

use itertools::Itertools;

/// The macros that are appended to `PRNG.h`.
pub const AFTER_COURSE_HEADER: &str = "
#ifndef RandomInt
int dice_site_random_int(int, int, const char *, int);
unsigned dice_site_ut_rand(const char *, int);
void dice_site_ut_srand(unsigned, unsigned, const char *, int);
#define RandomInt(low, high) dice_site_random_int(low, high, __FILE__, __LINE__)
#define ut_rand() dice_site_ut_rand(__FILE__, __LINE__)
#define ut_srand(x, y) dice_site_ut_srand(x, y, __FILE__, __LINE__)
#endif
";

/// The macros that are appended to `stdlib.h`.
const AFTER_STDLIB: &str = "\
int dice_site_rand(int, const char *, int);
unsigned dice_site_srand(unsigned, const char *, int);
#define rand() dice_site_rand(rand(), __FILE__, __LINE__)
#define srand(seed) srand(dice_site_srand(seed, __FILE__, __LINE__))
";

const PRINTS: &[&str] = &[
    "fprintf", "fputc", "fputs", "fwrite", "printf", "putc", "putchar", "puts", "vfprintf",
    "vprintf",
];

/// The name and text of replacements for `stdio.h` and `stdlib.h`. Each includes the real header,
/// and then adds its macros.
pub fn headers() -> [(&'static str, String); 2] {
    let print = |name| {
        format!(
            "#undef {name}\n#define {name}(...) \
             ((int)dice_site_printed({name}(__VA_ARGS__), __FILE__, __LINE__))\n"
        )
    };
    let prints = PRINTS.iter().copied().map(print).join("");
    let after_stdio = format!("long dice_site_printed(long, const char *, int);\n{prints}");
    [("stdio.h", &*after_stdio), ("stdlib.h", AFTER_STDLIB)].map(|(name, macros)| {
        let start = "#pragma once\n#pragma GCC system_header";
        (name, format!("{start}\n#include_next <{name}>\n{macros}"))
    })
}
