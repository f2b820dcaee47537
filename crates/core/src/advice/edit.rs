//! A change to the configuration, as data. A snippet and a patch are two renderings of it.

use crate::model::syntax::Site;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Gives an attribute of a resource an expression, where the input does not show the one that it has.
    Set { address: String, path: String, expression: String },
    /// Blocks that stand by themselves, for a user who gave no source.
    Declare(String),
    /// Puts another expression in the place of one.
    Replace { site: Site, text: String },
    /// Takes an argument out, with its lines.
    Remove(Site),
    /// Adds lines at the end of a block.
    Append { block: Site, lines: String },
    /// Adds a block after another.
    AddBlock { after: Site, text: String },
}

impl Edit {
    pub(crate) fn site(&self) -> Option<Site> {
        match self {
            Self::Set { .. } | Self::Declare(_) => None,
            Self::Replace { site, .. }
            | Self::Remove(site)
            | Self::Append { block: site, .. }
            | Self::AddBlock { after: site, .. } => Some(*site),
        }
    }
}

/// What an edit does to the value at the place that it changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum NewValue {
    Same,
    /// The same, but unknown in the plan whenever the culprit is changed in some way.
    Late(Unknown),
    /// Another, which is meant for these arguments of this resource.
    Other {
        address: String,
        arguments: Vec<String>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unknown {
    OnlyWhenItChanges,
    AlsoWhenItStays,
}
