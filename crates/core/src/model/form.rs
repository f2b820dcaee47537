//! The outer wording of each diagnostic, known by the words just before its address or path.

use crate::report::Change::{self, *};
use crate::report::Kind::{self, *};

/// What follows a form's words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tail {
    /// A path and a sentence. The address came earlier.
    Problem,
    /// An address and a path run together, and a sentence.
    Located,
    /// An address and perhaps a path. The form itself says what is wrong.
    Address(&'static str, Change),
    /// An address, and a list of problems that Terraform only logs.
    Tolerated,
    /// Perhaps the two results of a function.
    Function,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub words: &'static str,
    pub kind: Kind,
    pub tail: Tail,
}

const fn form(words: &'static str, kind: Kind, tail: Tail) -> Form {
    Form { words, kind, tail }
}

pub(crate) static FINAL_VALUE: Form = form("invalid new value for", InconsistentFinalPlan, Tail::Problem);
pub(crate) static RESULT_VALUE: Form = form("unexpected new value:", InconsistentResult, Tail::Problem);
pub(crate) static CORE_ACTION: Form = form("the planned action changed", InconsistentFinalPlan, Tail::Problem);
/// In 0.12 this introduces a path. In a log it introduces an address.
pub(crate) static RESULT_FOR: Form = form("unexpected new value for", InconsistentResult, Tail::Tolerated);
/// Also an invalid object, if the headline or "during refresh" says so.
pub(crate) static PLANNED: Form = form("planned an invalid value for", InvalidPlan, Tail::Located);
pub(crate) static WRITE_ONLY: Form = form(
    "returned a value for the write-only attribute",
    InvalidPlan,
    Tail::Address("a value was returned for a write-only attribute", ConfigMismatch),
);

static INVALID_AFTER_APPLY: Form = form("produced an invalid value after apply for", InvalidObject, Tail::Located);
static NIL_AFTER_APPLY: Form = form(
    "produced an invalid nil value after apply for",
    InvalidObject,
    Tail::Address("the result is nil", ObjectVanished),
);
pub(crate) static AFTER_APPLY: [&Form; 2] = [&INVALID_AFTER_APPLY, &NIL_AFTER_APPLY];

/// These come from a refresh, a plan or an apply, in the same words.
pub(crate) static IDENTITIES: [Form; 4] = [
    form(
        "returned an identity with unknown values for",
        InvalidObject,
        Tail::Address("the identity has unknown values", StillUnknown),
    ),
    form("returned an identity with marks for", InvalidObject, Tail::Address("the identity has marks", TypeChanged)),
    form("returned an identity for", InvalidObject, Tail::Address("the identity does not fit its schema", TypeChanged)),
    form(
        "planned an identity with unknown values for",
        InvalidObject,
        Tail::Address("the identity has unknown values", StillUnknown),
    ),
];

pub(crate) static OTHERS: [Form; 12] = [
    form("changed the planned action", InconsistentFinalPlan, Tail::Problem),
    form("produced an invalid plan for", InvalidPlan, Tail::Tolerated),
    form(
        "has indicated \"requires replacement\" on",
        InvalidPlan,
        Tail::Address("replacement is required by an attribute that does not exist", ConfigMismatch),
    ),
    form(
        "planned a non-null destroy value for",
        InvalidPlan,
        Tail::Address("a destroy was planned with a value", ConfigMismatch),
    ),
    form("produced an invalid value for", InvalidObject, Tail::Located),
    form("produced a value for", InvalidObject, Tail::Address("the value is not wholly known", StillUnknown)),
    form("produced a null value for", InvalidObject, Tail::Address("the value is null", ObjectVanished)),
    form("produced an inconsistent result:", InvalidObject, Tail::Problem),
    form(
        "still indicated an unknown value for",
        InvalidResult,
        Tail::Address("still unknown after apply", StillUnknown),
    ),
    form(
        "returned a non-null object for",
        InvalidResult,
        Tail::Address("still present after its destroy", ObjectAppeared),
    ),
    form("returned a null object for", InvalidResult, Tail::Address("the result of the apply is null", ObjectVanished)),
    form("returned an inconsistent result", InconsistentFunctionResult, Tail::Function),
];

/// The words of each headline after "Provider", or all of them.
pub(crate) const HEADLINES: [(&str, Kind); 10] = [
    ("produced inconsistent final plan", InconsistentFinalPlan),
    ("produced inconsistent result after apply", InconsistentResult),
    ("produced invalid plan", InvalidPlan),
    ("returned invalid result object after apply", InvalidResult),
    ("produced invalid object", InvalidObject),
    ("produced null object", InvalidObject),
    ("produced invalid ephemeral resource instance", InvalidObject),
    ("produced invalid identity", InvalidObject),
    ("produced an identity that doesn't match the schema", InvalidObject),
    ("Error in function call", InconsistentFunctionResult),
];

impl Kind {
    /// The headline that Terraform prints for this kind of error.
    pub fn headline(self) -> String {
        let words = HEADLINES.iter().find(|(_, kind)| *kind == self).map_or("", |(words, _)| words);
        if self == InconsistentFunctionResult { words.to_owned() } else { format!("Provider {words}") }
    }
}
