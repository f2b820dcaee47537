//! What points to a cause: fixed words, and the facts that fill them when a report is written.

use std::fmt;

use crate::base::text::code;
use crate::base::value::Value;
use crate::base::version::Version;
use crate::model::event::Event;

#[derive(Debug, Clone)]
pub(crate) enum Fact {
    /// An instance of the plan or the log, and its attribute. A shared excerpt keeps those.
    Instance {
        address: String,
        path: String,
    },
    Progress(Event),
    Code(String),
    Words(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Reason {
    /// Each `{}` stands for the next fact.
    pub words: &'static str,
    pub facts: Vec<Fact>,
}

/// `reason!("It comes from {}.", suspect)`.
macro_rules! reason {
    ($words:literal $(, $fact:expr)* $(,)?) => {
        $crate::evidence::reason::Reason { words: $words, facts: vec![$($crate::evidence::reason::Fact::from($fact)),*] }
    };
}
pub(crate) use reason;

impl Fact {
    pub(crate) fn instance(address: &str) -> Self {
        Self::Instance { address: address.to_owned(), path: String::new() }
    }

    pub(crate) fn words(words: impl Into<String>) -> Self {
        Self::Words(words.into())
    }
}

impl From<&'static str> for Reason {
    fn from(words: &'static str) -> Self {
        Self { words, facts: Vec::new() }
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Code(text.to_owned())
    }
}

impl From<&String> for Fact {
    fn from(text: &String) -> Self {
        Self::Code(text.clone())
    }
}

impl From<&Value> for Fact {
    fn from(value: &Value) -> Self {
        Self::Code(value.brief())
    }
}

impl From<Version> for Fact {
    fn from(version: Version) -> Self {
        Self::Words(version.to_string())
    }
}

impl From<&Event> for Fact {
    fn from(event: &Event) -> Self {
        Self::Progress(event.clone())
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Instance { address, path } => f.write_str(&code(&format!("{address}{path}"))),
            Self::Progress(event) => f.write_str(&code(&event.line())),
            Self::Code(text) => f.write_str(&code(text)),
            Self::Words(words) => f.write_str(words),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut facts = self.facts.iter();
        self.words.split("{}").try_for_each(|words| {
            f.write_str(words)?;
            facts.next().map_or(Ok(()), |fact| fact.fmt(f))
        })
    }
}
