//! Evaluates what is constant. The rest is an unknown value, and `None` is an expression that surely fails.

use std::rc::Rc;

use super::Walker;
use super::scope::{Binding, BindingKind, Scope, step_of, value_of};
use crate::base::path::Step;
use crate::base::value::Value;
use crate::model::bound::Bound;
use crate::model::syntax::{Access, Expr, ExprKind, For};

/// A longer text is no name of a file or key, and counts as unknown.
const MAX_TEXT_BYTES: usize = 64 * 1024;

type Evaluated = Option<Rc<Value>>;

fn known(value: Value) -> Evaluated {
    Some(Rc::new(value))
}

fn undecided() -> Evaluated {
    known(Value::unknown())
}

impl<'a> Walker<'a> {
    pub(super) fn constant(&self, expression: &'a Expr, scope: &Scope<'a>) -> Evaluated {
        self.fuel.set(Bound::ConstantSteps.limit());
        self.remembered(expression, scope)
    }

    /// Whether a local or a variable, by its kind and name, holds nothing that is unknown.
    pub(super) fn is_constant(&self, kind: &str, name: &str, scope: &Scope<'a>) -> bool {
        let (home, label) = (Scope::of(Rc::clone(&scope.frame)), format!("{kind}.{name}"));
        if let Some(known) = scope.frame.constants.borrow().get(&label) {
            return *known;
        }
        self.fuel.set(Bound::ConstantSteps.limit());
        let value = match scope.frame.placed.module.locals.get(name) {
            _ if kind == "var" => self.variable(name, &home),
            local => local.and_then(|local| self.remembered(&local.value, &home)),
        };
        let is_constant = value.is_some_and(|value| !value.any(&Value::is_unknown));
        scope.frame.constants.borrow_mut().insert(label, is_constant);
        is_constant
    }

    /// Whether an argument is null, or is an input of the root that no input gives and whose default is.
    pub(super) fn may_be_left_null(&self, expression: &'a Expr, scope: &Scope<'a>) -> bool {
        let Some(value) = self.constant(expression, scope) else { return false };
        let default = match expression.names()[..] {
            ["var", name] if scope.frame.caller.is_none() => scope.frame.placed.module.variables.get(name),
            _ => None,
        };
        let default = default.and_then(|declaration| declaration.value("default")?.literal());
        value.is_null() || value.is_unknown() && default.is_some_and(Value::is_null)
    }

    /// An expression outside any loop has one value in a module instance, however many ask for it.
    fn remembered(&self, expression: &'a Expr, scope: &Scope<'a>) -> Evaluated {
        match scope.innermost {
            Some(_) => self.evaluate(expression, scope),
            None => once(scope, std::ptr::from_ref(expression).addr(), &|| self.evaluate(expression, scope)),
        }
    }

    /// Copies cost fuel too, or a chain of locals that each hold the last one twice would have no end.
    fn copied(&self, value: &Value) -> Value {
        let is_too_large = value.any(&|_| self.fuel.replace(self.fuel.get().saturating_sub(1)) == 0);
        if is_too_large { Value::unknown() } else { value.clone() }
    }

    fn evaluate(&self, expression: &'a Expr, scope: &Scope<'a>) -> Evaluated {
        let is_too_deep = self.depth.get() > Bound::ConstantDepth.limit();
        if is_too_deep || self.fuel.replace(self.fuel.get().saturating_sub(1)) == 0 {
            self.stops.add(if is_too_deep { Bound::ConstantDepth } else { Bound::ConstantSteps }, &scope.frame.address);
            return undecided();
        }
        self.depth.set(self.depth.get() + 1);
        let value = self.by_kind(expression, scope);
        self.depth.set(self.depth.get() - 1);
        value
    }

