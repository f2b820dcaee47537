//! What most rules need.

pub(super) use std::rc::Rc;

pub(super) use super::Rule;
pub(super) use super::forecast::*;
pub(super) use crate::advice::cures;
pub(super) use crate::advice::remedy::*;
pub(super) use crate::advice::subject::{Situation, Subject};
pub(super) use crate::base::address::{Address, resource_type};
pub(super) use crate::base::ids::CauseId;
pub(super) use crate::base::path;
pub(super) use crate::base::value::Value;
pub(super) use crate::base::version::Version;
pub(super) use crate::evidence::fit::Fit;
pub(super) use crate::evidence::fit::Strength::*;
pub(super) use crate::evidence::graph::Graph;
pub(super) use crate::evidence::incident::{Age, Evidence};
pub(super) use crate::evidence::reason::{Fact, Reason, reason};
pub(super) use crate::evidence::suspects::{Fate, Suspect};
pub(super) use crate::evidence::symptom::Symptom;
pub(super) use crate::model::plan::{Action, Instance, Values};
pub(super) use crate::model::trail::{End, Origin, Trail};
pub(super) use crate::report::Kind::*;
pub(super) use crate::report::{Change, Party};
