//! All that an edited expression feeds, in every root that was given.

use std::collections::{BTreeSet, HashMap};

use super::calls::CallTree;
use super::carry::{Carrier, Handling, Key, Part, Parts, picked, under};
use crate::base::address::resource_type;
use crate::base::shape::IDENTITY_NAMES;
use crate::model::holders::{Contents, Holder};
use crate::model::syntax::{Body, Expr, Site};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use<'a> {
    /// A top-level argument or block of a resource.
    Argument { block: Option<Site>, resource_type: String, name: &'a str },
    /// `count`, or the keys of `for_each`.
    Instances,
    /// An output of a root, which another state can read.
    Output { is_marked_sensitive: bool },
    /// A provider's settings, a module that was not given, or the callers of one that was given alone.
    Unseen,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reader<'a> {
    pub root_folder: &'a str,
    pub address: String,
    pub used_as: Use<'a>,
    pub handling: Handling,
}

/// How far what is new about a value goes beyond the argument of a resource that takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// The resource is named as affected, or holds that value already.
    EndsThere,
    /// A sensitive mark goes to all that reads the argument.
    ToItsReaders,
    /// An unknown value plans an update, which can make every computed attribute unknown too.
    ToAllItComputes,
}

/// `folder` is that of the module which holds the site.
pub(super) fn of<'a>(tree: &CallTree<'a>, folder: &str, edited: Site, spread: Spread) -> BTreeSet<Reader<'a>> {
    let mut flow =
        Flow { tree, edited, spread, reached: HashMap::new(), pending: Vec::new(), readers: BTreeSet::new() };
    for &node in tree.of_folder(folder) {
        flow.pending.extend(tree.nodes[node].placed.module.holders().at(edited).map(|holder| (node, holder.clone())));
    }
    while let Some((node, holder)) = flow.pending.pop() {
        flow.look_at(node, &holder);
    }
    flow.readers
}

struct Flow<'t, 'a> {
    tree: &'t CallTree<'a>,
    edited: Site,
    spread: Spread,
    /// For each node, what has reached its locals, variables, calls and resources.
    reached: HashMap<usize, HashMap<Holder, Parts>>,
    pending: Vec<(usize, Holder)>,
    readers: BTreeSet<Reader<'a>>,
}

impl<'a> Flow<'_, 'a> {
    fn reach(&mut self, node: usize, holder: Holder, parts: Parts) {
        if parts.is_empty() {
            return;
        }
        let users = self.tree.nodes[node].placed.module.holders().users(&holder);
        let known = self.reached.entry(node).or_default().entry(holder).or_default();
        if !parts.is_subset(known) {
            known.extend(parts);
            self.pending.extend(users.iter().map(|user| (node, user.clone())));
        }
    }

    fn add_reader(&mut self, node: usize, name: &str, used_as: Use<'a>, parts: &Parts) {
        let node = &self.tree.nodes[node];
        if let Some(handling) = parts.iter().map(|part| part.handling).max() {
            let address = format!("{}{name}", node.address);
            self.readers.insert(Reader { root_folder: node.root_folder, address, used_as, handling });
        }
    }

    fn look_at(&mut self, node: usize, holder: &Holder) {
        let module = self.tree.nodes[node].placed.module;
        let reached = self.reached.get(&node).cloned().unwrap_or_default();
        let carrier = Carrier { edited: self.edited, reached: &reached, bound: Vec::new() };
        match (holder, module.contents(holder)) {
            (_, Some(Contents::Value(value))) => self.reach(node, holder.clone(), carrier.parts(value)),
            (Holder::Variable(_), Some(Contents::Block(body))) => {
                let of_default = body.value("default").map(|default| carrier.parts(default)).unwrap_or_default();
                let of_type = body.value("type").map(|kind| optional_defaults(kind, &carrier)).unwrap_or_default();
                self.reach(node, holder.clone(), &of_default | &of_type);
            }
            (Holder::Output(name), Some(Contents::Block(body))) => {
                self.output(node, name, body, body.value("value").map(|value| carrier.parts(value)).unwrap_or_default())
            }
            (Holder::Call(name), Some(Contents::Block(body))) => {
                let carrier = self.repeated(node, &format!("module.{name}"), body, &carrier);
                self.call(node, name, body, &carrier);
            }
            (Holder::Resource(local), Some(Contents::Block(body))) => {
                let carrier = self.repeated(node, local, body, &carrier);
                for (name, parts) in arguments(body, &carrier) {
                    let used_as =
                        Use::Argument { block: body.site, resource_type: resource_type(local).to_owned(), name };
                    self.add_reader(node, local, used_as, &parts);
                    self.reach(node, holder.clone(), passed_on(body, name, parts, self.spread));
                }
            }
            (Holder::Provider(at), Some(Contents::Block(body))) => {
                let name = format!("provider.{}", module.providers[*at].labels.join("."));
                arguments(body, &carrier)
                    .iter()
                    .for_each(|(_, parts)| self.add_reader(node, &name, Use::Unseen, parts));
            }
            _ => {}
        }
    }

    /// Notes what decides a block's instances, and returns the carrier for what is inside one.
    fn repeated<'c>(&mut self, node: usize, name: &str, body: &'c Body, carrier: &Carrier<'c>) -> Carrier<'c> {
        let switches = [body.value("count"), body.value("for_each"), body.lifecycle("enabled")];
        let parts: Parts = switches.into_iter().flatten().flat_map(|switch| carrier.parts(switch)).collect();
        let (deciding, in_values) = parts.into_iter().partition(|part| part.keys.is_empty());
        self.add_reader(node, name, Use::Instances, &deciding);
        carrier.binding("each", under(&Key::named("value"), picked(&Key::Any, in_values)))
    }

    fn call<'c>(&mut self, node: usize, name: &str, body: &'c Body, carrier: &Carrier<'c>) {
        for (input, parts) in arguments(body, carrier) {
            match self.tree.nodes[node].children.get(name) {
                Some(&child) => self.reach(child, Holder::Variable(input.to_owned()), parts),
                None => self.add_reader(node, &format!("module.{name}"), Use::Unseen, &parts),
            }
        }
    }

    fn output(&mut self, node: usize, name: &str, body: &Body, parts: Parts) {
        let Some((parent, call)) = self.tree.nodes[node].parent else {
            let is_marked_sensitive = body.value("sensitive").is_some_and(Expr::is_true);
            let used_as =
                if self.tree.nodes[node].has_unseen_caller { Use::Unseen } else { Use::Output { is_marked_sensitive } };
            return self.add_reader(node, &format!("output.{name}"), used_as, &parts);
        };
        let call_body = &self.tree.nodes[parent].placed.module.calls[call];
        self.reach(parent, Holder::Call(call.to_owned()), of_instances(call_body, under(&Key::named(name), parts)));
    }
}

