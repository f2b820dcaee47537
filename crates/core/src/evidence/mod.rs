//! Incidents, the trail of a value, its suspects, and the state that a failure left.

mod belonging;
pub(crate) mod context;
pub(crate) mod fit;
pub(crate) mod function_error;
pub(crate) mod graph;
pub(crate) mod incident;
mod inferred;
pub(crate) mod masking;
mod readership;
pub(crate) mod reason;
pub(crate) mod roots;
mod roster;
pub(crate) mod state;
pub(crate) mod suspects;
pub(crate) mod symptom;
mod walk;
pub(crate) mod warnings;
