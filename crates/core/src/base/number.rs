//! Go prints even integers with an exponent. This writes them out again, digit for digit.

/// Beyond this the written-out form is no help to a reader, and its size is the input's to choose.
const MAX_EXPONENT: i64 = 400;

/// `1.048576e+06` as `1048576`. `None` if the text is no number.
pub(crate) fn plain(text: &str) -> Option<String> {
    if matches!(text, "+Inf" | "-Inf") {
        return Some(text.to_owned());
    }
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if whole.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let exponent = i64::from(exponent.parse::<i32>().ok()?);
    if exponent.abs() > MAX_EXPONENT {
        return Some(text.to_owned());
    }
    let point = whole.len() as i64 + exponent;
    let zeros = |count: i64| "0".repeat(count.max(0) as usize);
    let padded = format!("{}{digits}{}", zeros(-point), zeros(point - digits.len() as i64));
    let (whole, fraction) = padded.split_at(point.max(0) as usize);
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let whole = if whole.is_empty() { "0" } else { whole };
    Some(format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn writes_exponents_out() {
        for (printed, expected) in [
            ("1.048576e+06", "1048576"),
            ("1e+21", "1000000000000000000000"),
            ("-2.5e-05", "-0.000025"),
            ("1.2345678901234567890123e+22", "12345678901234567890123"),
            ("0.10", "0.1"),
            ("0", "0"),
            ("1e+999999", "1e+999999"),
        ] {
            assert_eq!(super::plain(printed).as_deref(), Some(expected));
        }
        assert_eq!(super::plain("<redacted>"), None);
    }
}
