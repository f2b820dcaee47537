//! Draws the signs of a failure that is coming, from a plan, from source, or from both.
//!
//! A false alarm costs more trust than a miss, so a firm sign is drawn only where nothing is left in doubt.

mod deciding;
mod dropped;
mod file_outlook;
mod files;
mod forecast;
mod late;
mod late_reads;
mod moving;
mod new_nulls;
mod old_terraform;
mod outlook;
mod rewritten;
mod server;
mod stale;
mod stale_in_source;
mod tags;

pub(crate) use deciding::deciding_unknowns;
pub(crate) use dropped::{computed_from_unknowns, dropped_unknowns};
pub(crate) use files::rewritten_files;
pub(crate) use forecast::Forecast;
pub(crate) use late::{defaulted_sets, late_replacements, loops_over_unknowns, renderings_of_unknowns};
pub(crate) use late_reads::nulls_of_late_reads;
pub(crate) use moving::moving_attributes;
pub(crate) use new_nulls::nulls_passed_on;
pub(crate) use old_terraform::{placeholders, shrinking_instances};
pub(crate) use rewritten::{filled_documents, loose_json, rewritten_arguments};
pub(crate) use server::{assigned_fields, dropped_fields, omitted_fields, respelt_quantities};
pub(crate) use stale::stale_attributes;
pub(crate) use stale_in_source::stale_references;
pub(crate) use tags::unknown_tags;
