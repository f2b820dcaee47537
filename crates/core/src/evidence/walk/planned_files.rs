//! The files that a plan writes or removes, for a path that the source gives only as a pattern.

use std::collections::HashMap;

use super::Walker;
use crate::base::address::keyless;
use crate::base::folder;
use crate::catalogue::files::FileType;
use crate::model::plan::{Action, Plan};

/// For each block that writes files, its changing instances with their files. `None` where a file's name is unknown.
pub(super) type PlannedFiles<'a> = HashMap<String, Option<Vec<(&'a str, String)>>>;

impl<'a> Walker<'a> {
    pub(super) fn planned_files(&self, pattern: &str) -> Option<&[(&'a str, String)]> {
        let plan = self.plan?;
        self.files.get_or_init(|| index(plan)).get(&keyless(pattern))?.as_deref()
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
            (Some(name), Some(known)) => known.push((instance.address.as_str(), folder::join("", name))),
            _ => *files = None,
        }
    }
    by_block
}
