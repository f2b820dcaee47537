//! Cures for a file that differs between plan and apply. Each gives the same form and encoding as the function did.

use std::collections::HashSet;

use super::blocks::{block, enclosure, free_resource_name, text};
use super::bridge::Bridge;
use super::waiting::{all_ids, catches, unknown_with};
use crate::advice::edit::{Edit, NewValue, Unknown};
use crate::advice::enclosure::{Enclosure, is_movable};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::{Address, parent_module};
use crate::base::text::is_identifier;
use crate::catalogue::files::FileType;
use crate::catalogue::{Pairs, entry};
use crate::evidence::graph::Graph;
use crate::evidence::reason::Fact;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Body, Expr, ExprKind, Site};
use crate::model::trail::End;

/// The call of a file function that a trail ends in.
struct FileCall<'a> {
    function: &'a str,
    site: Site,
    arguments: &'a [Expr],
    enclosure: Enclosure<'a>,
}

impl<'a> FileCall<'a> {
    fn of(subject: &Subject<'_, 'a>) -> Result<Self, Obstacle> {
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

    fn path(&self) -> &'a Expr {
        &self.arguments[0]
    }

    fn has_fallback(&self) -> bool {
        self.enclosure.ancestors.iter().any(|outer| catches(outer))
    }

    /// The expression that gives from `source` what the call reads of the file, by a row's expressions.
    fn read_from(&self, reads: Pairs, source: &str) -> Result<String, Obstacle> {
        let function = if self.function == "templatefile" { "file" } else { self.function };
        Ok(entry(reads, function).ok_or(Obstacle::Form)?.replace("{}", source))
    }

