//! Arithmetic, in which anything but a finite number is NULL.

use crate::Value;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    WholeDivide,
    Power,
}

impl Operator {
    pub fn apply(self, left: &Value, right: &Value) -> Value<'static> {
        let (&Value::Number(left), &Value::Number(right)) = (left, right) else { return Value::Null };
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::WholeDivide => (left / right).trunc(),
            Self::Power => left.powf(right),
        };
        if result.is_finite() { Value::Number(result) } else { Value::Null }
    }
}
