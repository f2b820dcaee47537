//! Keeps the `=` signs and the comments of neighbouring lines in the columns that `terraform fmt` gives them.

/// Where a line's `=` and its comment start, if it has them outside any string.
#[derive(Clone, Copy, Default)]
struct Cells {
    assignment: Option<usize>,
    comment: Option<usize>,
}

fn cells(line: &str) -> Cells {
    let (mut cells, mut brackets, mut nesting) = (Cells::default(), 0_i32, Vec::new());
    let mut bytes = line.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        let next = bytes.peek().map(|(_, next)| *next);
        match (nesting.last(), byte, next) {
            (Some(b'"'), b'\\', _) | (Some(b'"'), b'$', Some(b'$')) => drop(bytes.next()),
            (Some(b'"'), b'"', _) | (Some(b'{'), b'}', _) => drop(nesting.pop()),
            (Some(b'"'), b'$' | b'%', Some(b'{')) => nesting.extend(bytes.next().map(|(_, brace)| brace)),
            (Some(b'"'), ..) => {}
            (_, b'"', _) | (Some(b'{'), b'{', _) => nesting.push(byte),
            (Some(_), ..) => {}
            (None, b'#', _) | (None, b'/', Some(b'/')) => {
                if !line[..at].trim().is_empty() {
                    cells.comment = Some(at);
                }
                break;
            }
            (None, b'=' | b'!' | b'<' | b'>', Some(b'=')) | (None, b'=', Some(b'>')) => drop(bytes.next()),
            (None, b'=', _) if cells.assignment.is_none() => (cells.assignment, brackets) = (Some(at), 0),
            (None, b'(' | b'[' | b'{', _) => brackets += 1,
            (None, b')' | b']' | b'}', _) => brackets -= 1,
            _ => {}
        }
    }
    // A value that goes on below stands apart from its neighbours.
    if brackets == 0 { cells } else { Cells { assignment: None, ..cells } }
}

/// Whether a line takes part in the alignment of its neighbours.
pub(super) fn is_aligned_with_others(line: &str) -> bool {
    let cells = cells(line);
    cells.assignment.or(cells.comment).is_some()
}

/// Whether one line can take the place of another and move nothing in its neighbours.
pub(super) fn keeps_alignment(old: &str, new: &str) -> bool {
    let (before, after) = (cells(old), cells(new));
    let is_one_line = old.lines().count() == 1 && new.lines().count() == 1;
    is_one_line && before.assignment == after.assignment && before.comment == after.comment
}

/// The lines, with each run of signs and each run of comments in one column.
pub(super) fn aligned(text: &str) -> String {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let columns: [fn(Cells) -> Option<usize>; 2] = [|cells| cells.assignment, |cells| cells.comment];
    for column in columns {
        let start = |line: &str| column(cells(line));
        for run in lines.chunk_by_mut(|one, other| start(one).and(start(other)).is_some()) {
            let width =
                run.iter().filter_map(|line| Some(line[..start(line)?].trim_end().chars().count())).max().unwrap_or(0);
            for line in run {
                if let Some((left, right)) = start(line).map(|at| line.split_at(at)) {
                    *line = format!("{:width$} {right}", left.trim_end());
                }
            }
        }
    }
    lines.concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn aligns_runs_and_leaves_strings_and_open_values() {
        let text = "  a = \"=#\" # one\n  long = 1 # two\n  open = {\n    k   = \"${x == \"}\"}\"\n  }\n";
        let expected = "  a    = \"=#\" # one\n  long = 1    # two\n  open = {\n    k = \"${x == \"}\"}\"\n  }\n";
        assert_eq!(super::aligned(text), expected);
    }
}
