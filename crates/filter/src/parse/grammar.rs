//! Recursive descent, from the loosest operator to the tightest.
//!
//! Only an open parenthesis leads back to the top, and the lexer has bounded those. A parenthesis may hold a condition,
//! a value or an array, so every rule gives an `Expression`, and those that need a condition check for one afterwards.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::functions::Callee;
use super::lexer::{Kind, Token};
use super::{build, unsupported};
use crate::arithmetic::Operator;
use crate::ast::{Condition, Expression, Test};
use crate::compare::Comparison;
use crate::{Filter, NameUse, SyntaxError, Value};

const COMPARISONS: &[(&str, Comparison)] = &[
    ("=", Comparison::Equal),
    ("<>", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
];
const SUMS: &[(&str, Operator)] = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &[(&str, Operator)] =
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder), ("DIV", Operator::WholeDivide)];

/// An array holds all its items at once, and each name or call among them can be a copy of a whole publication.
/// Arrays nest, so the count is over the whole filter.
const MAX_ARRAY_READS: usize = 64;

type Parsed<T = Expression> = Result<T, SyntaxError>;

pub(super) struct Parser<'t> {
    cursor: Cursor<'t>,
    names: Vec<NameUse>,
    name_indexes: HashMap<&'t str, usize>,
    array_reads: usize,
}

impl<'t> Parser<'t> {
    pub fn new(cursor: Cursor<'t>) -> Self {
        Self { cursor, names: Vec::new(), name_indexes: HashMap::new(), array_reads: 0 }
    }

    pub fn filter(mut self) -> Parsed<Filter> {
        let position = self.cursor.peek().position;
        let expression = self.disjunction()?;
        let next = self.cursor.peek();
        if !matches!(next.kind, Kind::End) {
            return Err(self.cursor.unexpected(next, "an operator or the end"));
        }
        Ok(Filter { root: build::condition(expression, position)?, names: self.names })
    }

    fn disjunction(&mut self) -> Parsed {
        self.joined("OR", Self::conjunction, Condition::Or)
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined("AND", Self::negation, Condition::And)
    }

    fn joined(&mut self, word: &str, part: fn(&mut Self) -> Parsed, join: fn(Vec<Condition>) -> Condition) -> Parsed {
        let mut parts = Vec::new();
        loop {
            let position = self.cursor.peek().position;
            let expression = part(self)?;
            let more = self.cursor.take(word);
            if parts.is_empty() && !more {
                return Ok(expression);
            }
            parts.push(build::condition(expression, position)?);
            if !more {
                return Ok(join(parts).into());
            }
        }
    }

    fn negation(&mut self) -> Parsed {
        if !self.cursor.take("NOT") {
            return self.predicate();
        }
        let position = self.cursor.peek().position;
        let inner = build::condition(self.predicate()?, position)?;
        Ok(Condition::Not(Box::new(inner)).into())
    }

    fn predicate(&mut self) -> Parsed {
        let first = self.cursor.peek();
        let subject = self.sum()?;
        let mut negated = false;
        let test = if let Some(comparison) = self.cursor.take_one_of(COMPARISONS) {
            Test::Compare { comparison, left: subject, right: self.sum()? }
        } else if self.cursor.take("IS") {
            negated = self.cursor.take("NOT");
            self.cursor.require("NULL")?;
            Test::IsNull(subject)
        } else if matches!(self.cursor.peek().kind, Kind::Symbol("NOT" | "LIKE" | "BETWEEN" | "IN")) {
            negated = self.cursor.take("NOT");
            self.keyword_test(subject)?
        } else {
            return Ok(subject);
        };
        let predicate = build::predicate(test, self.cursor.span_from(first));
        Ok(if negated { Condition::Not(Box::new(predicate)) } else { predicate }.into())
    }

