//! One value under one conversion.

#[derive(Clone, Copy, Default)]
pub(super) struct Conversion<'a> {
    pub flags: &'a str,
    /// Negative for text on the left, as in C.
    pub width: isize,
    pub precision: Option<usize>,
    pub letter: char,
}

pub(super) fn is_character(x: f64) -> bool {
    f64::from(x as u16) == x
}

/// `%.{precision}{letter}` of any double, where the letter is `e`, `f` or `g`.
pub(super) fn format_number(x: f64, precision: usize, letter: char) -> String {
    let precision = Some(precision);
    Conversion {
        precision,
        letter,
        ..Conversion::default()
    }
    .number(x)
}

impl Conversion<'_> {
    /// `values` is one number, none, or the characters for a `%s`.
    pub fn write(&self, values: &[f64], out: &mut Vec<u16>) {
        let is_text = matches!(self.letter, 'c' | 's');
        if let [x] = *values
            && !(is_text && is_character(x))
        {
            return out.extend(self.number(x).encode_utf16());
        }
        let shown = &values[..values.len().min(self.precision.unwrap_or(usize::MAX))];
        let (before, after) = self.padding(shown.len());
        let fill = if self.has('0') { b'0' } else { b' ' };
        out.resize(out.len() + before, fill.into());
        out.extend(shown.iter().map(|&unit| unit as u16));
        out.resize(out.len() + after, b' '.into());
    }

    pub fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn padding(&self, len: usize) -> (usize, usize) {
        let lack = self.width.unsigned_abs().saturating_sub(len);
        if self.width < 0 || self.has('-') {
            (0, lack)
        } else {
            (lack, 0)
        }
    }

    fn number(&self, x: f64) -> String {
        match self.letter {
            'f' | 'e' | 'E' | 'g' | 'G' => self.float(x, self.letter),
            // A value that does not suit its conversion is printed with %e.
            _ => self.integer(x).unwrap_or_else(|| self.float(x, 'e')),
        }
    }

    fn integer(&self, x: f64) -> Option<String> {
        use fish_printf::{ToArg, printf_c_locale};
        let whole = (x.fract() == 0.0).then_some(x as i128)?;
        let (letter, value) = match self.letter {
            'd' | 'i' if whole <= i64::MAX.into() => ('d', i64::try_from(whole).ok()?.to_arg()),
            'd' | 'i' => ('u', u64::try_from(whole).ok()?.to_arg()),
            'c' | 's' => return None,
            letter => (letter, u64::try_from(whole).ok()?.to_arg()),
        };
        let precision = self.precision.map_or(-1, |precision| precision as isize);
        let format = format!("%{}*.*{letter}", self.flags);
        let mut values = [self.width.to_arg(), precision.to_arg(), value];
        let mut text = String::new();
        printf_c_locale(&mut text, format.as_str(), &mut values).ok()?;
        Some(text)
    }

    // Not by fish-printf, whose 0.2.1 drops digits before it rounds: its `%.2g` of 1.05 is 1, not 1.1.
    fn float(&self, x: f64, letter: char) -> String {
        let sign = match x {
            _ if x.is_sign_negative() && !x.is_nan() => "-",
            _ if self.has('+') => "+",
            _ if self.has(' ') => " ",
            _ => "",
        };
        let body = match x {
            _ if x.is_nan() => "NaN".into(),
            _ if x.is_infinite() => "Inf".into(),
            _ => self.digits(x.abs(), letter),
        };
        let (before, after) = self.padding(sign.len() + body.len());
        let zeros = if self.has('0') && x.is_finite() {
            before
        } else {
            0
        };
        [
            &" ".repeat(before - zeros),
            sign,
            &"0".repeat(zeros),
            &body,
            &" ".repeat(after),
        ]
        .concat()
    }

    fn digits(&self, x: f64, letter: char) -> String {
        let precision = self.precision.unwrap_or(6);
        let is_general = matches!(letter, 'g' | 'G');
        let decimals = precision.saturating_sub(is_general.into());
        let mut digits = if letter == 'f' {
            format!("{x:.decimals$}")
        } else {
            format!("{x:.decimals$e}")
        };
        let mut suffix = String::new();
        if let Some((mantissa, Ok(power))) =
            digits.split_once('e').map(|(m, e)| (m, e.parse::<isize>()))
        {
            if is_general && (-4..=decimals as isize).contains(&power) {
                digits = format!("{x:.*}", decimals.saturating_add_signed(-power));
            } else {
                suffix = format!(
                    "{}{power:+03}",
                    if letter.is_uppercase() { 'E' } else { 'e' }
                );
                digits.truncate(mantissa.len());
            }
        }
        match (digits.contains('.'), self.has('#')) {
            (false, true) => digits.push('.'),
            (true, false) if is_general => {
                digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len())
            }
            _ => {}
        }
        digits + &suffix
    }
}
