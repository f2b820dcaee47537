//! Progress lines and the headings of a printed plan. They show what ran, and often name the culprit.

use crate::base::address::Address;
use crate::base::escape::unescape;
use crate::base::text::{head, visible};
use crate::model::event::{Event, WORDS};
use crate::read::unwrap::strip_bare_codes;

impl Event {
    pub(crate) fn read(line: &str) -> Option<Self> {
        let line = head(line, 1000);
        let mut starts = memchr::memchr2_iter(b':', b' ', line.as_bytes());
        let (at, step) = starts.find_map(|at| {
            let rest = &line.as_bytes()[at..];
            let is_candidate = matches!(
                rest.get(..3)?,
                b": C" | b": S" | b": M" | b": D" | b": R" | b": P" | b" (l" | b" wi" | b" mu"
            );
            let (_, step) = WORDS.iter().find(|(words, _)| is_candidate && rest.starts_with(words.as_bytes()))?;
            Some((at, *step))
        })?;
        let before = strip_bare_codes(&line[..at]);
        let before = if before.contains("[\\\"") { unescape(&before).into() } else { before };
        // The address is the longest one that ends here.
        let boundaries =
            before.match_indices([' ', '"', '\t', '|', ']', '}', '{', ':', '-', ',', '\'']).map(|(at, _)| at + 1);
        let address = std::iter::once(0).chain(boundaries).find_map(|start| {
            let address = Address::scan(&before[start..])?;
            let is_typed = address.resource_type.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            (is_typed && start + address.text.len() == before.len()).then_some(address.text)
        })?;
        Some(Self { address: visible(address).into_owned(), step })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_progress_behind_any_prefix() {
        for line in [
            r#"a_b.c["x y"]: Modifications complete after 1s [id=1]"#,
            r#"10:00:01.5 [job] [0m[1ma_b.c["x y"]: Modifications complete after 1s[0m"#,
            r#"{"@message":"a_b.c[\"x y\"]: Modifications complete after 1s"}"#,
        ] {
            assert_eq!(Event::read(line).unwrap().line(), r#"a_b.c["x y"]: Modifications complete"#);
        }
    }

    #[test]
    fn a_deposed_object_is_not_the_resource() {
        assert_eq!(Event::read("a_b.c (deposed object 1a2b): Destruction complete after 1s"), None);
    }
}
