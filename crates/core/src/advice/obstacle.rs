//! Why a cure has no patch.

use std::fmt;

use crate::base::text::code;
use crate::base::version::Version;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Only the user knows which value is right.
    Choice,
    /// The expression is not of a form that can be rewritten by rule.
    Form,
    /// A root variable gives the value, and its value is not in the source.
    GivenOutside,
    /// Several instances or callers share the line, and can need other values.
    Shared,
    /// A step of the run that can have written the file.
    PossibleWriter(String),
    Installed(String),
    Outside(String),
    Generated(String),
    Pasted,
    Linked(String),
    NotUtf8(String),
    ShowsSecret,
    DoesNotParse,
    NameTaken(String),
    Undeclared(String),
    Cycle,
    UnknownInstances(String),
    NullRefused(String),
    SensitiveOutput(String),
    /// What is too new, and the program or provider that lacks it.
    TooNew(String, String),
    /// A data source, and the earliest release of its provider that it was run with.
    Untried(String, Version),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choice => write!(f, "the choice is yours"),
            Self::Form => write!(f, "the expression has a form that cannot be rewritten without risk to its meaning"),
            Self::GivenOutside => write!(f, "the value is given to a root variable, outside the source"),
            Self::Shared => write!(f, "other instances or callers share that line, and can need other values"),
            Self::PossibleWriter(step) => {
                write!(
                    f,
                    "{} can have written the file, and a read in the plan would then keep the old one",
                    code(step)
                )
            }
            Self::Installed(file) => {
                write!(
                    f,
                    "{} is in an installed module, which `init` overwrites, so report it to its maintainers",
                    code(file)
                )
            }
            Self::Outside(file) => {
                write!(f, "{} lies outside the folder that was given: give one that holds both", code(file))
            }
            Self::Generated(file) => write!(f, "{} is JSON, so make the change in what writes it", code(file)),
            Self::Pasted => write!(f, "the source was pasted, so there is no file to patch"),
            Self::Linked(file) => write!(f, "several modules link to {}", code(file)),
            Self::NotUtf8(file) => write!(f, "the lines to change in {} are not UTF-8", code(file)),
            Self::ShowsSecret => write!(f, "it would show a sensitive value: ask to see those, and it is written"),
            Self::DoesNotParse => write!(f, "the edit would not parse where it goes"),
            Self::NameTaken(name) => write!(f, "the name {} is taken", code(name)),
            Self::Undeclared(name) => write!(f, "{} is not declared where the edit would use it", code(name)),
            Self::Cycle => write!(f, "the edit would make a cycle"),
            Self::UnknownInstances(reader) => {
                write!(f, "the instances of {} would be unknown in the plan", code(reader))
            }
            Self::NullRefused(reader) => {
                write!(f, "{} puts the value into a text or a function, which refuses null", code(reader))
            }
            Self::SensitiveOutput(output) => write!(f, "{} would become sensitive, and is not marked so", code(output)),
            Self::Untried(name, since) => write!(f, "{} is known to work only from provider {since} on", code(name)),
            Self::TooNew(feature, release) => write!(f, "{} needs a newer {release} than is in use", code(feature)),
        }
    }
}
