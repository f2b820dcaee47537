//! The cure for a field of a set's elements that a provider fills in late: set it in every block.

use crate::advice::edit::{Edit, NewValue};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::path;
use crate::base::quote::quote;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::model::syntax::Body;

pub(crate) fn set_in_every_block(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let hazard = Hazard::at(HazardKind::Defaulted, subject.resource_type(), subject.path)?;
    let (field, value) = *hazard.settable.first()?;
    let resource = subject.graph.root()?.block(subject.address())?;
    let blocks = resource.blocks.iter().filter(|block| block.generated_name() == path::root(subject.path));
    let bodies =
        blocks.map(|block| block.body.blocks_named("content").next().map_or(&block.body, |content| &content.body));
    let lacking: Vec<&Body> = bodies.filter(|body| !body.sets(field)).collect();
    if lacking.is_empty() || subject.graph.exposure(hazard) == Exposure::Spared {
        return None;
    }
    let append = |body: &&Body| Some(Edit::Append { block: body.site?, lines: format!("{field} = {}", quote(value)) });
    let remedy = Remedy {
        id: RemedyId::SetArgument,
        method: "in-every-block",
        title: "Set {field} in every {attribute} block",
        detail: "{value} means the same as leaving it out, so the provider has nothing left to fill in. The next plan shows an update.",
        edits: lacking.iter().map(append).collect::<Option<_>>().ok_or(Obstacle::Form),
        new_value: NewValue::Same,
        ..edit()
    };
    Some(remedy.with("field", field).with("value", value))
}
