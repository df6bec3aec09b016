//! MATLAB's `num2str`, alone or with a precision or a format.

use super::{
    FormatError, Value,
    conversion::format_number,
    format::{Field, Format, Size},
    sprintf::fill,
};

/// `num2str(x)`: whole numbers in full, and others to about four decimals.
///
/// The rows of a matrix are joined by `\n`, with none at the end. Text is returned as it is.
///
/// ```
/// use faithful_dice::matlab::num2str;
///
/// assert_eq!(num2str(std::f64::consts::PI), "3.1416");
/// assert_eq!(num2str([1, 10, 100]), "1   10  100");
/// assert_eq!(num2str([0.5, 0.25]), "0.5        0.25");
/// ```
pub fn num2str(x: impl Into<Value>) -> String {
    let x = x.into();
    // NaN and Inf count as numbers of three digits.
    let largest = x.largest(100.0);
    let digits = largest.max(1.0).log10() as usize + 1;
    if x.is_whole() && largest < (1_u64 << 53) as f64 {
        columns(&x, digits + 2, 0, 'f')
    } else {
        num2str_precision(x, digits.min(12) as u8 + 4)
    }
}

/// `num2str(x, precision)`: at most that many significant digits.
///
/// ```
/// use faithful_dice::matlab::num2str_precision;
///
/// assert_eq!(num2str_precision([0.5377, -2.2588], 3), "0.538     -2.26");
/// ```
pub fn num2str_precision(x: impl Into<Value>, precision: u8) -> String {
    columns(&x.into(), usize::from(precision) + 7, precision.into(), 'g')
}

/// `num2str(x, format)`. Unlike `sprintf`, it pads each number's text to the widest, and trims the ends.
///
/// ```
/// use faithful_dice::matlab::num2str_format;
///
/// assert_eq!(num2str_format(123.456, "%10.2f")?, "123.46");
/// assert_eq!(num2str_format([8, 9, 10], "%d,")?, "8, 9,10,");
/// # Ok::<(), faithful_dice::matlab::FormatError>(())
/// ```
///
/// # Errors
///
/// Those of [`sprintf`](super::sprintf()), and [`FormatError::UnsupportedLayout`] unless the format
/// is valid and has one conversion, or one for each number of a row. `*` and `%n$` are refused too,
/// as are `%s` over an array and the flag `-` over several rows.
pub fn num2str_format(x: impl Into<Value>, format: &str) -> Result<String, FormatError> {
    let x = x.into();
    if let Some(text) = x.text().or_else(|| x.numbers.is_empty().then(String::new)) {
        return Ok(text);
    }
    let format = Format::parse(format)?;
    let count = format.fields.len();
    let is_unknown = |field: &Field| {
        [field.width, field.precision]
            .iter()
            .any(|size| matches!(size, Some(Size::Star(_))))
            || (field.conversion.letter == 's' && x.numbers.len() > 1)
            || (field.conversion.has('-') && x.rows > 1)
    };
    let lines_up = count == 1 || (count == x.numbers.len() && x.rows == 1);
    if !lines_up || format.is_cut || format.is_numbered() || format.fields.iter().any(is_unknown) {
        return Err(FormatError::UnsupportedLayout);
    }
    let cell = |numbers: &[f64]| {
        let values = Vec::from_iter(numbers.iter().map(|x| Value::from(x + 0.0)));
        fill(&format, &values)
    };
    let cells: Vec<_> = x
        .numbers
        .chunks(count)
        .map(cell)
        .collect::<Result<_, _>>()?;
    let len = |cell: &String| cell.encode_utf16().count();
    let width = cells.iter().map(len).max().unwrap_or(0);
    let padded = cells
        .iter()
        .map(|cell| " ".repeat(width - len(cell)) + cell);
    Ok(trimmed(&Vec::from_iter(padded), x.rows))
}

fn columns(x: &Value, width: usize, precision: usize, letter: char) -> String {
    x.text().unwrap_or_else(|| {
        // Adding zero turns -0 into 0.
        let cell = |x: &f64| format!("{:>width$}", format_number(x + 0.0, precision, letter));
        let mut cells = Vec::from_iter(x.numbers.iter().map(cell));
        // A column in which a minus sign would touch the number before it gets one more space.
        for column in cells.chunks_mut(x.rows.max(1)) {
            if column.iter().any(|cell| cell.starts_with('-')) {
                column.iter_mut().for_each(|cell| cell.insert(0, ' '));
            }
        }
        trimmed(&cells, x.rows)
    })
}

/// The cells as lines, less the blanks that every line has at either end.
fn trimmed(cells: &[String], rows: usize) -> String {
    let line = |row| {
        cells[row..]
            .iter()
            .step_by(rows)
            .map(String::as_str)
            .collect()
    };
    let lines: Vec<String> = (0..rows.min(cells.len())).map(line).collect();
    let is_blank = |byte: &u8| b" \t\n\x0b\x0c\r".contains(byte);
    let start = lines
        .iter()
        .map(|line| line.bytes().take_while(is_blank).count())
        .min();
    let end = lines
        .iter()
        .map(|line| line.bytes().rev().take_while(is_blank).count())
        .min();
    let (start, end) = (start.unwrap_or(0), end.unwrap_or(0));
    let kept = lines
        .iter()
        .map(|line| line.get(start..line.len() - end).unwrap_or(""));
    Vec::from_iter(kept).join("\n")
}
