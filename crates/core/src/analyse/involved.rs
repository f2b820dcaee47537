//! Which parts of the inputs a report rests on. Only those are shared.

use std::collections::HashMap;
use std::rc::Rc;

use super::trail::quoted;
use crate::base::address::resource_type;
use crate::base::order::Order;
use crate::base::path;
use crate::catalogue::alternatives::{Alternative, AlternativeKind};
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Hazard, HazardKind, deciding_paths};
use crate::evidence::blame::Blame;
use crate::evidence::graph::Graph;
use crate::evidence::reason::{Fact, Reason};
use crate::evidence::suspect::PlannedAs;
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

/// The places whose lines the report quotes. No other line of source is kept.
struct Shown<'s> {
    origin: Option<&'s Origin>,
    delay: Option<&'s Place>,
}

impl Shown<'_> {
    fn has(&self, origin: &Origin) -> bool {
        let places = |origin: &Origin| origin.hops.iter().map(|hop| hop.place.clone()).collect::<Vec<_>>();
        self.origin.is_some_and(|shown| places(shown) == places(origin))
    }
}

impl Involved {
    /// Notes the instances that a cause blames or speaks of.
    pub(super) fn add_cause(&mut self, blame: &Blame, reasons: &[Reason]) {
        for target in &blame.targets {
            self.note(target, "");
        }
        for suspect in &blame.suspects {
            self.note(&suspect.address, &suspect.path);
            // Whether a sibling has a value decides whether it is offered.
            let attribute = suspect.path.trim_start_matches('.');
            for sibling in Alternative::of(AlternativeKind::Sibling, suspect.resource_type(), attribute) {
                self.note(&suspect.address, sibling.path().unwrap_or(""));
            }
        }
        for fact in reasons.iter().flat_map(|reason| &reason.facts) {
            match fact {
                Fact::Instance { address, path } => self.note(address, path),
                Fact::Progress(event) => self.note(&event.address, ""),
                Fact::Code(_) | Fact::Words(_) => {}
            }
        }
    }

    /// Notes what failed or will, with its trails. `origin` is the one whose lines the report quotes.
    pub(super) fn add_victim(
        &mut self,
        graph: &Graph<'_>,
        victim: &str,
        paths: &[&str],
        blame: &Blame,
        origin: Option<&Rc<Origin>>,
    ) {
        self.note(victim, "");
        for path in paths {
            self.note_with_inputs(victim, path);
        }
        for locked in graph.locked_versions() {
            if !self.versions.contains(locked) {
                self.versions.push(locked.clone());
            }
        }
        let delay = blame.culprit.as_ref().and_then(|culprit| graph.delay(culprit)?.place.as_ref());
        let shown = Shown { origin: origin.map(|origin| &**origin), delay };
        let mut trails = graph.take_trails(victim);
        if let Some(culprit) = &blame.culprit {
            // Across a gap, only its own trail tells what a data source waits for.
            let is_read_beyond_gap = culprit.action == Some(Action::Read) && culprit.gap().is_some();
            if is_read_beyond_gap || culprit.is_argument() {
                trails.extend(graph.take_trails(&culprit.address));
            }
        }
        for recorded in trails {
            self.add_trail(graph, recorded, &shown);
        }
    }

    /// Notes an attribute, and the arguments that its provider makes it from.
    fn note_with_inputs(&mut self, address: &str, path: &str) {
        let typed = resource_type(address);
        self.note(address, path);
        self.note(address, &CopiedArgument::configured_path(typed, path));
        let mut names: Vec<&str> = Vec::new();
        names.extend(Hazard::all_at(HazardKind::Rendered, typed, path).flat_map(|hazard| hazard.triggers));
        names.extend(CopiedArgument::of(typed).and_then(|copy| copy.exempted_by));
        if let Some(merged) = CopiedArgument::merged_map(path::root(path)) {
            names.extend([merged.attribute, merged.argument]);
        }
        for name in names {
            self.note(address, &format!(".{name}"));
        }
    }

    fn note(&mut self, address: &str, path: &str) {
        let deciding = || deciding_paths(resource_type(address)).map(str::to_owned).collect();
        let paths: &mut Vec<String> = self.paths.entry(address.to_owned()).or_insert_with(deciding);
        if !path.is_empty() && !paths.iter().any(|noted| noted == path) {
            paths.push(path.to_owned());
        }
    }

    fn add_trail(&mut self, graph: &Graph<'_>, mut recorded: Recorded, shown: &Shown<'_>) {
        let quote = |place: &Option<Place>| Some(Place::Quoted(Box::new(quoted(graph.material, place.as_ref()?))));
        let quote_if_delay = |wait: &mut Wait| {
            wait.place = if wait.place.as_ref() == shown.delay { quote(&wait.place) } else { None };
        };
        let (trail, is_of_all_arguments) = (&mut recorded.trail, recorded.path.is_none());
        if is_of_all_arguments {
            trail.origins.retain(|origin| shown.has(origin) || origin.can_be_unknown());
        }
        // Constants lose their values, so the one that is shown must be the first.
        trail.origins.order_by_key(|origin| !shown.has(origin));
        trail.waits.iter_mut().for_each(quote_if_delay);
        for origin in trail.origins.iter_mut().chain(&mut trail.provider_inputs) {
            if !is_of_all_arguments {
                self.note_rivals(graph, origin);
            }
            let (is_shown, origin) = (shown.has(origin), Rc::make_mut(origin));
            for hop in &mut origin.hops {
                hop.place = if is_shown { quote(&hop.place) } else { None };
            }
            origin.hops.retain(|hop| hop.place.is_some() || hop.via.is_some());
            if let End::Attribute(reference) = &mut origin.end {
                reference.waits.iter_mut().for_each(quote_if_delay);
            }
        }
        self.trails.push(recorded);
    }

    /// The rivals of the culprit are why it is no surer than it is.
    fn note_rivals(&mut self, graph: &Graph<'_>, origin: &Rc<Origin>) {
        let planned =
            [PlannedAs::Known, PlannedAs::Unknown, PlannedAs::ReadLate].map(|how| graph.suspects_at(origin, how));
        for rival in planned.into_iter().flatten().chain(graph.file_writers(origin)) {
            self.note(&rival.address, &rival.path);
        }
    }
}
