//! Derives a filter's needs: what its names must hold for it to be TRUE. A part that can't be put that way needs
//! nothing.

use super::{
    Aspect, Need, Needs, Token,
    needs::{MAX_ALTERNATIVES, MAX_NEEDS},
};
use crate::{
    Filter, Value,
    ast::{Condition, Expression, Logic, Operand, Test},
    compare::Comparison,
    set::{Relation, Set},
};

/// An index into the filter's names.
type Axis = (usize, Aspect);

impl Filter {
    /// Only the names that are `usable` get needs: those whose value a search will know.
    pub fn needs(&self, usable: &dyn Fn(usize) -> bool) -> Needs<Axis> {
        let mut all = of_condition(&self.root, usable);
        for needs in &mut all.alternatives {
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
        all
    }
}

fn of_condition(condition: &Condition, usable: &dyn Fn(usize) -> bool) -> Needs<Axis> {
    match &condition.logic {
        Logic::Constant(_) | Logic::Not(_) => Needs::unknown(),
        Logic::And(parts) => parts.iter().map(|part| of_condition(part, usable)).fold(Needs::all([]), Needs::and),
        Logic::Or(parts) => {
            let parts: Vec<_> = parts.iter().map(|part| of_condition(part, usable)).collect();
            let is_exact = parts.iter().all(|part| part.is_exact);
            let alternatives: Vec<_> = parts.into_iter().flat_map(|part| part.alternatives).collect();
            if alternatives.len() > MAX_ALTERNATIVES || alternatives.iter().any(Vec::is_empty) {
                return Needs::unknown();
            }
            Needs { alternatives, is_exact }
        }
        Logic::Test(test) => match of_test(test) {
            // Looking for no words, or no elements, still fails on a NULL.
            Some((axis, needs)) if usable(axis.0) && !needs.is_empty() => Needs {
                is_exact: match **test {
                    Test::Arrays { relation: Relation::Equals, .. } => false,
                    // Several keys may be in different elements of an array, or apart where a phrase has them together.
                    Test::HasWords { .. } => needs.len() == 1,
                    _ => needs.len() <= MAX_NEEDS,
                },
                ..Needs::all(needs.into_iter().take(MAX_NEEDS).map(|need| (axis, need)))
            },
            _ => Needs::unknown(),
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
            (name, Aspect::Words, words.keys().map(|key| Need::Is(Token::of(key))).collect())
        }
        _ => return None,
    };
    Some(((*name, aspect), needs))
}

fn compared(name: usize, comparison: Comparison, value: &Value<'_>) -> Option<(Axis, Vec<Need>)> {
    let (aspect, need) = match comparison {
        Comparison::Equal => (Aspect::Elements, Need::Is(Token::of_scalar(value)?)),
        Comparison::NotEqual => return None,
        Comparison::Less => (Aspect::Number, Need::Between(f64::NEG_INFINITY, finite(value)?.next_down())),
        Comparison::LessOrEqual => (Aspect::Number, Need::Between(f64::NEG_INFINITY, finite(value)?)),
        Comparison::Greater => (Aspect::Number, Need::Between(finite(value)?.next_up(), f64::INFINITY)),
        Comparison::GreaterOrEqual => (Aspect::Number, Need::Between(finite(value)?, f64::INFINITY)),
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
