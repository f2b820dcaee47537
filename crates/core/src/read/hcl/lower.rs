//! Turns `hcl-edit`'s syntax tree into the model's, with the site of each expression.

use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey, TraversalOperator};
use hcl_edit::structure::{self, Structure};
use hcl_edit::template::{Directive, Element, Template};

use crate::base::limits::MAX_DEPTH;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::model::syntax::{Access, Argument, Block, Body, Expr, ExprKind, For, Site};

#[derive(Clone, Copy)]
pub(super) struct Lowering {
    pub file: usize,
    /// Where the parsed text starts in its file.
    pub offset: usize,
    /// The site of everything, for a template that was decoded from a JSON string.
    pub whole: Option<Site>,
}

impl Lowering {
    fn site(self, span: Option<Range<usize>>) -> Option<Site> {
        self.whole.or(span.map(|span| Site {
            file: self.file,
            start: span.start + self.offset,
            end: span.end + self.offset,
        }))
    }

    pub(super) fn body(self, parsed: &structure::Body) -> Body {
        let mut body = Body::default();
        for structure in parsed {
            match structure {
                Structure::Attribute(attribute) => {
                    let value = self.expression(&attribute.value, 0);
                    let site = self
                        .site(attribute.key.span())
                        .zip(value.site)
                        .map(|(key, value)| Site { end: value.end, ..key });
                    body.arguments.push(Argument { name: attribute.key.to_string(), value, site });
                }
                Structure::Block(block) => body.blocks.push(Block {
                    name: block.ident.to_string(),
                    labels: block.labels.iter().map(|label| visible(label.as_str()).into_owned()).collect(),
                    body: Body { site: self.site(block.span()), ..self.body(&block.body) },
                }),
            }
        }
        body
    }

    pub(super) fn expression(self, parsed: &Expression, depth: usize) -> Expr {
        let inner = |parsed: &Expression| self.expression(parsed, depth + 1);
        let kind = match parsed {
            // Only a chain of operators gets this deep.
            _ if depth > MAX_DEPTH => ExprKind::Opaque(Vec::new()),
            Expression::Null(_) => ExprKind::Literal(Value::Null),
            Expression::Bool(flag) => ExprKind::Literal(Value::Bool(*flag.value())),
            Expression::Number(number) => ExprKind::Literal(Value::Number(number.value().to_string().into())),
            Expression::String(text) => ExprKind::Literal(Value::string(text)),
            Expression::Array(items) => ExprKind::List(items.iter().map(inner).collect()),
            Expression::Object(members) => {
                let key = |key: &ObjectKey| match key {
                    ObjectKey::Ident(name) => {
                        Expr { kind: ExprKind::Literal(Value::string(name)), site: self.site(name.span()) }
                    }
                    ObjectKey::Expression(key) => inner(key),
                };
                ExprKind::Object(members.iter().map(|(name, value)| (key(name), inner(value.expr()))).collect())
            }
            Expression::StringTemplate(template) => self.template(template, depth),
            Expression::HeredocTemplate(heredoc) => self.template(&heredoc.template, depth),
            Expression::Parenthesis(enclosed) => ExprKind::Operation("()", vec![inner(enclosed.inner())]),
            Expression::Variable(name) => ExprKind::Name(name.to_string()),
            Expression::Conditional(choice) => {
                ExprKind::Conditional(Box::new([&choice.cond_expr, &choice.true_expr, &choice.false_expr].map(inner)))
            }
            Expression::FuncCall(call) => {
                let name: Vec<&str> =
                    call.name.namespace.iter().chain([&call.name.name]).map(|part| part.as_str()).collect();
                let spread = if call.args.expand_final() { "..." } else { "" };
                ExprKind::Call(name.join("::") + spread, call.args.iter().map(inner).collect())
            }
            Expression::Traversal(traversal) => {
                let accesses = traversal.operators.iter().map(|operator| match operator.value() {
                    TraversalOperator::AttrSplat(_) | TraversalOperator::FullSplat(_) => Access::Splat,
                    TraversalOperator::GetAttr(name) => Access::Attribute(name.to_string()),
                    TraversalOperator::Index(index) => Access::Index(inner(index)),
                    TraversalOperator::LegacyIndex(index) => Access::Index(Expr::unplaced(ExprKind::Literal(
                        Value::Number(index.value().to_string().into()),
                    ))),
                });
                ExprKind::Access(Box::new(inner(&traversal.expr)), accesses.collect())
            }
            Expression::UnaryOp(operation) => {
                ExprKind::Operation(operation.operator.as_str(), vec![inner(&operation.expr)])
            }
            Expression::BinaryOp(operation) => ExprKind::Operation(
                operation.operator.as_str(),
                vec![inner(&operation.lhs_expr), inner(&operation.rhs_expr)],
            ),
            Expression::ForExpr(each) => ExprKind::For(Box::new(For {
                key_name: each.intro.key_var.as_ref().map(|name| name.to_string()),
                value_name: each.intro.value_var.to_string(),
                collection: inner(&each.intro.collection_expr),
                key: each.key_expr.as_ref().map(inner),
                value: inner(&each.value_expr),
                condition: each.cond.as_ref().map(|condition| inner(&condition.expr)),
                is_grouped: each.grouping,
            })),
        };
        Expr { kind, site: self.site(parsed.span()) }
    }

    pub(super) fn template(self, parsed: &Template, depth: usize) -> ExprKind {
        let inner = |parsed: &Expression| self.expression(parsed, depth + 1);
        let nested = |parsed: &Template| Expr::unplaced(self.template(parsed, depth + 1));
        let part = |element: &Element| match element {
            Element::Literal(text) => Expr::unplaced(ExprKind::Literal(Value::string(text))),
            Element::Interpolation(interpolation) => inner(&interpolation.expr),
            Element::Directive(directive) => Expr::unplaced(match &**directive {
                Directive::If(choice) => {
                    let empty = || Expr::unplaced(ExprKind::Literal(Value::string("")));
                    let otherwise = choice.else_expr.as_ref().map_or_else(empty, |branch| nested(&branch.template));
                    ExprKind::Conditional(Box::new([
                        inner(&choice.if_expr.cond_expr),
                        nested(&choice.if_expr.template),
                        otherwise,
                    ]))
                }
                Directive::For(each) => ExprKind::For(Box::new(For {
                    key_name: each.for_expr.key_var.as_ref().map(|name| name.to_string()),
                    value_name: each.for_expr.value_var.to_string(),
                    collection: inner(&each.for_expr.collection_expr),
                    key: None,
                    value: nested(&each.for_expr.template),
                    condition: None,
                    is_grouped: false,
                })),
            }),
        };
        ExprKind::Template(parsed.iter().map(part).collect())
    }
}
