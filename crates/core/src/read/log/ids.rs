//! The ids in progress lines. They can be secret, so the model keeps only whose id changed as an error's value did.

use std::collections::HashMap;

use crate::base::order::Order;
use crate::model::diagnostic::Diagnostic;
use crate::report::{Change, Kind};

/// More renamed objects than this in one run are not searched inside longer values.
const MAX_SEARCHED: usize = 64;

/// The first and the last id that each instance had, by run and address.
#[derive(Default)]
pub(super) struct Ids(HashMap<(usize, String), (String, String)>);

impl Ids {
    pub(super) fn read(&mut self, run: usize, address: &str, line: &str) {
        let Some((id, _)) = line.split_once("[id=").and_then(|(_, rest)| rest.rsplit_once(']')) else { return };
        // A step that is still going shortens its id, and adds the time.
        if id.ends_with(" elapsed") {
            return;
        }
        let ids = self.0.entry((run, address.to_owned())).or_insert_with(|| (id.to_owned(), String::new()));
        ids.1 = id.to_owned();
    }

    /// Names in each diagnostic the one other instance whose id went from its earlier value to its later.
    pub(super) fn mark_holders(self, diagnostics: &mut [Diagnostic]) {
        let mut changed: Vec<_> = self.0.into_iter().filter(|(_, (old, new))| old != new && !old.is_empty()).collect();
        changed.order();
        changed.truncate(MAX_SEARCHED);
        for diagnostic in diagnostics {
            if diagnostic.kind != Kind::InconsistentFinalPlan || diagnostic.change() != Change::ValueChanged {
                continue;
            }
            let texts =
                diagnostic.values().and_then(|(before, after)| before.primitive_text().zip(after.primitive_text()));
            let Some((before, after)) = texts else { continue };
            let mut holders = changed.iter().filter(|((run, address), (old, new))| {
                let is_other = *run == diagnostic.run && Some(address) != diagnostic.address.as_ref();
                is_other && before != after && before.replace(old, new) == after
            });
            if let (Some(((_, address), _)), None) = (holders.next(), holders.next()) {
                diagnostic.id_holder = Some(address.clone());
            }
        }
    }
}
