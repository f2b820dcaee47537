//! A file that is read in the plan, and written during apply.

use std::collections::HashSet;
use std::rc::Rc;

use super::file_outlook::outlook;
use super::forecast::Forecast;
use super::outlook::Outlook;
use crate::base::order::Order;
use crate::base::value::Value;
use crate::evidence::graph::Graph;
use crate::evidence::reason::{Fact, reason};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::Suspect;
use crate::evidence::suspects::is_data;
use crate::model::trail::{End, Origin, Trail};

pub(crate) fn rewritten_files(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.may_read_written_file() {
        return Vec::new();
    }
    let has_writer = |origin: &Origin| matches!(&origin.end, End::File { writers, .. } if !writers.is_empty());
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&has_writer) {
        let origins = trail
            .origins
            .iter()
            .filter(|origin| has_writer(origin) && !is_guard(origin, &trail) && reaches(graph, victim, &trail, origin));
        let mut writes: Vec<(Outlook, Suspect, &Rc<Origin>)> = Vec::new();
        for origin in origins {
            let writers = writers_during_apply(graph, victim, origin);
            writes.extend(writers.map(|writer| (outlook(graph, victim, &writer, origin), writer, origin)));
        }
        writes.retain(|(outlook, ..)| *outlook != Outlook::Stays);
        writes.order_by_key(|(outlook, _, origin)| (*outlook != Outlook::Changes, !origin.reads_contents()));
        let mut told = HashSet::new();
        for (outlook, writer, origin) in writes.into_iter().filter(|(_, _, origin)| told.insert(&origin.feeds)) {
            let named = Fact::instance(&writer.address);
            let summary = reason!(
                "A file is read in the plan, and {} writes it during apply. If its bytes change, this resource fails.",
                named.clone()
            );
            let sign = if outlook == Outlook::Changes { Sign::FileGetsNewBytes } else { Sign::FileMayGetNewBytes };
            forecasts.push(Forecast::new(victim, &origin.feeds, sign.with(named).blaming_all(&[writer]), summary));
        }
    }
    forecasts
}

/// A test for a file and the read that it guards are one risk, of which the read tells more.
fn is_guard(origin: &Origin, trail: &Trail) -> bool {
    let is_test = matches!(&origin.end, End::File { function, .. } if function == "fileexists");
    is_test
        && trail.origins.iter().any(|read| read.has_fallback() && read.feeds == origin.feeds && read.reads_contents())
}

/// A listing, a test for a file or a fallback fails its reader also where it only chooses, or gave null.
fn reaches(graph: &Graph<'_>, victim: &str, trail: &Trail, origin: &Origin) -> bool {
    if origin.reads_contents() && !origin.has_fallback() || graph.plan.is_none() {
        return graph.takes_value(victim, trail, origin);
    }
    let is_unknown = graph.planned(victim, &origin.feeds).is_some_and(Value::is_unknown);
    !is_unknown && !graph.is_ignored(victim, trail, &origin.feeds)
}

fn writers_during_apply(graph: &Graph<'_>, victim: &str, origin: &Rc<Origin>) -> impl Iterator<Item = Suspect> {
    graph.file_writers(origin).into_iter().filter(move |writer| {
        let writes_it = !writer.path.is_empty() || origin.is_built_by(&writer.address);
        // A data source writes in the plan, unless the plan shows its read put off.
        let is_during_apply = if graph.plan.is_some() { writer.is_certain } else { !is_data(&writer.address) };
        writes_it && is_during_apply && writer.address != Suspect::unseen(victim, "", origin).address
    })
}
