//! Where a value comes from: the result of following references, whichever input recorded them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::syntax::Site;
use crate::base::address::keyless;
use crate::base::value::Value;
use crate::report::TrailStep;

/// A place in the source. A shared excerpt has only its lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Place {
    Quoted(Box<TrailStep>),
    #[serde(skip)]
    Site(Site),
}

impl Place {
    pub(crate) fn site(&self) -> Option<Site> {
        match self {
            Self::Site(site) => Some(*site),
            Self::Quoted(_) => None,
        }
    }
}

/// A reference that was followed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Hop {
    /// The variable, output or local that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

/// What makes a block wait for others.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wait {
    /// The block that has `depends_on`. `None` where it waits for what it refers to.
    pub holder: Option<String>,
    /// Resources and modules, in the order in which they are written.
    pub targets: Vec<String>,
    pub place: Option<Place>,
}

/// An attribute of a resource or data source.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reference {
    /// Its address, with `[*]` for each key that could not be decided.
    pub pattern: String,
    /// Empty if the reference stops at the instance.
    pub path: String,
    /// The configuration sets that attribute.
    pub is_argument: bool,
    /// For a data source, what can put its read off.
    pub waits: Vec<Wait>,
}

/// A resource that can write the file that a function reads.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Writer {
    pub pattern: String,
    /// The argument that names the file. Empty for a step that runs a command.
    pub path: String,
    /// The path can name no other file, and no command touches the file: it holds what the resource's arguments say.
    pub is_exact: bool,
    /// Its file is surely read, as one of several that the call reads.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_among_others: bool,
    /// The reader is made to wait for it.
    pub is_awaited: bool,
    /// For a step that runs a command: it writes this very file.
    pub builds_it: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum End {
    Attribute(Reference),
    /// A function that reads a file.
    File {
        function: String,
        writers: Vec<Writer>,
        /// `try` or `fileexists` gives another value while the file is missing.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        has_fallback: bool,
    },
    /// A function whose result depends on the time or the machine. Plan JSON does not record its name.
    Function(Option<String>),
    /// An excerpt has no values of the source.
    Constant(#[serde(skip)] Option<Value>),
    /// An input of the root module.
    Variable,
    /// Something of which the input has no record, such as a local in plan JSON.
    Gap(String),
}

/// One place where a value, or a part of it, arises.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub end: End,
    /// From the victim's argument backwards.
    pub hops: Vec<Hop>,
    /// The part of the victim that it feeds. `[*]` is any element.
    pub feeds: String,
    pub passage: Passage,
}

/// What happens to a value on its way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Passage {
    /// It is put into a text, a hash or a document, or the input does not say.
    pub is_altered: bool,
    /// It lies in a branch that may not be taken.
    pub is_conditional: bool,
    /// It only chooses between other values.
    pub is_deciding: bool,
    /// It goes into a function or an operator whose result can be known without it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub may_be_unused: bool,
}

impl Origin {
    pub(crate) fn reference(&self) -> Option<&Reference> {
        match &self.end {
            End::Attribute(reference) => Some(reference),
            _ => None,
        }
    }

    /// The file that is read may hold something else than its writer's arguments say.
    pub(crate) fn has_inexact_writer(&self) -> bool {
        matches!(&self.end, End::File { writers, .. } if writers.iter().any(|writer| !writer.is_exact))
    }

    /// The file that is read holds what its writer's arguments say.
    pub(crate) fn has_exact_writer(&self) -> bool {
        matches!(&self.end, End::File { writers, .. } if !writers.is_empty()) && !self.has_inexact_writer()
    }

    /// Its function does more than test for a file, or list some.
    pub(crate) fn reads_contents(&self) -> bool {
        !matches!(&self.end, End::File { function, .. } if function == "fileexists" || function == "fileset")
    }

    pub(crate) fn has_fallback(&self) -> bool {
        matches!(self.end, End::File { has_fallback: true, .. })
    }

    /// Whatever its writers write is read.
    pub(crate) fn reads_all_written(&self) -> bool {
        matches!(&self.end, End::File { writers, .. } if writers.iter().all(|writer| writer.is_exact || writer.is_among_others))
    }

    /// Whether a command of this instance writes the file that is read.
    pub(crate) fn is_built_by(&self, address: &str) -> bool {
        let End::File { writers, .. } = &self.end else { return false };
        writers.iter().any(|writer| writer.builds_it && keyless(&writer.pattern) == keyless(address))
    }

    /// Whether it is a literal with this value.
    pub(crate) fn is_literal(&self, value: Option<&Value>) -> bool {
        matches!((&self.end, value), (End::Constant(Some(literal)), Some(value)) if value.same_as(literal))
    }

    /// A constant is never unknown, and nor is an input of the root module.
    pub(crate) fn can_be_unknown(&self) -> bool {
        !matches!(self.end, End::Constant(_) | End::Variable)
    }

    /// It ends in a function whose result is unknown in every plan.
    pub(crate) fn is_always_unknown(&self) -> bool {
        matches!(&self.end, End::Function(Some(name)) if matches!(name.as_str(), "timestamp" | "uuid" | "bcrypt"))
    }

    /// The expression at which the trail ends.
    pub(crate) fn site(&self) -> Option<Site> {
        self.hops.last()?.place.as_ref()?.site()
    }
}

/// Whether a replacement creates the new object before it destroys the old.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lifecycle {
    /// There is no source, or the resource can inherit `create_before_destroy`.
    #[default]
    Unknown,
    CreatesFirst,
    DestroysFirst,
}

/// All that feeds one attribute, or a whole resource.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trail {
    pub origins: Vec<Rc<Origin>>,
    /// The configuration sets the attribute.
    pub is_configured: bool,
    /// It was read from source, and not from plan JSON.
    pub is_from_source: bool,
    /// What the resource itself waits for.
    pub waits: Vec<Wait>,
    /// The resources that its provider is configured from.
    pub provider_inputs: Vec<Rc<Origin>>,
    pub lifecycle: Lifecycle,
    /// The paths that `ignore_changes` lists. An empty one is all.
    pub ignored: Vec<String>,
    /// The expressions that give the attribute its whole value, nearest to the resource first.
    #[serde(skip)]
    pub definitions: Vec<Site>,
}

impl Trail {
    pub(crate) fn of_origin(origin: &Rc<Origin>) -> Self {
        Self { origins: vec![Rc::clone(origin)], ..Self::default() }
    }

    /// The first place where the record ends.
    pub(crate) fn gap(&self) -> Option<&Rc<Origin>> {
        self.origins.iter().find(|origin| matches!(origin.end, End::Gap(_)))
    }

    /// The literal that has a value, or else the first origin that is surely taken.
    pub(crate) fn origin_of_value(&self, value: Option<&Value>) -> Option<&Rc<Origin>> {
        let doubt = |origin: &&Rc<Origin>| {
            (!origin.is_literal(value), origin.passage.is_deciding, origin.passage.is_conditional)
        };
        self.origins.iter().min_by_key(doubt)
    }

    /// Whether a function on the way reads something outside.
    pub(crate) fn reads_outside(&self) -> bool {
        self.origins.iter().any(|origin| matches!(origin.end, End::File { .. } | End::Function(_)))
    }
}

/// A trail as a shared excerpt holds it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Recorded {
    #[serde(default)]
    pub unit: Option<String>,
    pub address: String,
    /// `None` for all that feeds the resource.
    pub path: Option<String>,
    pub trail: Trail,
}
