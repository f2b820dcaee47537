//! Text as HCL strings and keys.

use super::text::{is_identifier, push_visible};

/// The inside of an HCL string: quotes, templates and invisible characters are escaped.
pub(crate) fn escape(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte) && !matches!(byte, b'"' | b'\\' | b'{')) {
        return text.to_owned();
    }
    let mut out = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        match c {
            '"' | '\\' => out.push('\\'),
            '$' | '%' if text[at + 1..].starts_with('{') => out.push(c),
            _ => {}
        }
        push_visible(&mut out, c);
    }
    out
}

pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

pub(crate) fn key(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { quote(name) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_cannot_become_a_template() {
        assert_eq!(quote("${file(\"x\")} %{if} $5\n"), r#""$${file(\"x\")} %%{if} $5\n""#);
    }
}
