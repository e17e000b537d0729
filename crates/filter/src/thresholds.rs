//! The numbers that a filter compares a name with. For a name that grows with time, they say when to evaluate it again.

use crate::{
    Filter, Value,
    ast::{Condition, Expression, Logic, Test},
    compare::Comparison,
};

/// A use of a name whose result changes only where the name passes one of `limits`.
struct PlainUse<'a> {
    name: usize,
    limits: [Option<&'a Expression>; 2],
}

impl Filter {
    /// Whether every use of these names is `IS NULL`, or compares the bare name for size with a value that none of
    /// them is part of. Only then are the [`thresholds`](Self::thresholds) complete.
    pub fn has_thresholds_for(&self, is_growing: &dyn Fn(usize) -> bool) -> bool {
        let mut plain = 0;
        each_plain_use(&self.root, is_growing, &mut |_| plain += 1);
        plain == self.reads.iter().filter(|read| is_growing(read.name)).count()
    }

    /// Gives `each` a growing name and a number that it is compared with, for every such pair.
    pub fn thresholds<'a>(
        &'a self,
        is_growing: &dyn Fn(usize) -> bool,
        lookup: &dyn Fn(usize) -> Value<'a>,
        mut each: impl FnMut(usize, f64),
    ) {
        let evaluation = self.evaluation(lookup, None);
        each_plain_use(&self.root, is_growing, &mut |PlainUse { name, limits }| {
            for limit in limits.into_iter().flatten() {
                for element in evaluation.value(limit).elements().iter() {
                    if let Value::Number(number) = element {
                        each(name, number);
                    }
                }
            }
        });
    }
}

fn each_plain_use<'a>(
    condition: &'a Condition,
    is_growing: &dyn Fn(usize) -> bool,
    each: &mut dyn FnMut(PlainUse<'a>),
) {
    match &condition.logic {
        Logic::Constant(_) => {}
        Logic::Not(inner) => each_plain_use(inner, is_growing, each),
        Logic::And(parts) | Logic::Or(parts) => parts.iter().for_each(|part| each_plain_use(part, is_growing, each)),
        Logic::Test(test) => plain_use(test, is_growing).into_iter().for_each(each),
    }
}

fn plain_use<'a>(test: &'a Test, is_growing: &dyn Fn(usize) -> bool) -> Option<PlainUse<'a>> {
    let of = |subject: &Expression, limits: [Option<&'a Expression>; 2]| match *subject {
        Expression::Name(name) if is_growing(name) && limits.into_iter().flatten().all(is_arithmetic) => {
            Some(PlainUse { name, limits })
        }
        _ => None,
    };
    match test {
        Test::Compare { comparison: Comparison::Equal | Comparison::NotEqual, .. } => None,
        Test::Compare { left, right, .. } => of(left, [Some(right), None]).or_else(|| of(right, [Some(left), None])),
        Test::Between { subject, low, high } => of(subject, [Some(low), Some(high)]),
        Test::IsNull(subject) => of(subject, [None, None]),
        _ => None,
    }
}

/// Such an expression is quick to evaluate, so it needs no budget.
fn is_arithmetic(expression: &Expression) -> bool {
    match expression {
        Expression::Constant(_) | Expression::Name(_) => true,
        Expression::Arithmetic(first, rest) => is_arithmetic(first) && rest.iter().all(|(_, each)| is_arithmetic(each)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thresholds(text: &str) -> Option<Vec<f64>> {
        let filter = Filter::parse(text, Default::default()).expect("a filter");
        let (is_growing, mut found) = (|name: usize| filter.names()[name].name.ends_with("_s"), Vec::new());
        filter.thresholds(&is_growing, &|_| Value::Number(7.0), |_, number| found.push(number));
        filter.has_thresholds_for(&is_growing).then_some(found)
    }

    #[test]
    fn finds_every_number_that_a_growing_name_is_compared_with() {
        assert_eq!(thresholds("a_s > 15 * 60 AND NOT (3 >= b_s OR x > 4)"), Some(vec![900.0, 3.0]));
        assert_eq!(thresholds("a_s NOT BETWEEN 1 AND most * 60 OR a_s IS NULL"), Some(vec![1.0, 420.0]));
    }

    #[test]
    fn has_none_for_a_use_whose_turning_points_are_unknown() {
        for text in ["a_s / 60 > 15", "a_s > b_s", "a_s > a_s + 1", "a_s = 5", "a_s IN (1, 2)", "x BETWEEN a_s AND 9"] {
            assert_eq!(thresholds(text), None, "{text}");
        }
    }
}
