//! Sorts what a log shows into runs: each unit's attempts.

use std::collections::HashMap;

use crate::model::event::Event;
use crate::model::log::Run;

#[derive(Default)]
pub(super) struct Runs {
    pub all: Vec<Run>,
    pub current: usize,
    /// How many events all runs have.
    pub events: usize,
    latest: HashMap<Option<String>, usize>,
    /// The line at which each run of the stream being read starts.
    starts: Vec<(usize, usize)>,
}

impl Runs {
    /// Goes on with a unit's latest run, which a second input can add to.
    pub(super) fn enter(&mut self, unit: Option<String>) {
        self.starts.clear();
        match self.latest.get(&unit) {
            Some(&run) => {
                self.current = run;
                self.starts.push((0, run));
            }
            None => self.open(Run { unit, ..Run::default() }, 0),
        }
    }

    fn open(&mut self, run: Run, line: usize) {
        self.current = self.all.len();
        self.latest.insert(run.unit.clone(), self.current);
        self.starts.push((line, self.current));
        self.all.push(run);
    }

    pub(super) fn fail(&mut self) {
        self.all[self.current].has_failed = true;
    }

    pub(super) fn add(&mut self, event: Event, line: usize) {
        let run = &self.all[self.current];
        if run.has_failed {
            self.open(Run { unit: run.unit.clone(), attempt: run.attempt + 1, ..Run::default() }, line);
        }
        let events = &mut self.all[self.current].events;
        if events.last() != Some(&event) {
            events.push(event);
            self.events += 1;
        }
    }

    pub(super) fn at_line(&self, line: usize) -> usize {
        self.starts[self.starts.partition_point(|(start, _)| *start <= line) - 1].1
    }
}
