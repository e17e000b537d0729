//! Arithmetic. Each rule is tried on a name too, since literals alone are worked out when parsing.

use serde_json::json;

use crate::check::Outcome::*;
use crate::check::check;

#[test]
fn operators_give_their_values() {
    let cases = [
        ("n + 2 = 9 AND 7 + 2 = 9", True),
        ("n - 2 = 5 AND 7 - 2 = 5", True),
        ("n * 2 = 14 AND 7 * 2 = 14", True),
        ("n / 2 = 3.5 AND 7 / 2 = 3.5", True),
        ("n DIV 2 = 3 AND 7 div 2 = 3", True),
        ("n % 4 = 3 AND 7.5 % 4 = 3.5", True),
        ("n ^ 2 = 49 AND 4 ^ 0.5 = 2 AND 2 ^ -1 = 0.5", True),
        ("-n DIV 2 = -3", True),
        ("-n % 4 = -3 AND n % -4 = 3", True),
        ("n-1 = 6 AND n--1 = 8 AND - - n = 7", True),
    ];
    check(&json!({"n": 7}), &cases);
}

#[test]
fn precedence_is_sign_then_power_then_product_then_sum() {
    let cases = [
        ("1 + n * 3 = 7", True),
        ("(1 + n) * 3 = 9", True),
        ("3 * n ^ 3 = 24", True),
        ("-n ^ 2 = 4 AND -2 ^ 2 = 4", True),
        ("-(n ^ 2) = -4", True),
        ("10 - n - 3 = 5 AND 10 - 2 - 3 = 5", True),
        ("12 / n * 3 = 18", True),
        ("7 % 4 * n = 6", True),
    ];
    check(&json!({"n": 2}), &cases);
}

#[test]
fn what_is_not_a_finite_number_is_null() {
    let cases = [
        ("n / zero > 0", Null),
        ("1 / 0 > 0", Null),
        ("zero / 0 = 0", Null),
        ("n % 0 = 0", Null),
        ("n DIV 0 = 0", Null),
        ("1 / (n / 0) = 0", Null),
        ("(n / 0) ^ 0 = 1", Null),
        ("zero ^ -1 > 0", Null),
        ("(-n) ^ 0.5 > 0", Null),
        ("n * 1e308 * 10 > 0", Null),
        ("missing * 0 = 0", Null),
        ("s + 1 = 2", Null),
        ("+s = '1'", Null),
        ("s + s = '11'", Null),
        ("yes + 1 = 2", Null),
        ("list + 1 = 2", Null),
    ];
    check(&json!({"n": 1, "zero": 0, "s": "1", "yes": true, "list": [1]}), &cases);
}
