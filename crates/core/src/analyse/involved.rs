//! Which parts of the inputs a report rests on. Only those are shared.

use std::collections::HashMap;
use std::rc::Rc;

use super::trail::quoted;
use crate::base::address::resource_type;
use crate::base::path;
use crate::catalogue::facts::{Merged, Mirror, Rendered, Sibling};
use crate::catalogue::hazards::deciding_arguments;
use crate::evidence::fit::Fit;
use crate::evidence::graph::Graph;
use crate::evidence::reason::Fact;
use crate::evidence::suspects::Fate;
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Place, Recorded, Wait};

#[derive(Default)]
pub(crate) struct Involved {
    /// The paths that matter, by instance.
    pub paths: HashMap<String, Vec<String>>,
    pub trails: Vec<Recorded>,
    /// The providers whose versions the lock files gave.
    pub versions: Vec<crate::model::log::ProviderVersion>,
}

impl Involved {
    /// `shown` is the origin whose lines the report quotes. No other line of source is kept.
    pub(super) fn add(
        &mut self,
        graph: &Graph<'_>,
        victim: &str,
        paths: &[&str],
        fits: &[&Fit],
        shown: Option<&Rc<Origin>>,
    ) {
        let typed = resource_type(victim);
        self.note(victim, "");
        for path in paths {
            let root = path::root(path);
            let rendered = Rendered::of(typed, root).into_iter().flat_map(|row| row.inputs);
            for name in
                Merged::named(root).into_iter().flat_map(|merged| [&merged.attribute, &merged.given]).chain(rendered)
            {
                self.note(victim, &format!(".{name}"));
            }
            self.note(victim, path);
            self.note(victim, &Mirror::configured_path(typed, path));
        }
        if let Some(mirror) = Mirror::of(typed) {
            let kinds = ["kind", "apiVersion"].map(|key| format!(".{}.{key}", mirror.argument));
            kinds
                .into_iter()
                .chain(mirror.exempted_by.map(|name| format!(".{name}")))
                .for_each(|path| self.note(victim, &path));
        }
        for fit in fits {
            fit.targets.iter().for_each(|target| self.note(target, ""));
            fit.culprit.iter().chain(&fit.suspects).for_each(|suspect| self.note(&suspect.address, &suspect.path));
            // Whether a sibling has a value decides whether it is offered.
            if let Some(culprit) = &fit.culprit {
                let sibling = Sibling::of(resource_type(&culprit.address), culprit.path.trim_start_matches('.'));
                self.note(&culprit.address, sibling.and_then(Sibling::path).unwrap_or(""));
            }
            for fact in fit.reasons.iter().flat_map(|reason| &reason.facts) {
                match fact {
                    Fact::Instance { address, path } => self.note(address, path),
                    Fact::Progress(event) => self.note(&event.address, ""),
                    Fact::Code(_) | Fact::Words(_) => {}
                }
            }
        }
        let new_versions: Vec<_> =
            graph.locked_versions().iter().filter(|locked| !self.versions.contains(locked)).cloned().collect();
        self.versions.extend(new_versions);
        let culprit = fits.first().and_then(|fit| fit.culprit.as_ref());
        let delay = culprit.and_then(|culprit| graph.delay(culprit)).and_then(|delay| delay.place.clone());
        // Across a gap, only its own trail tells what a data source waits for.
        let read = culprit.filter(|culprit| culprit.action == Some(Action::Read) && culprit.gap().is_some());
        let addresses = [victim].into_iter().chain(read.map(|read| read.address.as_str()));
        for recorded in addresses.flat_map(|address| graph.take_trails(address)) {
            self.add_trail(graph, recorded, shown.map(|origin| &**origin), delay.as_ref());
        }
    }

    fn note(&mut self, address: &str, path: &str) {
        let paths = self
            .paths
            .entry(address.to_owned())
            .or_insert_with(|| deciding_arguments(resource_type(address)).map(|name| format!(".{name}")).collect());
        paths.extend((!path.is_empty() && !paths.iter().any(|noted| noted == path)).then(|| path.to_owned()));
    }

    fn add_trail(&mut self, graph: &Graph<'_>, mut recorded: Recorded, shown: Option<&Origin>, delay: Option<&Place>) {
        let places = |origin: &Origin| origin.hops.iter().map(|hop| hop.place.clone()).collect::<Vec<_>>();
        let quote = |place: &mut Option<Place>, is_shown: bool| {
            *place =
                place.take().filter(|_| is_shown).map(|place| Place::Quoted(Box::new(quoted(graph.material, &place))))
        };
        let quote_delay = |wait: &mut Wait| {
            let is_shown = wait.place.as_ref() == delay;
            quote(&mut wait.place, is_shown);
        };
        let (trail, is_whole) = (&mut recorded.trail, recorded.path.is_none());
        let is_shown = |origin: &Origin| shown.is_some_and(|shown| places(shown) == places(origin));
        trail
            .origins
            .retain(|origin| is_shown(origin) || !is_whole || !matches!(origin.end, End::Constant(_) | End::Variable));
        // Constants lose their values, so the one that is shown must be the first.
        trail.origins.sort_by_key(|origin| !is_shown(origin));
        trail.waits.iter_mut().for_each(quote_delay);
        for origin in trail.origins.iter_mut().chain(&mut trail.provider_inputs) {
            // The rivals of the culprit are why it is no surer than it is.
            let rivals = [Fate::Kept, Fate::Unknown, Fate::ReadLate]
                .into_iter()
                .flat_map(|fate| graph.suspects_at(origin, fate));
            rivals
                .chain(graph.file_writers(origin))
                .filter(|_| !is_whole)
                .for_each(|rival| self.note(&rival.address, &rival.path));
            let (is_shown, origin) = (is_shown(origin), Rc::make_mut(origin));
            origin.hops.iter_mut().for_each(|hop| quote(&mut hop.place, is_shown));
            origin.hops.retain(|hop| hop.place.is_some() || hop.via.is_some());
            if let End::Attribute(reference) = &mut origin.end {
                reference.waits.iter_mut().for_each(quote_delay);
            }
        }
        self.trails.push(recorded);
    }
}