    fn by_kind(&self, expression: &'a Expr, scope: &Scope<'a>) -> Evaluated {
        let inner = |expression| self.evaluate(expression, scope);
        let owned = |expression| inner(expression).map(|value| self.copied(&value));
        match &expression.kind {
            ExprKind::Literal(value) => known(value.clone()),
            ExprKind::Template(parts) if parts.len() == 1 => inner(&parts[0]),
            ExprKind::Template(parts) => {
                let parts = parts.iter().map(inner).collect::<Option<Vec<_>>>()?;
                let text: Option<String> = parts.iter().map(|part| part.primitive_text()).collect();
                text.filter(|text| text.len() < MAX_TEXT_BYTES)
                    .map_or_else(undecided, |text| known(Value::string(&text)))
            }
            ExprKind::List(items) => known(Value::List(items.iter().map(owned).collect::<Option<_>>()?)),
            ExprKind::Object(members) => {
                let pairs =
                    members.iter().map(|(key, value)| inner(key).zip(owned(value))).collect::<Option<Vec<_>>>()?;
                known(map_of(pairs))
            }
            ExprKind::Name(name) => {
                scope.binding(name).map_or_else(undecided, |binding| self.bound_value(binding, binding.kind))
            }
            ExprKind::Access(base, accesses) => self.access(base, accesses, scope),
            ExprKind::Call(name, arguments) if name == "try" => arguments.iter().find_map(inner),
            ExprKind::Call(name, arguments) if name == "can" => match inner(arguments.first()?) {
                Some(value) if value.any(&Value::is_unknown) => undecided(),
                value => known(Value::Bool(value.is_some())),
            },
            ExprKind::Call(name, arguments) => {
                let values = arguments.iter().map(owned).collect::<Option<Vec<_>>>()?;
                super::functions::call(name, values).map(Rc::new)
            }
            ExprKind::Conditional(parts) => match *inner(&parts[0])? {
                Value::Bool(holds) => inner(&parts[if holds { 1 } else { 2 }]),
                _ => undecided(),
            },
            ExprKind::For(parts) => self.looped(parts, scope),
            ExprKind::Operation(operator, operands) => {
                let values =
                    operands.iter().map(|operand| inner(operand).or_else(undecided)).collect::<Option<Vec<_>>>()?;
                Some(super::functions::operate(operator, &values))
            }
            ExprKind::Opaque(_) => undecided(),
        }
    }

    fn bound_value(&self, binding: &Binding<'a>, kind: BindingKind) -> Evaluated {
        match (kind, binding.collection) {
            (BindingKind::Key, _) => known(value_of(&binding.key)),
            (BindingKind::Value, _) if binding.element.is_some() => binding.element.clone(),
            (BindingKind::Value, Some(collection)) => {
                let all = self.remembered(collection, &binding.outer)?;
                element(&all, &binding.key).map_or_else(undecided, |value| known(self.copied(value)))
            }
            _ => undecided(),
        }
    }

    fn access(&self, base: &'a Expr, accesses: &'a [Access], scope: &Scope<'a>) -> Evaluated {
        let (start, rest) = match (&base.kind, accesses) {
            (ExprKind::Name(kind), [Access::Attribute(name), rest @ ..]) => {
                match (scope.binding(kind), kind.as_str()) {
                    (Some(binding), _) if binding.kind == BindingKind::Iterator => (
                        self.bound_value(binding, if name == "value" { BindingKind::Value } else { BindingKind::Key })?,
                        rest,
                    ),
                    (Some(binding), _) => (self.bound_value(binding, binding.kind)?, accesses),
                    (None, "var") => (self.variable(name, scope)?, rest),
                    (None, "local") => {
                        let Some(local) = scope.frame.placed.module.locals.get(name) else { return undecided() };
                        (self.remembered(&local.value, &Scope::of(Rc::clone(&scope.frame)))?, rest)
                    }
                    (None, "path") if name == "module" => {
                        return known(Value::string(&format!("./{}", scope.frame.placed.folder)));
                    }
                    (None, "path") if name == "root" => {
                        return known(Value::string(&format!("./{}", self.root.folder)));
                    }
                    _ => return undecided(),
                }
            }
            _ => (self.evaluate(base, scope)?, accesses),
        };
        let mut value = &*start;
        for access in rest {
            let step = match access {
                Access::Attribute(name) => Step::Key(name.as_str().into()),
                Access::Index(index) => step_of(&*self.evaluate(index, scope)?),
                Access::Splat => Step::Any,
            };
            if value.is_unknown() || step == Step::Any {
                return undecided();
            }
            value = element(value, &step)?;
        }
        if rest.is_empty() { Some(Rc::clone(&start)) } else { known(self.copied(value)) }
    }

    fn variable(&self, name: &str, scope: &Scope<'a>) -> Evaluated {
        let Some(declaration) = scope.frame.placed.module.variables.get(name) else { return undecided() };
        once(scope, std::ptr::from_ref(declaration).addr(), &|| {
            let default =
                || declaration.value("default").map_or_else(undecided, |default| self.evaluate(default, scope));
            let given = match &scope.frame.caller {
                Some((call, outer)) => call.value(name).map_or_else(default, |argument| self.evaluate(argument, outer)),
                None => self.root_variable(name, scope),
            };
            let refuses_null = declaration.value("nullable").is_some_and(|nullable| !nullable.is_true());
            let given = if refuses_null && given.as_deref() == Some(&Value::Null) { default() } else { given };
            let mut value = self.copied(given.as_deref().unwrap_or(&Value::unknown()));
            declaration.value("type").into_iter().for_each(|kind| self.conform(&mut value, kind, scope));
            known(value)
        })
    }

