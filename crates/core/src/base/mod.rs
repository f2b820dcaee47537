//! Text, values, paths, addresses, versions and ids: what every other folder builds on.

pub(crate) mod address;
mod error;
pub(crate) mod escape;
pub(crate) mod folder;
pub(crate) mod ids;
pub(crate) mod layers;
pub(crate) mod limits;
pub(crate) mod number;
pub(crate) mod order;
pub(crate) mod path;
pub(crate) mod quote;
pub(crate) mod shape;
pub(crate) mod text;
pub(crate) mod value;
pub(crate) mod version;

pub use error::Error;
