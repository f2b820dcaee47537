//! The call of a file function that a cure replaces, or makes wait.

use crate::advice::cures::blocks::{enclosure, text};
use crate::advice::cures::bridge::Bridge;
use crate::advice::cures::waiting::catches;
use crate::advice::edit::Edit;
use crate::advice::enclosure::Enclosure;
use crate::advice::obstacle::Obstacle;
use crate::advice::subject::Subject;
use crate::base::address::{Address, parent_module};
use crate::catalogue::{Pairs, entry};
use crate::evidence::graph::Graph;
use crate::model::syntax::{Expr, ExprKind, Site};
use crate::model::trail::End;

/// The call of a file function that a trail ends in.
pub(super) struct FileCall<'a> {
    pub function: &'a str,
    pub site: Site,
    arguments: &'a [Expr],
    pub enclosure: Enclosure<'a>,
}

impl<'a> FileCall<'a> {
    pub(super) fn of(subject: &Subject<'_, 'a>) -> Result<Self, Obstacle> {
        let origin = subject.blame.origin.as_ref().filter(|origin| matches!(origin.end, End::File { .. }));
        let site = origin.and_then(|origin| origin.site()).ok_or(Obstacle::Choice)?;
        let enclosure = enclosure(subject.graph, site).ok_or(Obstacle::Form)?;
        match &enclosure.expression.kind {
            ExprKind::Call(function, arguments) if !arguments.is_empty() => {
                Ok(Self { function, site, arguments, enclosure })
            }
            _ => Err(Obstacle::Form),
        }
    }

    pub(super) fn path(&self) -> &'a Expr {
        &self.arguments[0]
    }

    pub(super) fn has_fallback(&self) -> bool {
        self.enclosure.ancestors.iter().any(|outer| catches(outer))
    }

    /// The expression that gives from `source` what the call reads of the file, by a row's expressions.
    pub(super) fn read_from(&self, reads: Pairs, source: &str) -> Result<String, Obstacle> {
        let function = if self.function == "templatefile" { "file" } else { self.function };
        Ok(entry(reads, function).ok_or(Obstacle::Form)?.replace("{}", source))
    }

    /// The edit that puts such an expression in the call's place.
    pub(super) fn replaced_by(&self, graph: &Graph<'_>, read: String) -> Result<Edit, Obstacle> {
        if self.function != "templatefile" {
            return Ok(Edit::Replace { site: self.site, text: read });
        }
        let rest = Site { start: self.path().site.ok_or(Obstacle::Form)?.end, ..self.site };
        Ok(Edit::Replace {
            site: self.site,
            text: format!("templatestring({read}{}", graph.material.source.text(rest)),
        })
    }

    /// The instance of the module that the call stands in: the victim's, or one on the way to it or to the writer.
    pub(super) fn module(&self, subject: &Subject<'_, '_>, writer: &Address<'_>) -> Result<String, Obstacle> {
        let hops = subject.blame.origin.iter().flat_map(|origin| &origin.hops).filter_map(|hop| hop.via.as_deref());
        let victim = Address::scan(subject.address()).map_or("", |victim| victim.module);
        let inner = hops
            .filter_map(|via| Some(&via[..via.rfind("local.").or(via.rfind("var."))?]))
            .chain([victim, writer.module]);
        let mut all =
            inner.flat_map(|module| std::iter::successors(Some(module), |module| Some(parent_module(module)?.0)));
        let holds_call = |module: &&str| {
            subject
                .graph
                .root()
                .and_then(|root| root.module(module))
                .is_some_and(|placed| placed.folder == self.enclosure.folder)
        };
        all.find(holds_call).map(str::to_owned).ok_or(Obstacle::Form)
    }

    /// Carries an expression of the writer's module to the call. `{}` in it stands for the writer's instance. `name`
    /// and `default` are those of the variables on the way.
    pub(super) fn bring(
        &self,
        subject: &Subject<'_, 'a>,
        writer: &Address<'_>,
        expression: &str,
        (name, default): (&str, Option<&str>),
    ) -> Result<(Vec<Edit>, String), Obstacle> {
        let (graph, to) = (subject.graph, self.module(subject, writer)?);
        let bridge = Bridge {
            graph,
            from: writer.module,
            to: &to,
            victim: subject.address(),
            place: &self.enclosure,
            name,
            default,
        };
        if !expression.contains("{}") {
            return bridge.carry(expression.to_owned());
        }
        // The path names the very instance, where it is taken from that.
        let in_path = text(graph, self.path().site).and_then(|path| Some(path.rsplit_once('.')?.0));
        let instance = match in_path.filter(|instance| writer.module == to && instance.starts_with(writer.local)) {
            Some(instance) => instance.to_owned(),
            None => bridge.instance(writer)?,
        };
        bridge.carry(expression.replace("{}", &instance))
    }
}