    /// By the plan, or by a `.tfvars` file that the user named. A default says nothing of what the command line gave.
    pub(super) fn root_variable(&self, name: &str, scope: &Scope<'a>) -> Evaluated {
        if !self.root.prefix.is_empty() {
            return undecided();
        }
        if let Some(value) = self.plan.and_then(|plan| plan.links().variables.as_ref()?.get(name)) {
            return known(value.clone());
        }
        self.root.configuration.given_variables.get(name).map_or_else(undecided, |given| self.remembered(given, scope))
    }

    /// Fills in the defaults of a type's optional attributes, and converts what would compare otherwise than it is typed.
    fn conform(&self, value: &mut Value, kind: &'a Expr, scope: &Scope<'a>) {
        let ExprKind::Call(name, arguments) = &kind.kind else {
            match (value.primitive_text(), &*value) {
                (Some(text), _) if kind.is_name("string") => *value = Value::string(text),
                (Some(text), Value::String(_)) if kind.is_name("bool") => *value = Value::Bool(text == "true"),
                (Some(text), Value::String(_)) if kind.is_name("number") => *value = Value::Number(text.into()),
                _ => {}
            }
            return;
        };
        let Some(inner) = arguments.first() else { return };
        match (name.as_str(), &inner.kind, &mut *value) {
            ("optional", ..) => {
                if value.is_null()
                    && let Some(default) = arguments.get(1).and_then(|default| self.evaluate(default, scope))
                {
                    *value = self.copied(&default);
                }
                self.conform(value, inner, scope);
            }
            ("object", ExprKind::Object(attributes), Value::Map(_)) => {
                let conformed = attributes.iter().filter_map(|(key, kind)| {
                    let name = key.literal_text()?;
                    let mut member = value.get(name).cloned().unwrap_or(Value::Null);
                    self.conform(&mut member, kind, scope);
                    Some((name.into(), member))
                });
                *value = Value::map(conformed.collect());
            }
            ("set", _, Value::List(_)) => {
                *value = super::functions::call("toset", vec![value.clone()]).unwrap_or(Value::unknown())
            }
            ("list", _, Value::List(all)) => all.iter_mut().for_each(|one| self.conform(one, inner, scope)),
            ("map", _, Value::Map(all)) => all.iter_mut().for_each(|(_, one)| self.conform(one, inner, scope)),
            _ => {}
        }
    }

    fn looped(&self, parts: &'a For, scope: &Scope<'a>) -> Evaluated {
        let collection = self.evaluate(&parts.collection, scope)?;
        if !collection.is_collection() || parts.is_grouped {
            return undecided();
        }
        let listed = collection.elements().iter().enumerate().map(|(index, one)| (Step::Index(index), one));
        let keyed = collection.members().iter().map(|(key, one)| (Step::Key(key.to_string().into()), one));
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        for (key, one) in listed.chain(keyed) {
            let outer = parts
                .key_name
                .as_ref()
                .map_or(scope.clone(), |name| scope.bound(name, BindingKind::Key, None, key.clone()));
            let element = known(self.copied(one));
            let inner = outer.with(Binding {
                name: &parts.value_name,
                kind: BindingKind::Value,
                collection: None,
                key,
                element,
                outer: outer.clone(),
            });
            match parts
                .condition
                .as_ref()
                .map(|condition| self.evaluate(condition, &inner))
                .unwrap_or(known(Value::Bool(true)))?
                .as_ref()
            {
                Value::Bool(true) => {}
                Value::Bool(false) => continue,
                _ => return undecided(),
            }
            let value = self.copied(&*self.evaluate(&parts.value, &inner)?);
            match &parts.key {
                Some(key) => pairs.push((self.evaluate(key, &inner)?, value)),
                None => items.push(value),
            }
        }
        known(if parts.key.is_some() { map_of(pairs) } else { Value::List(items) })
    }
}

fn once(scope: &Scope<'_>, key: usize, evaluate: &dyn Fn() -> Evaluated) -> Evaluated {
    let values = &scope.frame.values;
    if let Some(earlier) = values.borrow().get(&key) {
        return earlier.clone();
    }
    // What refers to itself finds this, and ends.
    values.borrow_mut().insert(key, undecided());
    let value = evaluate();
    values.borrow_mut().insert(key, value.clone());
    value
}

fn map_of(pairs: Vec<(Rc<Value>, Value)>) -> Value {
    let members: Option<Vec<(Box<str>, Value)>> =
        pairs.into_iter().map(|(key, value)| Some((key.primitive_text()?.into(), value))).collect();
    members.map_or(Value::unknown(), Value::merged)
}

pub(super) fn element<'v>(collection: &'v Value, step: &Step<'_>) -> Option<&'v Value> {
    match (collection, step) {
        (Value::Map(_), Step::Key(key)) => collection.get(key),
        (Value::Map(_), Step::Index(index)) => collection.get(&index.to_string()),
        (Value::List(all), Step::Index(index)) => all.get(*index),
        (Value::List(all), Step::Key(key)) => all.get(key.parse::<usize>().ok()?),
        _ => None,
    }
}
