//! Whether an expression can be sensitive, by what it is made from, in any call of its module.

use std::collections::HashSet;

use super::calls::CallTree;
use crate::base::shape::is_secret_name;
use crate::model::holders::{Contents, Holder};
use crate::model::syntax::{Expr, ExprKind};

pub(super) fn may_be_sensitive(tree: &CallTree<'_>, folder: &str, mentioned: &[Holder]) -> bool {
    let in_node = |node: &usize| Vec::from_iter(mentioned.iter().map(|holder| (*node, holder.clone())));
    let mut pending: Vec<(usize, Holder)> = tree.of_folder(folder).iter().flat_map(in_node).collect();
    let mut seen = HashSet::new();
    while let Some((at, holder)) = pending.pop() {
        let node = &tree.nodes[at];
        let Some(contents) = node.placed.module.contents(&holder) else { continue };
        if !seen.insert((at, holder.clone())) {
            continue;
        }
        if is_marked(&holder, contents) || names_secret(contents) {
            return true;
        }
        pending.extend(contents.references().into_iter().map(|used| (at, used)));
        match (&holder, node.parent) {
            (Holder::Variable(name), Some((parent, call))) => {
                let Some(given) = tree.nodes[parent].placed.module.calls[call].value(name) else { continue };
                if names_secret(Contents::Value(given)) {
                    return true;
                }
                pending.extend(Contents::Value(given).references().into_iter().map(|used| (parent, used)));
            }
            (Holder::Call(name), _) if let Some(&child) = node.children.get(name.as_str()) => {
                let outputs = tree.nodes[child].placed.module.outputs.keys();
                pending.extend(outputs.map(|output| (child, Holder::Output(output.clone()))));
            }
            _ => {}
        }
    }
    false
}

fn is_marked(holder: &Holder, contents: Contents<'_>) -> bool {
    match (holder, contents) {
        (Holder::Variable(_) | Holder::Output(_), Contents::Block(body)) => {
            body.value("sensitive").is_some_and(Expr::is_true)
        }
        (Holder::Resource(local), _) => local.contains("sensitive") || local.contains("random_password"),
        _ => false,
    }
}

/// A provider's schema can mark any attribute, so its name has to stand in for that.
fn names_secret(contents: Contents<'_>) -> bool {
    let mut is_found = false;
    contents.walk(&mut |part| {
        is_found |= matches!(&part.kind, ExprKind::Call(name, _) if name == "sensitive");
        is_found |= part.names().iter().skip(2).any(|attribute| is_secret_name(attribute));
    });
    is_found
}
