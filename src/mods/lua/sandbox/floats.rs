//! Writes and reads floats for Lua, in the same way on every system and in every locale.

use fish_printf::{ToArg, printf_c_locale};

/// Writes a float by a `printf` format that Lua has checked, such as `%.14g`.
pub fn format(format: &str, number: f64) -> String {
    // Processors differ in the sign of a NaN.
    let number = if number.is_nan() { number.abs() } else { number };
    let mut text = String::new();
    drop(printf_c_locale(&mut text, format, &mut [number.to_arg()]));
    text
}

/// Reads a decimal float, which may have spaces around it.
pub fn parse(text: &[u8]) -> Option<f64> {
    const SPACES: [char; 6] = [' ', '\t', '\n', '\x0B', '\x0C', '\r'];
    let number = str::from_utf8(text).ok()?.trim_matches(SPACES);
    let is_decimal = number.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    if is_decimal { number.parse().ok() } else { None }
}
