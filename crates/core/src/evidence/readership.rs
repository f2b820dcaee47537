//! What a line feeds: the trails of the whole source, turned round.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::walk::{Question, Walker};
use crate::base::address::keyless;
use crate::base::order::Order;
use crate::model::syntax::Site;

pub(super) struct Readership {
    /// The resources whose trails pass each site.
    by_site: BTreeMap<Site, Vec<Rc<str>>>,
}

impl Readership {
    pub(super) fn of(walker: &Walker<'_>) -> Self {
        let mut by_site: BTreeMap<Site, Vec<Rc<str>>> = BTreeMap::new();
        for (pattern, _) in &walker.survey().resources {
            let name: Rc<str> = keyless(pattern).into();
            let trail = walker.trail(pattern, &Question { skips_constants: true, ..Question::about(None) });
            let hops = trail.iter().flat_map(|trail| &trail.origins).flat_map(|origin| &origin.hops);
            for site in hops.filter_map(|hop| hop.place.as_ref()?.site()) {
                by_site.entry(site).or_default().push(Rc::clone(&name));
            }
        }
        Self { by_site }
    }

    pub(super) fn readers(&self, site: Site) -> Vec<&str> {
        let from_site = self.by_site.range(Site { end: 0, ..site }..);
        let inside = from_site.take_while(|(inner, _)| inner.file == site.file && inner.start < site.end);
        let mut readers: Vec<&str> = inside.flat_map(|(_, readers)| readers).map(|reader| &**reader).collect();
        readers.order();
        readers.dedup();
        readers
    }
}
