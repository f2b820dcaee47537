//! The files that a plan writes or removes, for a path that the source gives only as a pattern.

use std::collections::HashMap;

use super::Walker;
use crate::base::address::keyless;
use crate::base::folder;
use crate::base::order::Order;
use crate::base::text::glob;
use crate::catalogue::files::FileType;
use crate::model::plan::{Action, Plan};

/// One more than a targeted apply names.
const MAX_WRITERS: usize = 9;

/// For each block that writes files: those that change, sorted, each with its instance. `None` where a name is unknown.
pub(super) type PlannedFiles<'a> = HashMap<String, Option<Vec<(String, &'a str)>>>;

impl<'a> Walker<'a> {
    /// The changing instances of a writer whose files fit a path. `None` if the plan does not show that.
    pub(super) fn planned_files(&self, writer: &str, path: &str) -> Option<Vec<&'a str>> {
        let plan = self.plan?;
        let files = self.files.get_or_init(|| index(plan)).get(&keyless(writer))?.as_deref()?;
        let start = path.split('*').next().unwrap_or(path);
        let from_start = files[files.partition_point(|(file, _)| file.as_str() < start)..].iter();
        let fitting = from_start.take_while(|(file, _)| file.starts_with(start)).filter(|(file, _)| glob(path, file));
        Some(fitting.take(MAX_WRITERS).map(|(_, address)| *address).collect())
    }
}

fn index<'a>(plan: &'a Plan<'a>) -> PlannedFiles<'a> {
    let mut by_block = PlannedFiles::new();
    for instance in plan.instances.iter().filter(|instance| instance.action != Action::NoOp) {
        let Some(file_type) = FileType::writer(instance.resource_type()) else { continue };
        let values = plan.values(instance);
        let object = if instance.action == Action::Delete { &values.before } else { &values.after };
        let name = object.get(file_type.argument).and_then(|name| name.as_str());
        let files = by_block.entry(keyless(&instance.address)).or_insert(Some(Vec::new()));
        match (name, files.as_mut()) {
            (Some(name), Some(known)) => known.push((folder::join("", name), instance.address.as_str())),
            _ => *files = None,
        }
    }
    by_block.values_mut().flatten().for_each(|files| files.order());
    by_block
}
