//! How much of the heap a parsed filter takes, estimated from above.

use std::borrow::Cow;

use crate::arithmetic::Operator;
use crate::ast::{Condition, Expression, Logic, Operand, Test};
use crate::spatial::Shape;
use crate::time::Interval;
use crate::{Filter, NameUse, Read, Value};

/// An allocator's header and rounding.
const OVERHEAD_BYTES: usize = 32;

impl Filter {
    /// The bytes of the heap that the filter holds, or somewhat more.
    pub fn footprint(&self) -> usize {
        self.root.heap_bytes() + self.names.heap_bytes() + allocation(self.reads.capacity() * size_of::<Read>())
    }
}

pub(crate) trait Footprint {
    /// The bytes that the value holds on the heap, not counting the value itself.
    fn heap_bytes(&self) -> usize;
}

pub(crate) fn allocation(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + OVERHEAD_BYTES }
}

impl<T: Footprint> Footprint for Vec<T> {
    fn heap_bytes(&self) -> usize {
        allocation(self.capacity() * size_of::<T>()) + self.iter().map(T::heap_bytes).sum::<usize>()
    }
}

impl<T: Footprint> Footprint for Box<T> {
    fn heap_bytes(&self) -> usize {
        allocation(size_of::<T>()) + T::heap_bytes(self)
    }
}

impl Footprint for Box<[u8]> {
    fn heap_bytes(&self) -> usize {
        allocation(self.len())
    }
}

impl Footprint for String {
    fn heap_bytes(&self) -> usize {
        allocation(self.capacity())
    }
}

impl Footprint for NameUse {
    fn heap_bytes(&self) -> usize {
        self.name.heap_bytes()
    }
}

impl Footprint for Condition {
    fn heap_bytes(&self) -> usize {
        match &self.logic {
            Logic::Constant(_) => 0,
            Logic::Not(inner) => inner.heap_bytes(),
            Logic::And(parts) | Logic::Or(parts) => parts.heap_bytes(),
            Logic::Test(test) => test.heap_bytes(),
        }
    }
}

impl Footprint for Test {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Compare { left, right, .. } | Self::Spatial { left, right, .. } => {
                left.heap_bytes() + right.heap_bytes()
            }
            Self::Between { subject, low, high } => subject.heap_bytes() + low.heap_bytes() + high.heap_bytes(),
            Self::In { subject, scalars, others } => subject.heap_bytes() + scalars.heap_bytes() + others.heap_bytes(),
            Self::Like { subject, pattern } => subject.heap_bytes() + pattern.heap_bytes(),
            Self::IsNull(subject) => subject.heap_bytes(),
            Self::Arrays { left, right, .. } => left.heap_bytes() + right.heap_bytes(),
            Self::HasWords { subject, words } => subject.heap_bytes() + words.heap_bytes(),
            Self::Temporal { left, right, .. } => left.heap_bytes() + right.heap_bytes(),
        }
    }
}

impl<T: Footprint> Footprint for Operand<T> {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Prepared(prepared) => prepared.heap_bytes(),
            Self::Computed(expression) => expression.heap_bytes(),
        }
    }
}

impl Footprint for Expression {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Constant(value) => value.heap_bytes(),
            Self::Name(_) => 0,
            Self::Array(items) => items.heap_bytes(),
            Self::Arithmetic(first, steps) => first.heap_bytes() + steps.heap_bytes(),
            Self::Call(_, argument) => argument.heap_bytes(),
            Self::Interval(ends) => allocation(size_of_val(&**ends)) + ends[0].heap_bytes() + ends[1].heap_bytes(),
            Self::Condition(condition) => condition.heap_bytes(),
        }
    }
}

impl Footprint for (Operator, Expression) {
    fn heap_bytes(&self) -> usize {
        self.1.heap_bytes()
    }
}

impl Footprint for Interval {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Footprint for Value<'_> {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(Cow::Owned(text)) => text.heap_bytes(),
            Self::List(items) => items.heap_bytes(),
            Self::Interval(interval) => interval.heap_bytes(),
            Self::Geometry(shape) => allocation(size_of::<([usize; 2], Shape)>()) + shape.heap_bytes(),
            _ => 0,
        }
    }
}
