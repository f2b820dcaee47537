//! Small helpers for text that came from a user.

use std::borrow::Cow;
use std::fmt::Write;

/// Whether a character would be unseen, or would act on a terminal or on the direction of text.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Appends a character, as an escape if it is invisible.
pub(crate) fn push_visible(out: &mut String, c: char) {
    match c {
        ' '..='~' => out.push(c),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        _ if is_invisible(c) => {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        }
        _ => out.push(c),
    }
}

/// The text on one line, with every invisible character escaped.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return Cow::Borrowed(text);
    }
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| push_visible(&mut out, c));
    Cow::Owned(out)
}

/// At most the first `bytes` bytes, never splitting a character.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` bytes, never splitting a character.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// The text, cut with an ellipsis if it is longer than `bytes`.
pub(crate) fn clip(text: &str, bytes: usize) -> String {
    if text.len() <= bytes { text.to_owned() } else { format!("{}…", head(text, bytes)) }
}

/// The text with each run of spaces as one, which is all that survives Terraform's line wrapping.
pub(crate) fn collapse_spaces(text: &str) -> Cow<'_, str> {
    if !text.contains("  ") {
        return Cow::Borrowed(text);
    }
    let mut previous = '\0';
    Cow::Owned(text.chars().filter(|&c| std::mem::replace(&mut previous, c) != ' ' || c != ' ').collect())
}

/// Matches a pattern whose only wildcard is `*`. Brackets are common in paths, so they stay literal.
pub(crate) fn glob(pattern: &str, text: &str) -> bool {
    // Most of the known issues' patterns fail at once.
    if pattern
        .bytes()
        .zip(text.bytes())
        .take_while(|(wanted, _)| *wanted != b'*')
        .any(|(wanted, found)| wanted != found)
    {
        return false;
    }
    let Some((first, others)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let Some(inner) = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else { return false };
    middle.split('*').try_fold(inner, |rest, piece| rest.split_once(piece).map(|(_, after)| after)).is_some()
}

pub(crate) fn any_glob(patterns: &[&str], text: &str) -> bool {
    patterns.iter().any(|pattern| glob(pattern, text))
}

pub(crate) fn contains_any(text: &str, needles: &[&str]) -> bool {
    needles.iter().any(|needle| text.contains(needle))
}

/// "1 error", "2 errors".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A code span for prose. A backtick of the user's would end it early.
pub(crate) fn code(text: &str) -> String {
    if text.contains('`') { format!("`{}`", text.replace('`', "'")) } else { ["`", text, "`"].concat() }
}

/// Fills each `{name}` that `lookup` knows. It makes one pass, so what is filled in is never read as a template.
pub(crate) fn fill(template: &str, lookup: &dyn Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut out = String::with_capacity(template.len());
    out.push_str(pieces.next().unwrap_or(""));
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((lookup(name)?, rest))) {
            Some((value, rest)) => out.extend([value.as_str(), rest]),
            None => out.extend(["{", piece]),
        }
    }
    out
}

pub(crate) fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    first.to_ascii_uppercase() + rest
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-')
}

/// Code spans joined by commas, at most `most` of them.
pub(crate) fn code_list<T: AsRef<str>>(items: &[T], most: usize) -> String {
    let shown: Vec<String> = items.iter().take(most).map(|item| code(item.as_ref())).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn globs() {
        assert!(glob(".rule[*].name", ".rule[12].name"));
        assert!(glob("*a*b*", "xaxbx"));
        assert!(!glob("*a*b*", "xbxax"));
        assert!(!glob("ab*ba", "aba"));
        assert!(!glob(".tags", ".tags_all"));
    }

    #[test]
    fn invisible_characters_become_escapes() {
        assert_eq!(visible("a\u{1b}[2J\u{9b}\u{202e}é\n"), "a\\u001b[2J\\u009b\\u202eé\\n");
    }
}
