//! What must be so of a filter's names for it to be TRUE. A part that can't be put that way needs nothing.

use super::{Alternatives, Aspect, Need, Token};
use crate::{
    Filter, Value,
    ast::{Condition, Expression, Logic, Operand, Test},
    compare::Comparison,
    set::{Relation, Set},
};

/// An OR with more branches than this, or an AND that would multiply out to more, is not split.
const MAX_ALTERNATIVES: usize = 16;

/// An index into the filter's names.
type Axis = (usize, Aspect);

impl Filter {
    /// Only the names that are `usable` get needs: those whose value a search will know.
    pub fn needs(&self, usable: &dyn Fn(usize) -> bool) -> Alternatives<Axis> {
        let mut alternatives = of_condition(&self.root, usable);
        for needs in &mut alternatives {
            // Filters that say the same in another order then share a path.
            needs.sort_by_key(|((name, aspect), _)| (*aspect, &self.names[*name].name));
            needs.dedup_by(|later, earlier| match (&later.1, &mut earlier.1) {
                (Need::Between(from, to), Need::Between(low, high)) if later.0 == earlier.0 => {
                    (*low, *high) = (low.max(*from), high.min(*to));
                    true
                }
                _ => false,
            });
        }
        alternatives
    }
}

/// The ways for both to hold. If those are too many, the second side is left out.
pub fn combine<A: Clone>(mut first: Alternatives<A>, second: Alternatives<A>) -> Alternatives<A> {
    match second.as_slice() {
        [only] => first.iter_mut().for_each(|needs| needs.extend_from_slice(only)),
        _ if first.len() > 1 && first.len() * second.len() > MAX_ALTERNATIVES => {}
        _ => return first.iter().flat_map(|own| second.iter().map(|more| [&own[..], more].concat())).collect(),
    }
    first
}

fn of_condition(condition: &Condition, usable: &dyn Fn(usize) -> bool) -> Alternatives<Axis> {
    let anything = || vec![Vec::new()];
    match &condition.logic {
        Logic::Constant(_) | Logic::Not(_) => anything(),
        Logic::And(parts) => parts.iter().map(|part| of_condition(part, usable)).fold(anything(), combine),
        Logic::Or(parts) => {
            let branches: Vec<_> = parts.iter().flat_map(|part| of_condition(part, usable)).collect();
            if branches.len() > MAX_ALTERNATIVES || branches.iter().any(Vec::is_empty) { anything() } else { branches }
        }
        Logic::Test(test) => match of_test(test).filter(|((name, _), _)| usable(*name)) {
            Some((axis, needs)) => vec![needs.into_iter().map(|need| (axis, need)).collect()],
            None => anything(),
        },
    }
}

fn of_test(test: &Test) -> Option<(Axis, Vec<Need>)> {
    use Expression::{Constant, Name};
    use Operand::{Computed, Prepared};
    let tokens = |set: &Set<'_>| set.members().iter().map(Token::of_scalar).collect::<Option<Vec<_>>>();
    let (name, aspect, needs) = match test {
        Test::Compare { comparison, left: Name(name), right: Constant(value) } => {
            return compared(*name, *comparison, value);
        }
        Test::Compare { comparison, left: Constant(value), right: Name(name) } => {
            return compared(*name, mirrored(*comparison), value);
        }
        Test::Between { subject: Name(name), low: Constant(low), high: Constant(high) } => {
            (name, Aspect::Number, vec![Need::Between(finite(low)?, finite(high)?)])
        }
        Test::In { subject: Name(name), scalars, others } if others.is_empty() => {
            (name, Aspect::Elements, vec![Need::one_of(tokens(scalars)?)])
        }
        Test::Arrays { relation: Relation::Overlaps, left: Computed(Name(name)), right: Prepared(set) }
        | Test::Arrays { relation: Relation::Overlaps, left: Prepared(set), right: Computed(Name(name)) } => {
            (name, Aspect::Elements, vec![Need::one_of(tokens(set)?)])
        }
        Test::Arrays {
            relation: Relation::Contains | Relation::Equals,
            left: Computed(Name(name)),
            right: Prepared(set),
        } => (name, Aspect::Elements, tokens(set)?.into_iter().map(Need::Is).collect()),
        Test::HasWords { subject: Name(name), words: Prepared(words) } => {
            (name, Aspect::Words, words.iter().map(|word| Need::Is(Token::of(word))).collect())
        }
        _ => return None,
    };
    Some(((*name, aspect), needs))
}

fn compared(name: usize, comparison: Comparison, value: &Value<'_>) -> Option<(Axis, Vec<Need>)> {
    let (aspect, need) = match comparison {
        Comparison::Equal => (Aspect::Elements, Need::Is(Token::of_scalar(value)?)),
        Comparison::NotEqual => return None,
        Comparison::Less | Comparison::LessOrEqual => {
            (Aspect::Number, Need::Between(f64::NEG_INFINITY, finite(value)?))
        }
        Comparison::Greater | Comparison::GreaterOrEqual => {
            (Aspect::Number, Need::Between(finite(value)?, f64::INFINITY))
        }
    };
    Some(((name, aspect), vec![need]))
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        symmetric => symmetric,
    }
}

fn finite(value: &Value<'_>) -> Option<f64> {
    if let Value::Number(number) = value { Some(*number).filter(|number| number.is_finite()) } else { None }
}