fn of_instances(block: &Body, parts: Parts) -> Parts {
    if block.sets("count") || block.sets("for_each") { under(&Key::Any, parts) } else { parts }
}

/// The parts of a resource that are affected by what has reached one of its arguments.
fn passed_on(resource: &Body, argument: &str, parts: Parts, spread: Spread) -> Parts {
    if parts.is_empty() || spread == Spread::EndsThere {
        return Parts::new();
    }
    // The keys inside a block are not followed, so all of the argument counts.
    let whole = || Parts::from([Part { keys: Vec::new(), handling: Handling::Inspected }]);
    let mut affected = under(&Key::named(argument), whole());
    if spread == Spread::ToAllItComputes {
        let kept = resource.member_names().chain(IDENTITY_NAMES);
        affected.extend(under(&Key::AnyBut(kept.map(str::to_owned).collect()), whole()));
    }
    of_instances(resource, affected)
}

/// What reaches each argument and nested block of a body.
fn arguments<'b: 'c, 'c>(body: &'b Body, carrier: &Carrier<'c>) -> Vec<(&'b str, Parts)> {
    let given =
        body.arguments.iter().filter(|argument| !matches!(&*argument.name, "count" | "for_each" | "depends_on"));
    let mut found: Vec<(&str, Parts)> =
        given.map(|argument| (&*argument.name, carrier.parts(&argument.value))).collect();
    for block in &body.blocks {
        let mut inner = carrier.clone();
        if let Some((iterator, collection)) = block.iterator().zip(block.body.value("for_each")) {
            let (deciding, in_values): (Parts, Parts) =
                carrier.parts(collection).into_iter().partition(|part| part.keys.is_empty());
            inner = carrier.binding(iterator, under(&Key::named("value"), picked(&Key::Any, in_values)));
            found.push((block.generated_name(), deciding));
        }
        found.extend(arguments(&block.body, &inner).into_iter().map(|(_, parts)| (block.generated_name(), parts)));
    }
    found
}

/// The parts of a variable that the defaults in its type fill.
fn optional_defaults<'c>(kind: &'c Expr, carrier: &Carrier<'c>) -> Parts {
    use crate::model::syntax::ExprKind::{Call, Object};
    match &kind.kind {
        Call(name, arguments) if let Some((inner, default)) = arguments.split_first() => {
            let parts = optional_defaults(inner, carrier);
            match name.as_str() {
                "optional" => {
                    parts.into_iter().chain(default.iter().flat_map(|default| carrier.parts(default))).collect()
                }
                "object" => parts,
                _ => under(&Key::Any, parts),
            }
        }
        Object(attributes) => {
            let of_attribute = |(name, kind): &'c (Expr, Expr)| under(&Key::of(name), optional_defaults(kind, carrier));
            attributes.iter().flat_map(of_attribute).collect()
        }
        _ => Parts::new(),
    }
}
