//! Backslash escapes, as Go, JSON, logfmt and Python write them.

/// The index of the quote that closes a string whose opening quote stands just before `text`.
pub(crate) fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Undoes one layer of escaping. An escape that is unknown or cut off stays as it is.
pub(crate) fn unescape(text: &str) -> String {
    // Bytes, since `\xNN` escapes spell a character only together.
    let mut out = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|byte| byte == b'\\') {
        let (plain, escaped) = (&rest[..at], &rest[at + 1..]);
        out.extend_from_slice(plain.as_bytes());
        rest = push_escaped(&mut out, escaped).unwrap_or_else(|| {
            out.push(b'\\');
            escaped
        });
    }
    out.extend_from_slice(rest.as_bytes());
    String::from_utf8(out).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// Decodes the escape at the start of `text`, whose backslash is gone, and returns what follows it.
fn push_escaped<'a>(out: &mut Vec<u8>, text: &'a str) -> Option<&'a str> {
    let (letter, rest) = (*text.as_bytes().first()?, text.get(1..)?);
    let (byte, rest) = match letter {
        b'a' => (7, rest),
        b'b' => (8, rest),
        b't' => (b'\t', rest),
        b'n' => (b'\n', rest),
        b'v' => (11, rest),
        b'f' => (12, rest),
        b'r' => (b'\r', rest),
        b'\\' | b'"' | b'\'' | b'/' => (letter, rest),
        b'x' => hex(rest, 2).map(|(code, rest)| (code as u8, rest))?,
        b'u' | b'U' => {
            let (c, rest) = code_point(rest, if letter == b'u' { 4 } else { 8 })?;
            out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(rest);
        }
        _ => return None,
    };
    out.push(byte);
    Some(rest)
}

fn code_point(text: &str, digits: usize) -> Option<(char, &str)> {
    let (code, rest) = hex(text, digits)?;
    if let Some(c) = char::from_u32(code) {
        return Some((c, rest));
    }
    let (low, rest) = hex(rest.strip_prefix("\\u")?, 4)?;
    Some((char::decode_utf16([code as u16, low as u16]).next()?.ok()?, rest))
}

fn hex(text: &str, digits: usize) -> Option<(u32, &str)> {
    let (code, rest) = text.split_at_checked(digits)?;
    Some((u32::from_str_radix(code, 16).ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_go_json_and_python_escapes() {
        assert_eq!(unescape(r#"a\"\\\n\x1b\u00e9\U0001F642\ud83d\ude42\xe2\x94\x82"#), "a\"\\\n\u{1b}é🙂🙂│");
    }

    #[test]
    fn keeps_what_is_no_escape() {
        assert_eq!(unescape(r"\d \é \u12 \"), r"\d \é \u12 \");
    }
}
