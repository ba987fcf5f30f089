//! Writes and reads floats for Lua, in the same way on every system and in every locale.
//!
//! Rust's own formatting makes the digits, which are exact. `fish-printf` would be shorter, but it can
//! round the last digit of `%.17g` differently from C.

/// The digits after the point that a float has in hexadecimal.
const HEX_DIGITS: usize = 13;

/// One conversion of C's `printf`, such as `%-8.3f`.
struct Conversion<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

/// Writes a float as C's `printf` does. Lua has checked that `format` is one conversion of a float.
pub fn format(format: &str, number: f64) -> String {
    let conversion = Conversion::parse(format);
    let has_flag = |flag| conversion.flags.contains(flag);
    // Processors differ in the sign of a NaN.
    let mut prefix = String::from(match number.is_sign_negative() && !number.is_nan() {
        true => "-",
        false if has_flag('+') => "+",
        false if has_flag(' ') => " ",
        false => "",
    });
    if number.is_finite() && conversion.letter.eq_ignore_ascii_case(&'a') {
        prefix += "0x";
    }
    let digits = conversion.digits(number.abs());
    let padding = conversion.width.saturating_sub(prefix.len() + digits.len());
    let text = if has_flag('-') {
        prefix + &digits + &" ".repeat(padding)
    } else if has_flag('0') && number.is_finite() {
        prefix + &"0".repeat(padding) + &digits
    } else {
        " ".repeat(padding) + &prefix + &digits
    };
    if conversion.letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text }
}

impl<'a> Conversion<'a> {
    fn parse(format: &'a str) -> Self {
        let inside = format.trim_start_matches('%').trim_end_matches(char::is_alphabetic);
        let numbers = inside.trim_start_matches(['-', '+', ' ', '#', '0']);
        let (width, precision) = match numbers.split_once('.') {
            Some((width, precision)) => (width, Some(precision.parse().unwrap_or(0))),
            None => (numbers, None),
        };
        Self {
            flags: &inside[..inside.len() - numbers.len()],
            width: width.parse().unwrap_or(0),
            precision,
            letter: format.chars().next_back().unwrap_or('g'),
        }
    }

    /// A number that is not negative, in lower case and without padding.
    fn digits(&self, number: f64) -> String {
        if !number.is_finite() {
            return if number.is_nan() { "nan" } else { "inf" }.to_owned();
        }
        let keeps_point = self.flags.contains('#');
        let precision = self.precision.unwrap_or(6);
        let (mut mantissa, exponent) = match self.letter.to_ascii_lowercase() {
            'a' => hexadecimal(number, self.precision),
            'e' => scientific(number, precision),
            'f' => fixed(number, precision),
            _ => general(number, precision.max(1), keeps_point),
        };
        if keeps_point && !mantissa.contains('.') {
            mantissa.push('.');
        }
        mantissa + &exponent
    }
}

/// A number as its mantissa, and its exponent if it has one.
type Parts = (String, String);

fn fixed(number: f64, decimals: usize) -> Parts {
    (format!("{number:.decimals$}"), String::new())
}

fn scientific(number: f64, decimals: usize) -> Parts {
    let text = format!("{number:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or(0);
    (mantissa.to_owned(), format!("e{exponent:+03}"))
}

/// `%g`: fixed for a number of moderate size, and otherwise scientific.
fn general(number: f64, significant_digits: usize, keeps_zeros: bool) -> Parts {
    let mut parts = scientific(number, significant_digits - 1);
    let exponent: i32 = parts.1[1..].parse().unwrap_or(0);
    if (-4..significant_digits as i32).contains(&exponent) {
        parts = fixed(number, (significant_digits as i32 - 1 - exponent) as usize);
    }
    if !keeps_zeros {
        drop_trailing_zeros(&mut parts.0);
    }
    parts
}

/// With no `precision`, it has as many digits as the number needs.
fn hexadecimal(number: f64, precision: Option<usize>) -> Parts {
    let fraction = number.to_bits() & ((1 << (4 * HEX_DIGITS)) - 1);
    let (mut bits, exponent) = match number.to_bits() >> (4 * HEX_DIGITS) {
        0 if fraction == 0 => (0, 0),
        0 => (fraction, -1022),
        biased => (fraction | 1 << (4 * HEX_DIGITS), biased as i32 - 1023),
    };
    let kept = precision.unwrap_or(HEX_DIGITS).min(HEX_DIGITS);
    // The number is below 2^53, so this division is exact.
    bits = (bits as f64 / (1_u64 << (4 * (HEX_DIGITS - kept))) as f64).round_ties_even() as u64;
    let mut mantissa = format!("{bits:0width$x}", width = kept + 1);
    if kept > 0 {
        mantissa.insert(1, '.');
    }
    match precision {
        Some(precision) => mantissa += &"0".repeat(precision - kept),
        None => drop_trailing_zeros(&mut mantissa),
    }
    (mantissa, format!("p{exponent:+}"))
}

fn drop_trailing_zeros(mantissa: &mut String) {
    if mantissa.contains('.') {
        mantissa.truncate(mantissa.trim_end_matches('0').trim_end_matches('.').len());
    }
}

/// Reads a decimal float, which may have spaces around it.
pub fn parse(text: &[u8]) -> Option<f64> {
    const SPACES: [char; 6] = [' ', '\t', '\n', '\x0B', '\x0C', '\r'];
    let number = str::from_utf8(text).ok()?.trim_matches(SPACES);
    let is_decimal = number.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    if is_decimal { number.parse().ok() } else { None }
}
