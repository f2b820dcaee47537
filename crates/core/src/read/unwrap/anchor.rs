//! Terraform's fixed wording, by which a diagnostic is found in a log.

use std::sync::LazyLock;

use memchr::memmem::Finder;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A diagnostic's first line.
    Headline,
    /// The first words of its detail. They start a line, so what stands before them is the prefix.
    Opening,
    /// Words from further on, which find a paste whose start is missing.
    Middle,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Anchor {
    pub role: Role,
    pub at: usize,
}

pub(crate) const TRAILER: &str = "This is a bug in the provider, which";

const WORDING: [(&str, Role); 26] = [
    ("Provider produced ", Role::Headline),
    ("Provider returned invalid", Role::Headline),
    ("Terraform produced inconsistent", Role::Headline),
    ("OpenTofu produced inconsistent", Role::Headline),
    ("Error in function call", Role::Headline),
    ("When expanding the", Role::Opening),
    ("When applying changes", Role::Opening),
    ("After the apply operation", Role::Opening),
    ("After applying a", Role::Opening),
    ("Provider \"", Role::Opening),
    ("Provider \\\"", Role::Opening),
    ("Provider “", Role::Opening),
    ("Call to function", Role::Opening),
    ("The provider for ", Role::Opening),
    ("new value", Role::Middle),
    ("produced an ", Role::Middle),
    ("planned an invalid", Role::Middle),
    ("planned action", Role::Middle),
    ("still indicated", Role::Middle),
    ("an inconsistent", Role::Middle),
    ("but now", Role::Middle),
    (": was cty.", Role::Middle),
    (" set element", Role::Middle),
    (" has appeared", Role::Middle),
    (" has vanished", Role::Middle),
    ("values for sensitive", Role::Middle),
];

static FINDERS: LazyLock<Vec<(Finder<'static>, Role)>> =
    LazyLock::new(|| WORDING.iter().map(|(words, role)| (Finder::new(words), *role)).collect());

/// The first wording of a role on a line.
pub(crate) fn find_role(line: &str, role: Role) -> Option<usize> {
    let finders = FINDERS.iter().filter(|(_, its_role)| *its_role == role);
    // Each search stops where an earlier one matched, which spares most of a very long line.
    finders.fold(None, |first, (finder, _)| {
        let end = first.map_or(line.len(), |at: usize| line.len().min(at + finder.needle().len()));
        finder.find(&line.as_bytes()[..end]).or(first)
    })
}

/// The first headline or opening on a line, or else any other wording.
pub(crate) fn find(line: &str) -> Option<Anchor> {
    let of = |role: Role, text: &str| find_role(text, role).map(|at| Anchor { role, at });
    let opening = of(Role::Opening, line);
    let headline = of(Role::Headline, &line[..opening.map_or(line.len(), |opening| opening.at)]);
    headline.or(opening).or_else(|| of(Role::Middle, line))
}

/// Whether text without a prefix starts a new diagnostic or closes one.
pub(crate) fn starts_boundary(text: &str) -> bool {
    let text = text.strip_prefix("Error: ").unwrap_or(text);
    text.starts_with(TRAILER) || WORDING.iter().any(|(words, role)| *role != Role::Middle && text.starts_with(words))
}
