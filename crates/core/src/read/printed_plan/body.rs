//! The rows of one resource in a printed plan, as its values before and after.

use crate::base::escape::{closing_quote, unescape};
use crate::base::limits::MAX_DEPTH;
use crate::base::path;
use crate::base::value::Value;
use crate::model::plan::{Action, Values};

const FORCES: &str = "# forces replacement";

/// More hidden elements than this are not stood in for.
const MAX_HIDDEN: usize = 1000;

pub(super) trait Rows {
    fn next_row(&mut self) -> Option<String>;
}

/// The sign that a row starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Marker(Action);

impl Marker {
    pub(super) fn split(row: &str) -> (Self, &str) {
        // Bots write `!` for `~`, since Markdown colours that.
        const SIGNS: [(&str, Action); 10] = [
            ("-/+ ", Action::DeleteThenCreate),
            ("+/- ", Action::CreateThenDelete),
            ("./+ ", Action::ForgetThenCreate),
            ("+/. ", Action::CreateThenForget),
            ("<= ", Action::Read),
            ("+ ", Action::Create),
            ("- ", Action::Delete),
            ("~ ", Action::Update),
            ("! ", Action::Update),
            (". ", Action::Forget),
        ];
        let row = row.trim();
        let signed =
            SIGNS.iter().find_map(|(sign, action)| Some((Self(*action), row.strip_prefix(sign)?.trim_start())));
        signed.unwrap_or((Self(Action::NoOp), row))
    }

    pub(super) fn action(self) -> Action {
        self.0
    }

    /// Which sides have the value: the earlier, and the later.
    fn sides(self, value: Value) -> Sides {
        match self.0 {
            Action::Create | Action::Read => [None, Some(value)],
            Action::Delete | Action::Forget => [Some(value), None],
            _ => [Some(value.clone()), Some(value)],
        }
    }
}

type Sides = [Option<Value>; 2];

struct Entry {
    key: Option<String>,
    marker: Marker,
    is_block: bool,
    sides: Sides,
}

struct Reader<'r> {
    rows: &'r mut dyn Rows,
    path: String,
    forcing: Vec<String>,
}

fn values([before, after]: Sides) -> Values {
    Values { before: before.unwrap_or(Value::Null), after: after.unwrap_or(Value::Null), changes_sensitivity: false }
}

/// A resource's values, and the paths that force its replacement.
pub(super) fn read(rows: &mut dyn Rows, marker: Marker, has_rows: bool) -> (Values, Vec<String>) {
    let mut reader = Reader { rows, path: String::new(), forcing: Vec::new() };
    let entries = if has_rows { reader.entries(0).0 } else { Vec::new() };
    (values(only_sides_of(marker, object(entries))), reader.forcing)
}

pub(super) fn read_outputs(rows: &mut dyn Rows) -> Vec<(String, Marker, Values)> {
    let mut reader = Reader { rows, path: String::new(), forcing: Vec::new() };
    let mut outputs = Vec::new();
    while let Some(row) = reader.rows.next_row().filter(|row| row.contains(" = ")) {
        let entry = reader.entry(&row, 0);
        outputs.extend(entry.key.map(|name| (name, entry.marker, values(entry.sides))));
    }
    outputs
}

fn only_sides_of(marker: Marker, [before, after]: Sides) -> Sides {
    let [has_before, has_after] = marker.sides(Value::Null).map(|side| side.is_some());
    [if has_before { before } else { None }, if has_after { after } else { None }]
}

