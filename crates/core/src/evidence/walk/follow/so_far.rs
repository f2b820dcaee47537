//! The way by which a follower has come to an expression, and what has happened to the value on it.

use std::rc::Rc;

use crate::base::path::{self, Step};
use crate::model::syntax::Site;
use crate::model::trail::{Hop, Passage, Place};

pub(super) struct Link {
    hop: Hop,
    earlier: Option<Rc<Link>>,
}

/// How an expression was reached.
#[derive(Clone, Default)]
pub(in crate::evidence::walk) struct TrailSoFar {
    pub(super) last: Option<Rc<Link>>,
    pub(super) feeds: Rc<str>,
    pub(super) passage: Passage,
    /// The way has gone inside the attribute that was asked for.
    pub(super) is_inside: bool,
    /// Another value is taken where a file on this way is missing.
    pub(super) has_fallback: bool,
    /// In plan JSON, the key of the instance whose expression picks by `each.key` or `count.index`.
    pub(super) likely_key: Option<Step<'static>>,
}

impl TrailSoFar {
    pub(in crate::evidence::walk) fn to(path: String) -> Self {
        Self { feeds: path.into(), ..Self::default() }
    }

    pub(super) fn hops(&self) -> Vec<Hop> {
        let links = std::iter::successors(self.last.as_deref(), |link| link.earlier.as_deref());
        let mut hops: Vec<Hop> = links.map(|link| link.hop.clone()).collect();
        hops.reverse();
        hops
    }

    pub(super) fn through(&self, via: Option<String>, site: Option<Site>) -> Self {
        if via.is_none() && site.is_none() {
            return self.clone();
        }
        let link = Link { hop: Hop { via, place: site.map(Place::Site) }, earlier: self.last.clone() };
        Self { last: Some(Rc::new(link)), ..self.clone() }
    }

    /// Inside a text or a hash, the parts of a collection are no parts of the attribute.
    pub(super) fn inside(&self, step: &Step<'_>) -> Self {
        let feeds = if self.passage.is_altered {
            Rc::clone(&self.feeds)
        } else {
            [&*self.feeds, &path::written(std::slice::from_ref(step))].concat().into()
        };
        Self { feeds, is_inside: true, ..self.clone() }
    }

    pub(super) fn altered(&self) -> Self {
        Self { passage: Passage { is_altered: true, ..self.passage }, ..self.clone() }
    }

    pub(super) fn deciding(&self) -> Self {
        Self { passage: Passage { is_altered: true, is_deciding: true, ..self.passage }, ..self.clone() }
    }

    pub(super) fn perhaps_unused(&self) -> Self {
        Self { passage: Passage { may_be_unused: true, ..self.passage }, ..self.clone() }
    }

    pub(super) fn with_fallback_if(&self, has_fallback: bool) -> Self {
        Self { has_fallback: self.has_fallback || has_fallback, ..self.clone() }
    }

    pub(super) fn conditional_if(&self, is_undecided: bool) -> Self {
        Self {
            passage: Passage { is_conditional: self.passage.is_conditional || is_undecided, ..self.passage },
            ..self.clone()
        }
    }
}
