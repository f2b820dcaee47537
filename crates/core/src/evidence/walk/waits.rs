//! What a block waits for, and which provider configuration it has.

use std::rc::Rc;

use super::Walker;
use super::scope::{Scope, literal_steps};
use crate::base::address::Address;
use crate::base::path;
use crate::model::syntax::{Body, Expr};
use crate::model::trail::{Place, Wait};

const NO_RESOURCES: [&str; 9] = ["var", "local", "module", "data", "path", "each", "count", "terraform", "ephemeral"];

impl<'a> Walker<'a> {
    /// The `depends_on` of a block and of each module call round it, and what triggers the block's replacement.
    pub(super) fn waits(&self, address: &Address<'_>, body: &'a Body, scope: &Scope<'a>) -> Vec<Wait> {
        let targets = |list: &Expr, module: &str| -> Vec<String> {
            let target = |(name, steps): (&str, Vec<_>)| format!("{module}{name}{}", written_address(&steps));
            list.items().iter().filter_map(literal_steps).map(target).collect()
        };
        let triggers = body.lifecycle("replace_triggered_by").map(|list| targets(list, &scope.frame.address));
        let mut waits = Vec::from_iter(triggers.map(|targets| Wait { targets, ..Wait::default() }));
        let (mut body, mut frame, mut holder) = (body, &scope.frame, address.resource());
        loop {
            if let Some(list) = body.argument("depends_on") {
                waits.push(Wait {
                    holder: Some(holder.replace(path::ANY_KEY, "")),
                    targets: targets(&list.value, &frame.address),
                    place: list.site.map(Place::Site),
                });
            }
            let Some((call, outer)) = &frame.caller else { return waits };
            (body, holder, frame) = (call, frame.address.trim_end_matches('.'), &outer.frame);
        }
    }

    /// A data source also waits for the resources that its own block names.
    pub(super) fn read_waits(&self, address: &Address<'_>, body: &'a Body) -> Vec<Wait> {
        let Some(frame) = self.frame(address.module) else { return Vec::new() };
        let mut targets = Vec::new();
        body.each_value(&mut |value| {
            value.walk(&mut |part| {
                if let [kind, name, ..] = part.names()[..]
                    && !NO_RESOURCES.contains(&kind)
                {
                    targets.push(format!("{}{kind}.{name}", frame.address));
                }
            });
        });
        let mut waits = self.waits(address, body, &Scope::of(frame));
        targets.retain(|target| !waits.iter().any(|wait| wait.targets.contains(target)));
        waits.extend((!targets.is_empty()).then_some(Wait { holder: None, targets, place: None }));
        waits
    }

    pub(super) fn provider(
        &self,
        address: &Address<'_>,
        body: &'a Body,
        scope: &Scope<'a>,
    ) -> Option<(&'a Body, Scope<'a>)> {
        let by_type = || vec![address.resource_type.split('_').next().unwrap_or("")];
        let mut wanted: Vec<&str> = body.value("provider").map_or_else(by_type, Expr::names);
        let mut frame = &scope.frame;
        loop {
            let is_wanted = |labels: &[String], settings: &'a Body| {
                labels.first().map(String::as_str) == wanted.first().copied()
                    && settings.value("alias").and_then(Expr::literal_text) == wanted.get(1).copied()
            };
            if let Some(block) =
                frame.placed.module.providers.iter().find(|block| is_wanted(&block.labels, &block.body))
            {
                return Some((&block.body, Scope::of(Rc::clone(frame))));
            }
            let (call, outer) = frame.caller.as_ref()?;
            if let Some(crate::model::syntax::ExprKind::Object(passed)) = call.value("providers").map(|map| &map.kind) {
                let is_key =
                    |key: &Expr| key.names() == wanted || wanted.len() == 1 && key.literal_text() == Some(wanted[0]);
                wanted = passed.iter().find(|(key, _)| is_key(key)).map_or(wanted.clone(), |(_, value)| value.names());
            }
            frame = &outer.frame;
        }
    }
}

/// After the names of an address comes at most a key, which `written` would put behind a dot.
fn written_address(steps: &[path::Step<'_>]) -> String {
    let names = if steps.len() > 1 && matches!(steps.last(), Some(path::Step::Index(_))) {
        &steps[..steps.len() - 1]
    } else {
        steps
    };
    path::written(&names[..names.len().min(2)])
}
