//! Lines with their numbers, whatever ends them.

#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// A cursor over lines. It is `Copy`, so looking ahead costs nothing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// Lines decoded from one line of the input all keep that line's number.
    last_number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, first_number: usize) -> Self {
        Self::within(text, first_number, usize::MAX)
    }

    pub(crate) fn within(text: &'a str, first_number: usize, last_number: usize) -> Self {
        Self { rest: text, number: first_number, last_number }
    }

    pub(crate) fn peek(mut self) -> Option<Line<'a>> {
        self.next()
    }

    pub(crate) fn rest(self) -> &'a str {
        self.rest
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, after) = self.rest.split_at(end);
        // "\r\r\n" is what a CRLF file becomes when Windows converts it a second time.
        self.rest = &after[match after.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        }..];
        let number = self.number.min(self.last_number);
        self.number += 1;
        Some(Line { number, text })
    }
}