impl Reader<'_> {
    /// The entries up to a closing bracket, and what follows that bracket on its row.
    fn entries(&mut self, depth: usize) -> (Vec<Entry>, String) {
        let mut entries = Vec::new();
        while let Some(row) = self.rows.next_row()
            && depth < MAX_DEPTH
        {
            let (marker, text) = Marker::split(&row);
            if let Some(rest) = text.strip_prefix(['}', ']', ')']) {
                return (entries, rest.to_owned());
            } else if let Some(remark) = text.strip_prefix('#') {
                let hidden =
                    remark.strip_prefix(" (").and_then(|rest| rest.split_once(" unchanged element")?.0.parse().ok());
                let unseen = || Entry { key: None, marker, is_block: false, sides: marker.sides(Value::NotShown) };
                entries.extend(std::iter::repeat_with(unseen).take(hidden.unwrap_or(0).min(MAX_HIDDEN)));
            } else if !text.is_empty() {
                entries.push(self.entry(&row, depth));
            }
        }
        (entries, String::new())
    }

    fn entry(&mut self, row: &str, depth: usize) -> Entry {
        let (marker, text) = Marker::split(row);
        let forces = text.ends_with(FORCES);
        let text = text.trim_end_matches(FORCES).trim_end().trim_end_matches("# whitespace changes").trim_end();
        let (key, is_block, text) = match split_outside_string(text, " = ") {
            Some((key, value)) => (Some(key.trim_end()), false, value.trim_start()),
            None if text.starts_with(char::is_alphabetic)
                && (text.ends_with(" {") || text.ends_with(" {}"))
                && !text.contains("->") =>
            {
                (text.split(' ').next(), true, &text[text.rfind('{').unwrap_or(0)..])
            }
            None => (None, false, text),
        };
        let key = key.map(|key| scalar(key).as_str().map_or(key.to_owned(), str::to_owned));
        let length = self.path.len();
        match &key {
            Some(key) => path::push_key(&mut self.path, key),
            None => self.path.push_str(path::ANY_KEY),
        }
        self.path.push_str(if is_block { path::ANY_KEY } else { "" });
        self.forcing.extend(forces.then(|| self.path.clone()));
        let sides = self.sides(marker, text, depth);
        self.path.truncate(length);
        Entry { key, marker, is_block, sides }
    }

    fn sides(&mut self, marker: Marker, text: &str, depth: usize) -> Sides {
        if let Some((before, after)) = split_outside_string(text, " -> ") {
            let [_, after] = self.sides(Marker(Action::Create), after, depth + 1);
            return [Some(scalar(before)), after];
        }
        let (mut sides, rest) = match text {
            "{" | "[" | "jsonencode(" => {
                let (mut entries, rest) = self.entries(depth + 1);
                let sides = match text {
                    "{" => object(entries),
                    "[" => list(entries),
                    _ => entries.pop().map_or([None, None], |document| document.sides),
                };
                (only_sides_of(marker, sides), rest)
            }
            _ if text.starts_with("<<") => self.heredoc(marker, text.trim_start_matches(['<', '-', '~'])),
            _ => return marker.sides(scalar(text)),
        };
        self.forcing.extend(rest.ends_with(FORCES).then(|| self.path.clone()));
        if depth < MAX_DEPTH
            && let Some(after) = rest.trim_end_matches(FORCES).trim().strip_prefix("-> ")
        {
            [_, sides[1]] = self.sides(Marker(Action::Create), after, depth + 1);
        }
        sides
    }

    /// Its text stands four columns right of its closing word, and a changed line has a sign in between.
    fn heredoc(&mut self, marker: Marker, end: &str) -> (Sides, String) {
        let mut lines = Vec::new();
        let (mut column, mut rest) = (0, String::new());
        while let Some(row) = self.rows.next_row() {
            let after = row
                .trim_start()
                .strip_prefix(end)
                .filter(|after| matches!(after.trim(), "" | ",") || after.starts_with(" -> "));
            if let Some(after) = after {
                (column, rest) = (row.len() - row.trim_start().len(), after.to_owned());
                break;
            }
            lines.push(row);
        }
        let side = |other_sign: char| {
            let kept =
                lines.iter().filter(|line| line.get(..column + 4).is_none_or(|margin| !margin.contains(other_sign)));
            Some(Value::String(kept.flat_map(|line| [line.get(column + 4..).unwrap_or(""), "\n"]).collect()))
        };
        (only_sides_of(marker, [side('+'), side('-')]), rest)
    }
}

/// Splits at the first `separator` that is not inside the string which the text starts with.
fn split_outside_string<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    let start = text.strip_prefix('"').map_or(Some(0), |rest| closing_quote(rest).map(|at| at + 2))?;
    let at = start + text[start..].find(separator).filter(|at| !text[start..start + at].contains('"'))?;
    Some((&text[..at], &text[at + separator.len()..]))
}

fn scalar(text: &str) -> Value {
    let text = text.trim().trim_end_matches(',');
    match text {
        "(known after apply)" => Value::unknown(),
        _ if text.starts_with("(sensitive") => {
            let mut secret = Value::NotShown;
            secret.hide();
            secret
        }
        _ => match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => Value::String(unescape(inner).into()),
            None => Value::from_document(&format!("[{text}]"))
                .and_then(|list| list.elements().first().cloned())
                .unwrap_or(Value::NotShown),
        },
    }
}

fn list(entries: Vec<Entry>) -> Sides {
    let (before, after): (Vec<_>, Vec<_>) = entries.into_iter().map(|entry| entry.sides.into()).unzip();
    [before, after].map(|side: Vec<Option<Value>>| Some(Value::List(side.into_iter().flatten().collect())))
}

fn object(entries: Vec<Entry>) -> Sides {
    let mut sides: [Vec<(Box<str>, Value)>; 2] = Default::default();
    for entry in entries {
        let Some(key) = entry.key else { continue };
        for (members, value) in sides.iter_mut().zip(entry.sides) {
            match (members.last_mut(), value) {
                (Some((name, Value::List(blocks))), value) if entry.is_block && **name == *key => blocks.extend(value),
                (_, value) if entry.is_block => {
                    members.push((key.as_str().into(), Value::List(value.into_iter().collect())))
                }
                (_, value) => members.push((key.as_str().into(), value.unwrap_or(Value::Null))),
            }
        }
    }
    sides.map(|members| Some(Value::map(members)))
}
