//! Cures for a file that differs between plan and apply. Each gives the same form and encoding as the function did.

mod after_writer;
mod call;
mod from_writer;
mod outside;

pub(crate) use after_writer::after_writer;
pub(crate) use from_writer::from_writer;
pub(crate) use outside::{relative_path, through_data_source};
