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

const OPERATOR_STEPS: u64 = 8;
const POWER_STEPS: u64 = 40;
/// A remainder is found by long division, which takes a step for every few binary digits of the quotient.
const QUOTIENT_BITS_PER_STEP: u64 = 8;
const MAX_QUOTIENT_BITS: u64 = 1 << 11;

impl Operator {
    pub fn steps(self, left: &Value, right: &Value) -> u64 {
        let exponent = |number: &f64| number.abs().to_bits() >> (f64::MANTISSA_DIGITS - 1);
        match (self, left, right) {
            (Self::Remainder, Value::Number(left), Value::Number(right)) => {
                OPERATOR_STEPS + exponent(left).saturating_sub(exponent(right)) / QUOTIENT_BITS_PER_STEP
            }
            (Self::Power, ..) => POWER_STEPS,
            _ => OPERATOR_STEPS,
        }
    }

    pub fn most_steps(self) -> u64 {
        match self {
            Self::Remainder => OPERATOR_STEPS + MAX_QUOTIENT_BITS / QUOTIENT_BITS_PER_STEP,
            Self::Power => POWER_STEPS,
            _ => OPERATOR_STEPS,
        }
    }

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