    /// The edit that puts such an expression in the call's place.
    fn replaced_by(&self, graph: &Graph<'_>, read: String) -> Result<Edit, Obstacle> {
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
    fn module(&self, subject: &Subject<'_, '_>, writer: &Address<'_>) -> Result<String, Obstacle> {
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

    /// Carries an expression of the writer's module to the call. `{}` in it stands for the writer's instance.
    fn bring(
        &self,
        subject: &Subject<'_, 'a>,
        writer: &Address<'_>,
        expression: &str,
        name: &str,
    ) -> Result<(Vec<Edit>, String), Obstacle> {
        let (graph, to) = (subject.graph, self.module(subject, writer)?);
        let bridge =
            Bridge { graph, from: writer.module, to: &to, victim: subject.address(), place: &self.enclosure, name };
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

/// Takes the contents, or their hash, from the resource that writes the file.
pub(crate) fn from_writer(subject: &Subject<'_, '_>) -> Option<Remedy> {
    if subject.blame.origin.as_ref().is_some_and(|origin| origin.has_inexact_writer()) {
        return None;
    }
    let writer = subject.blame.culprit.as_ref()?;
    let row = FileType::writer(Address::scan(&writer.address)?.typed())?;
    Some(Remedy {
        method: "from-writer",
        title: "Take the value from {culprit}, not from the disk",
        detail: "Its attributes follow the plan, while the file on disk is the old one until apply. Keep the form: contents for \
            contents, and a hash of the same algorithm and encoding. The next plan shows the value that the new file has.",
        risk: if row.caveat.is_some() { Caution } else { Safe },
        cost: row.caveat.unwrap_or(NO_COST),
        edits: from_writer_in_source(subject, writer, row),
        new_value: if row.needs.is_some_and(|contents| is_always_known(subject.graph, writer, contents)) {
            NewValue::Same
        } else {
            NewValue::Late(Unknown::AlsoWhenItStays)
        },
        ..edit()
    })
}

/// The file on disk is known in every plan. An argument is so only if it takes nothing from a resource.
fn is_always_known(graph: &Graph<'_>, writer: &Suspect, argument: &str) -> bool {
    let all_instances = Address::scan(&writer.address).map(|address| address.with_any_keys());
    let Some(trail) = all_instances.and_then(|pattern| graph.trail(&pattern, &format!(".{argument}"))) else {
        return false;
    };
    trail.origins.iter().all(|origin| !origin.can_be_unknown() || matches!(origin.end, End::File { .. }))
}

fn from_writer_in_source(subject: &Subject<'_, '_>, writer: &Suspect, row: &FileType) -> Result<Vec<Edit>, Obstacle> {
    let (call, address) = (FileCall::of(subject)?, Address::scan(&writer.address).ok_or(Obstacle::Form)?);
    let resource = subject.graph.root().and_then(|root| root.block(&writer.address)).ok_or(Obstacle::Form)?;
    let is_repeated = resource.sets("count") || resource.sets("for_each");
    // Where another input can give the contents, this one can be null.
    let is_sole_input = |needed: &str| row.inputs.iter().all(|input| resource.sets(input) == (*input == needed));
    if row.needs.is_some_and(|needed| !is_sole_input(needed)) || has_branches(call.path()) {
        return Err(Obstacle::Form);
    }
    // Without a plan, nothing says which instance writes this file.
    if is_repeated
        && address.key.is_empty()
        && !text(subject.graph, call.path().site).is_some_and(|path| path.starts_with(address.local))
    {
        return Err(Obstacle::Shared);
    }
    if !always_reads_file_of(subject, &call, &address, resource) {
        return Err(Obstacle::Shared);
    }
    let name =
        if call.function == "templatefile" { "template" } else { call.function.strip_prefix("file").unwrap_or("") };
    let name = format!("file_{}", if name.is_empty() { "content" } else { name });
    let (mut edits, read) = call.bring(subject, &address, &call.read_from(row.reads, "{}")?, &name)?;
    // A test for the file would still look at the disk.
    let guard = call.enclosure.parent().filter(|parent| is_guard_of(subject.graph, parent, &call));
    match guard.and_then(|guard| guard.site) {
        Some(site) if call.function != "templatefile" => edits.push(Edit::Replace { site, text: read }),
        Some(_) => return Err(Obstacle::Form),
        None => edits.push(call.replaced_by(subject.graph, read)?),
    }
    Ok(edits)
}

/// One call serves every instance of its block and of its module, and each caller of that. Each can give it another path.
fn always_reads_file_of(subject: &Subject<'_, '_>, call: &FileCall<'_>, writer: &Address<'_>, resource: &Body) -> bool {
    let graph = subject.graph;
    let (Some(victim), Ok(module)) = (Address::scan(subject.address()), call.module(subject, writer)) else {
        return false;
    };
    let of_all_instances = graph.feeds(&victim.with_any_keys()).unwrap_or_default();
    let mut reads = of_all_instances.origins.iter().filter(|origin| origin.site() == Some(call.site)).peekable();
    if reads.peek().is_none() || !reads.all(|origin| origin.has_exact_writer()) {
        return false;
    }
    let path = text(graph, call.path().site).unwrap_or("");
    let is_writers_own = resource.arguments.iter().any(|argument| text(graph, argument.value.site) == Some(path));
    if path.starts_with(writer.local) || is_writers_own && writer.module == module {
        return true;
    }
    // The trail has seen only the instances and callers of the module that lie on the victim's way.
    let has_other_instances = module.contains('[') && !victim.module.starts_with(&module);
    let is_writer = |pattern: &&&str| graph.root().and_then(|root| root.block(pattern)?.site) == resource.site;
    let has_other_callers = || path.contains("var.") && graph.declared().iter().filter(is_writer).count() > 1;
    !has_other_instances && !has_other_callers()
}

/// Whether an expression is `fileexists(PATH) ? CALL : OTHERWISE`.
fn is_guard_of(graph: &Graph<'_>, expression: &Expr, call: &FileCall<'_>) -> bool {
    let ExprKind::Conditional(parts) = &expression.kind else { return false };
    let test = format!("fileexists({})", text(graph, call.path().site).unwrap_or(""));
    parts[1].site == Some(call.site) && text(graph, parts[0].site) == Some(&test)
}

/// A branch that is not taken today would be deleted with the call.
fn has_branches(path: &Expr) -> bool {
    let mut has_branches = false;
    path.walk(&mut |part| {
        has_branches |= match &part.kind {
            ExprKind::Call(name, _) => matches!(name.as_str(), "try" | "coalesce" | "lookup"),
            kind => matches!(kind, ExprKind::Conditional(_)),
        }
    });
    has_branches
}

/// Makes the path unknown until the writer has run, so that the function waits for it. It serves any function and writer.
pub(crate) fn after_writer(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let writer = subject.blame.culprit_or_sibling()?;
    Some(Remedy {
        method: "after-writer",
        title: "Have the read of the file wait for {upstream}",
        detail: "Make the path depend on its id, as in `element([PATH], length(WRITER.id))`. That id is unknown whenever it is to run, \
            so the function then waits until apply. Otherwise the file is read in the plan, as before.",
        fails_when: Some("The file is missing while nothing is to write it, as in a fresh checkout."),
        edits: after_writer_in_source(subject, writer),
        new_value: NewValue::Late(Unknown::AlsoWhenItStays),
        ..edit()
    })
}

fn after_writer_in_source(subject: &Subject<'_, '_>, writer: &Suspect) -> Result<Vec<Edit>, Obstacle> {
    let (graph, call) = (subject.graph, FileCall::of(subject)?);
    let address = Address::scan(&writer.address).ok_or(Obstacle::Form)?;
    let resource = graph.root().and_then(|root| root.block(&writer.address)).ok_or(Obstacle::Form)?;
    // The id of its own writer leaves alone the instances whose files stay as they are.
    let is_exact = !subject.blame.origin.as_ref().is_some_and(|origin| origin.has_inexact_writer())
        && subject.blame.culprit.is_some();
    let (mut edits, id) = match call.bring(subject, &address, "{}.id", "file_written") {
        Ok(own_id) if is_exact && !address.key.is_empty() => own_id,
        _ => call.bring(subject, &address, &all_ids(address.local, resource), "file_written")?,
    };
    // Terraform compares each call with any earlier one of the same arguments, so none may stay behind in the plan.
    // A test for the file, and a listing of its folder, have to wait too.
    let path = text(graph, call.path().site).ok_or(Obstacle::Form)?;
    let outermost = call.enclosure.ancestors.first().unwrap_or(&call.enclosure.expression);
    let is_beside_call = |site: Site| outermost.site.is_some_and(|outermost| outermost.contains(site));
    let mut waiting = HashSet::new();
    for other in graph.file_reads().of_path(path).iter().filter(|other| other.placed.folder == call.enclosure.folder) {
        let site = other.path.site.ok_or(Obstacle::Form)?;
        if is_beside_call(site) || is_movable(other.path, other.placed.module) {
            edits.push(Edit::Replace { site, text: unknown_with(path, &id) });
            waiting.insert(Some(site));
        }
    }
    // `try` would hide that two calls differ, and give its fallback.
    let mut left_behind = graph.file_reads().all().filter(|other| !waiting.contains(&other.path.site));
    if call.has_fallback()
        && left_behind.any(|other| other.function == call.function && may_name_one_file(other.path, call.path()))
    {
        return Err(Obstacle::Shared);
    }
    Ok(edits)
}

/// Only two literal endings can show that two paths differ.
fn may_name_one_file(one: &Expr, other: &Expr) -> bool {
    let ending = |path: &'_ Expr| match &path.kind {
        ExprKind::Template(parts) => parts.last()?.literal_text().map(str::to_owned),
        _ => path.literal_text().map(str::to_owned),
    };
    ending(one).zip(ending(other)).is_none_or(|(one, other)| one.ends_with(&other) || other.ends_with(&one))
}

/// For a file that nothing in the configuration writes.
pub(crate) fn through_data_source(subject: &Subject<'_, '_>) -> Remedy {
    let since = FileType::reader().and_then(|row| row.since).map(|since| since.to_string()).unwrap_or_default();
    let remedy = Remedy {
        method: "read-once",
        title: "Read the file once, through a data source",
        detail: "A `local_file` data source keeps its result in the plan. Take the attribute of the same form: contents for contents, \
            and a hash of the same algorithm and encoding.",
        risk: Caution,
        cost: "The file's contents are stored in state, and it needs the `hashicorp/local` provider, {since} or later.",
        fails_when: Some("The provider opens the file itself, and compares it with an earlier hash."),
        edits: through_data_in_source(subject),
        new_value: NewValue::Same,
        steps: Steps::Init,
        ..edit()
    };
    remedy.with("since", Fact::words(since))
}

fn through_data_in_source(subject: &Subject<'_, '_>) -> Result<Vec<Edit>, Obstacle> {
    let (graph, call) = (subject.graph, FileCall::of(subject)?);
    let (row, victim) = FileType::reader().zip(Address::scan(subject.address())).ok_or(Obstacle::Form)?;
    // A call that only some branches or instances make must not become a read that always happens.
    let branches = |outer: &&Expr| matches!(outer.kind, ExprKind::Conditional(_) | ExprKind::For(_));
    let is_guarded = call.has_fallback() || call.enclosure.ancestors.iter().any(branches);
    let is_optional = call.enclosure.block.is_some_and(|block| block.sets("count") || block.sets("for_each"));
    let path = text(graph, call.path().site).ok_or(Obstacle::Form)?;
    if is_guarded || is_optional || path.contains('\n') || !is_movable(call.path(), call.enclosure.module) {
        return Err(Obstacle::Form);
    }
    // The functions expand a leading `~`, and the data source does not.
    let is_surely_plain = path.starts_with('"')
        && !path.starts_with("\"~")
        && (!path.starts_with("\"$") || path.starts_with("\"${path."));
    let path = if is_surely_plain { path.to_owned() } else { format!("pathexpand({path})") };
    let wanted = match parent_module(victim.module) {
        Some((_, call_name, _)) if victim.name == "this" => call_name,
        _ => victim.name,
    };
    let name = free_resource_name(
        call.enclosure.module,
        row.resource,
        &format!("{}_file", if is_identifier(wanted) { wanted } else { "read" }),
    );
    let header = format!("data \"{}\" \"{name}\"", row.resource.trim_start_matches("data."));
    let mut blocks = call.enclosure.block.into_iter().chain(call.enclosure.module.resources.values());
    let after = blocks.find_map(|block| block.site).ok_or(Obstacle::Form)?;
    Ok(vec![
        call.replaced_by(graph, call.read_from(row.reads, &format!("{}.{name}", row.resource))?)?,
        Edit::AddBlock { after, text: block(&header, &[vec![format!("{} = {path}", row.argument)]]) },
    ])
}

pub(crate) fn relative_path(subject: &Subject<'_, '_>) -> Remedy {
    let without_abspath = || {
        let site = subject.blame.origin.as_ref()?.site()?;
        let ExprKind::Call(name, arguments) = &enclosure(subject.graph, site)?.expression.kind else { return None };
        let inner = text(subject.graph, arguments.first()?.site)?;
        (name == "abspath").then(|| Edit::Replace { site, text: inner.to_owned() })
    };
    Remedy {
        method: "relative-path",
        title: "Use a relative path",
        detail: "Build it from `path.module`, not from `path.cwd`, `abspath()` or the home directory. Or plan and apply in the same directory.",
        risk: Caution,
        cost: "The next plan shows the path changing once, which replaces a resource that cannot update it.",
        fails_when: Some("What takes the path runs in another directory."),
        edits: without_abspath().map(|edit| vec![edit]).ok_or(Obstacle::Choice),
        new_value: subject.own_argument(),
        ..edit()
    }
}
