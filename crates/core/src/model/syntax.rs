//! Blocks and expressions, as source has them in full and plan JSON in part.

use crate::base::value::Value;

/// A range of bytes in a source file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Site {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Site {
    pub(crate) fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    /// `None` in plan JSON, which has no files.
    pub site: Option<Site>,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprKind {
    Literal(Value),
    Template(Vec<Expr>),
    List(Vec<Expr>),
    /// Keys and values.
    Object(Vec<(Expr, Expr)>),
    Name(String),
    Access(Box<Expr>, Vec<Access>),
    Call(String, Vec<Expr>),
    /// The condition, and the results for true and for false.
    Conditional(Box<[Expr; 3]>),
    For(Box<For>),
    Operation(&'static str, Vec<Expr>),
    /// Made from these references, in a way that the input does not record.
    Opaque(Vec<Expr>),
}

#[derive(Debug, Clone)]
pub(crate) enum Access {
    Attribute(String),
    Index(Expr),
    Splat,
}

#[derive(Debug, Clone)]
pub(crate) struct For {
    pub key_name: Option<String>,
    pub value_name: String,
    pub collection: Expr,
    /// Set where the result is a map.
    pub key: Option<Expr>,
    pub value: Expr,
    pub condition: Option<Expr>,
    pub is_grouped: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Body {
    pub arguments: Vec<Argument>,
    pub blocks: Vec<Block>,
    /// The whole block, from its keyword to its closing brace.
    pub site: Option<Site>,
}

#[derive(Debug, Clone)]
pub(crate) struct Argument {
    pub name: String,
    pub value: Expr,
    /// From the name to the end of the value.
    pub site: Option<Site>,
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub name: String,
    pub labels: Vec<String>,
    pub body: Body,
}

impl Body {
    /// The names of its arguments and nested blocks. A dynamic block has that of the blocks which it makes.
    pub(crate) fn member_names(&self) -> impl Iterator<Item = &str> {
        let arguments = self.arguments.iter().map(|argument| argument.name.as_str());
        arguments.chain(self.blocks.iter().map(|block| block.generated_name()))
    }

    pub(crate) fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Expr> {
        self.argument(name).map(|argument| &argument.value)
    }

    pub(crate) fn blocks_named(&self, name: &str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.name == name)
    }

    /// Whether it has an argument, a block or a dynamic block of this name.
    pub(crate) fn sets(&self, name: &str) -> bool {
        self.argument(name).is_some() || self.blocks.iter().any(|block| block.generated_name() == name)
    }

    /// An argument of its `lifecycle` block.
    pub(crate) fn lifecycle(&self, name: &str) -> Option<&Expr> {
        self.blocks_named("lifecycle").find_map(|block| block.body.value(name))
    }

    /// Calls `visit` on the value of every argument, in nested blocks too.
    pub(crate) fn each_value<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.arguments.iter().for_each(|argument| visit(&argument.value));
        self.blocks.iter().for_each(|block| block.body.each_value(visit));
    }
}

impl Block {
    pub(crate) fn is_dynamic(&self) -> bool {
        self.name == "dynamic"
    }

    /// The name that a dynamic block gives each element.
    pub(crate) fn iterator(&self) -> Option<&str> {
        let own = self.body.value("iterator").and_then(|name| name.names().first().copied());
        self.is_dynamic().then(|| own.unwrap_or(self.generated_name()))
    }

    /// Its name, or that of the blocks which it generates.
    pub(crate) fn generated_name(&self) -> &str {
        match self.labels.first() {
            Some(label) if self.is_dynamic() => label,
            _ => &self.name,
        }
    }
}

impl Expr {
    pub(crate) fn unplaced(kind: ExprKind) -> Self {
        Self { kind, site: None }
    }

    pub(crate) fn literal(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn literal_text(&self) -> Option<&str> {
        self.literal()?.as_str()
    }

    pub(crate) fn is_true(&self) -> bool {
        self.literal() == Some(&Value::Bool(true))
    }

    pub(crate) fn is_name(&self, wanted: &str) -> bool {
        matches!(&self.kind, ExprKind::Name(name) if name == wanted)
    }

    /// The names that a reference starts with, up to its first index: `["a_b", "c"]` for `a_b.c[0].id`.
    pub(crate) fn names(&self) -> Vec<&str> {
        match &self.kind {
            ExprKind::Name(name) => vec![name],
            ExprKind::Access(base, accesses) if matches!(base.kind, ExprKind::Name(_)) => {
                let attributes = accesses.iter().map_while(|access| match access {
                    Access::Attribute(name) => Some(name.as_str()),
                    _ => None,
                });
                base.names().into_iter().chain(attributes).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn items(&self) -> &[Expr] {
        match &self.kind {
            ExprKind::List(items) => items,
            _ => &[],
        }
    }

    /// The value under a literal key of an object.
    pub(crate) fn member(&self, name: &str) -> Option<&Expr> {
        let ExprKind::Object(members) = &self.kind else { return None };
        members.iter().rfind(|(key, _)| key.literal_text() == Some(name)).map(|(_, value)| value)
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::Template(all)
            | ExprKind::List(all)
            | ExprKind::Call(_, all)
            | ExprKind::Operation(_, all)
            | ExprKind::Opaque(all) => all.iter().collect(),
            ExprKind::Object(members) => members.iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Access(base, accesses) => {
                let indexes = accesses.iter().filter_map(|access| match access {
                    Access::Index(index) => Some(index),
                    _ => None,
                });
                std::iter::once(&**base).chain(indexes).collect()
            }
            ExprKind::Conditional(parts) => parts.iter().collect(),
            ExprKind::For(parts) => [&parts.collection]
                .into_iter()
                .chain(&parts.key)
                .chain([&parts.value])
                .chain(&parts.condition)
                .collect(),
        }
    }

    /// The children that can hold a site. A list or an object can have thousands.
    pub(crate) fn children_round(&self, site: Site) -> Vec<&Expr> {
        let is_before = |child: &Expr| child.site.is_some_and(|own| own.end <= site.start);
        match &self.kind {
            ExprKind::List(items) => Vec::from_iter(items.get(items.partition_point(is_before))),
            ExprKind::Object(members) => {
                let member = members.get(members.partition_point(|(_, value)| is_before(value)));
                member.into_iter().flat_map(|(key, value)| [key, value]).collect()
            }
            _ => self.children(),
        }
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}
