//! What was not understood, was cut off, or could not be checked. `analyse::notes` words them.

use crate::base::Error;

/// A line of an input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub input: usize,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineFlaw {
    TooDeep,
    /// Part of an error without its start, beside whole ones.
    LeftOut,
    StartMissing,
    EndMissing,
    ValueCut,
    UnknownSentence,
    /// A line ends at the terminal's edge, where a space may or may not have stood.
    BreakAmbiguous,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Mismatch {
    AddressAbsent,
    NoChange,
    Action(String),
    Value { path: String },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Note {
    Line(Position, LineFlaw),
    /// Part or all of an input could not be used.
    Unused {
        input: usize,
        error: Error,
    },
    NotUtf8 {
        input: usize,
    },
    TooManyPlans,
    BadBlock {
        file: String,
        line: usize,
    },
    FileTooLarge {
        file: String,
    },
    ModuleMissing {
        call: String,
    },
    NotDeclared {
        address: String,
    },
    SeveralRoots {
        address: String,
        folders: Vec<String>,
    },
    /// The source sets the attribute to a constant that is neither value of the error.
    SourceDiffers {
        address: String,
        path: String,
    },
    ForeignPlan {
        address: String,
        mismatch: Mismatch,
    },
    LaterPlan {
        address: String,
    },
    /// Values were replaced by stand-ins.
    Redacted,
}
