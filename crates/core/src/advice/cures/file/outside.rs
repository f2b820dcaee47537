//! Cures for a file or a path that something outside the configuration changes.

use super::call::FileCall;
use crate::advice::cures::blocks::{block, enclosure, free_resource_name, text};
use crate::advice::edit::{Edit, NewValue};
use crate::advice::enclosure::is_movable;
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::{Address, keyless, parent_module, resource_type};
use crate::base::text::is_identifier;
use crate::catalogue::files::FileType;
use crate::evidence::reason::Fact;
use crate::model::syntax::{Expr, ExprKind};

/// For a file that nothing in the configuration writes.
pub(crate) fn through_data_source(subject: &Subject<'_, '_>) -> Remedy {
    let since = FileType::reader().and_then(|row| row.since).map(|since| since.to_string()).unwrap_or_default();
    let remedy = Remedy {
        method: "read-once",
        title: "Read the file once, through a data source",
        detail: "A `local_file` data source keeps its result in the plan. Take the attribute of the same form: contents for contents, \
            and a hash of the same algorithm and encoding.",
        risk: Caution,
        cost: "It misses what the apply itself writes, keeps the file in state, and needs `hashicorp/local` {since} or later.",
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
    let writes_files =
        |address: &str| graph.can_write_files(address) || FileType::writer(resource_type(address)).is_some();
    let is_other = |address: &str| keyless(address) != keyless(victim.text);
    if let Some(step) = graph.actors().iter().find(|actor| is_other(actor.address) && writes_files(actor.address)) {
        return Err(Obstacle::PossibleWriter(step.address.to_owned()));
    }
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