    fn keyword_test(&mut self, subject: Expression) -> Parsed<Test> {
        let keyword = self.cursor.advance();
        match keyword.kind {
            Kind::Symbol("LIKE") => Ok(build::like(subject, self.sum()?)),
            Kind::Symbol("BETWEEN") => {
                let low = self.sum()?;
                self.cursor.require("AND")?;
                Ok(Test::Between { subject, low, high: self.sum()? })
            }
            Kind::Symbol("IN") => {
                self.cursor.require("(")?;
                Ok(build::is_in(subject, self.items()?))
            }
            _ => Err(self.cursor.unexpected(keyword, "`LIKE`, `BETWEEN` or `IN`")),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(SUMS, Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(PRODUCTS, Self::power)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let first = operand(self)?;
        let mut steps = Vec::new();
        while let Some(operator) = self.cursor.take_one_of(operators) {
            steps.push((operator, operand(self)?));
        }
        Ok(build::arithmetic(first, steps))
    }

    fn power(&mut self) -> Parsed {
        let base = self.signed()?;
        if !self.cursor.take("^") {
            return Ok(base);
        }
        Ok(build::arithmetic(base, vec![(Operator::Power, self.signed()?)]))
    }

    /// Any run of signs becomes one multiplication, so that it adds no depth.
    fn signed(&mut self) -> Parsed {
        let sign = std::iter::from_fn(|| self.cursor.take_one_of(&[("+", 1.0), ("-", -1.0)])).reduce(|a, b| a * b);
        let step = sign.map(|sign| (Operator::Multiply, Expression::Constant(Value::Number(sign))));
        Ok(build::arithmetic(self.primary()?, Vec::from_iter(step)))
    }

    fn primary(&mut self) -> Parsed {
        let token = self.cursor.advance();
        let constant = match &token.kind {
            Kind::Symbol("(") => return self.parenthesised(token.position),
            Kind::Word(function) if self.cursor.take("(") => return self.call(function, token),
            Kind::Word(word) => return self.word(word, token.position),
            Kind::QuotedName(name) => return Ok(self.name(name, token.position)),
            Kind::Symbol("TRUE") => Value::Bool(true),
            Kind::Symbol("FALSE") => Value::Bool(false),
            Kind::Number(number) => Value::Number(*number),
            Kind::Text(text) => Value::Text(text.clone().into()),
            Kind::Symbol(_) | Kind::End => return Err(self.cursor.unexpected(token, "a value")),
        };
        Ok(Expression::Constant(constant))
    }

    fn parenthesised(&mut self, position: usize) -> Parsed {
        let items = self.items_or_none()?;
        if items.len() > 1 {
            let is_read = |item: &&Expression| matches!(item, Expression::Name(_) | Expression::Call(..));
            self.array_reads += items.iter().filter(is_read).count();
        }
        if self.array_reads > MAX_ARRAY_READS {
            let message = format!("over the limit of {MAX_ARRAY_READS} names and calls in arrays");
            return Err(SyntaxError::new(position, message));
        }
        Ok(build::parenthesised(items))
    }

    fn word(&mut self, word: &'t str, position: usize) -> Parsed {
        match unsupported::literal(word, &self.cursor.peek().kind) {
            Some(message) => Err(SyntaxError::new(position, message)),
            None => Ok(self.name(word, position)),
        }
    }

    fn call(&mut self, function: &str, token: &Token) -> Parsed {
        let callee = Callee::find(function, token.position)?;
        let arguments = self.items_or_none()?;
        callee.call(arguments, self.cursor.span_from(token))
    }

    fn name(&mut self, name: &'t str, position: usize) -> Expression {
        Expression::Name(*self.name_indexes.entry(name).or_insert_with(|| {
            self.names.push(NameUse { name: name.into(), position });
            self.names.len() - 1
        }))
    }

    fn items_or_none(&mut self) -> Parsed<Vec<Expression>> {
        if self.cursor.take(")") { Ok(Vec::new()) } else { self.items() }
    }

    /// What follows an open parenthesis, up to and including its close.
    fn items(&mut self) -> Parsed<Vec<Expression>> {
        let mut items = Vec::new();
        loop {
            items.push(self.disjunction()?);
            if !self.cursor.take(",") {
                return self.cursor.require(")").map(|()| items);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn sources<'t>(condition: &Condition, text: &'t str) -> Vec<&'t str> {
        match condition {
            Condition::Constant(_) => Vec::new(),
            Condition::Not(inner) => sources(inner, text),
            Condition::And(parts) | Condition::Or(parts) => parts.iter().flat_map(|part| sources(part, text)).collect(),
            Condition::Predicate(predicate) => vec![&text[predicate.span.clone()]],
        }
    }

    #[test]
    fn predicates_know_their_source() {
        let text = " (é + 1) > 2  AND NOT (b NOT IN ('ü') OR HAS_WORDS(c, 'x') ) OR d IS NULL ";
        let filter = Filter::parse(text, Limits::default()).unwrap();
        assert_eq!(sources(&filter.root, text), ["(é + 1) > 2", "b NOT IN ('ü')", "HAS_WORDS(c, 'x')", "d IS NULL"]);
    }
}
