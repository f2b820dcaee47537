//! The functions and operators that decide branches and keys. The result of any other is unknown.

use std::rc::Rc;

use crate::base::value::Value;

fn number(value: &Value) -> Option<f64> {
    value.primitive_text()?.parse().ok()
}

fn whole(number: usize) -> Value {
    Value::Number(number.to_string().into())
}

/// `None` if the call surely fails.
pub(super) fn call(name: &str, mut arguments: Vec<Value>) -> Option<Value> {
    let items = |value: &Value| {
        value.elements().iter().chain(value.members().iter().map(|(_, member)| member)).cloned().collect::<Vec<_>>()
    };
    let is_decided = arguments.iter().all(|argument| !argument.is_unknown());
    Some(match (name, &arguments[..]) {
        ("coalesce", _) => arguments.into_iter().find(|value| !value.is_null() && value.as_str() != Some(""))?,
        _ if !is_decided => Value::unknown(),
        ("tolist", [collection]) if collection.is_collection() => Value::List(items(collection)),
        ("tomap" | "tolist" | "sensitive" | "nonsensitive", [_]) => arguments.pop()?,
        ("tostring", [value]) => value.primitive_text().map_or(value.clone(), Value::string),
        ("lower", [Value::String(text)]) if text.is_ascii() => Value::string(&text.to_ascii_lowercase()),
        ("upper", [Value::String(text)]) if text.is_ascii() => Value::string(&text.to_ascii_uppercase()),
        // A set's keys are its elements.
        ("toset", [collection]) => {
            let members: Option<Vec<(Box<str>, Value)>> =
                items(collection).into_iter().map(|one| Some((one.primitive_text()?.into(), one))).collect();
            let mut set = members.map_or(Value::unknown(), Value::map);
            if let Value::Map(members) = &mut set {
                members.dedup();
            }
            set
        }
        ("length", [collection]) if collection.is_collection() => {
            whole(collection.elements().len() + collection.members().len())
        }
        ("keys", [Value::Map(members)]) => Value::List(members.iter().map(|(key, _)| Value::string(key)).collect()),
        ("values", [map @ Value::Map(_)]) => Value::List(items(map)),
        ("concat", _) => Value::List(arguments.iter().flat_map(items).collect()),
        ("contains", [collection, wanted]) if !collection.any(&Value::is_unknown) => {
            Value::Bool(items(collection).contains(wanted))
        }
        ("lookup", [map @ Value::Map(_), key, default @ ..]) => {
            map.get(key.primitive_text()?).or(default.first())?.clone()
        }
        ("merge", _) => Value::merged(arguments.iter().flat_map(Value::members).cloned().collect()),
        _ => Value::unknown(),
    })
}

pub(super) fn operate(operator: &str, operands: &[Rc<Value>]) -> Rc<Value> {
    let is = |wanted: bool| move |operand: &Rc<Value>| **operand == Value::Bool(wanted);
    let numbers = || number(operands.first()?).zip(number(operands.get(1)?));
    let flag = match (operator, operands) {
        ("()", [inner]) => return Rc::clone(inner),
        ("!", [inner]) => [true, false].into_iter().find(|flag| is(!flag)(inner)),
        ("&&", _) if operands.iter().any(is(false)) => Some(false),
        ("||", _) if operands.iter().any(is(true)) => Some(true),
        ("&&", _) => operands.iter().all(is(true)).then_some(true),
        ("||", _) => operands.iter().all(is(false)).then_some(false),
        ("==" | "!=", [one, other]) => are_equal(one, other).map(|are_equal| are_equal == (operator == "==")),
        ("<", _) => numbers().map(|(one, other)| one < other),
        ("<=", _) => numbers().map(|(one, other)| one <= other),
        (">", _) => numbers().map(|(one, other)| one > other),
        (">=", _) => numbers().map(|(one, other)| one >= other),
        _ => None,
    };
    Rc::new(flag.map_or(Value::unknown(), Value::Bool))
}

fn are_equal(one: &Value, other: &Value) -> Option<bool> {
    match (one, other) {
        _ if one.is_unknown() || other.is_unknown() => None,
        (Value::Number(_), Value::Number(_)) => Some(number(one) == number(other)),
        // Two collections are equal only if their types are, which is not known here. Nor is a conversion on the way.
        _ if one.is_collection() && other.is_collection() || one != other && one.same_as(other) => None,
        _ => Some(one == other),
    }
}
