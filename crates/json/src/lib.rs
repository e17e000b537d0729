//! Reads JSON that others wrote. Internal to Waypost. Use it in place of `serde_json` for whatever holds a `Value`.
//!
//! `serde_json` takes an object whose first key is [`RESERVED_KEY`] for the JSON in that key's string, and counts the
//! nesting there afresh. So the key could overflow the stack. Anywhere else in an object it sorts first once stored,
//! and the row could never be read again.

use serde::{Deserialize, de::Error as _};
use serde_json::{Deserializer, Error, Result};

pub const RESERVED_KEY: &str = "$serde_json::private::RawValue";

pub fn from_str<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    check_keys(text)?;
    serde_json::from_str(text)
}

pub fn from_slice<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    from_str(str::from_utf8(bytes).map_err(Error::custom)?)
}

/// For text that something else will parse.
pub fn check_keys(text: &str) -> Result<()> {
    let mut starts = text.match_indices('$').chain(text.match_indices('\\'));
    if starts.any(|(at, _)| text[..at].ends_with('"') && is_reserved_key(&text.as_bytes()[at - 1..])) {
        return Err(Error::custom(format_args!("the key `{RESERVED_KEY}` is reserved")));
    }
    Ok(())
}

/// In any spelling, since each character may be an escape.
fn is_reserved_key(from_quote: &[u8]) -> bool {
    const LONGEST_BYTES: usize = RESERVED_KEY.len() * r"\u0024".len() + 2;
    if !from_quote.starts_with(b"\"$") && !from_quote.starts_with(br#""\u0024"#) {
        return false;
    }
    let mut strings =
        Deserializer::from_slice(&from_quote[..from_quote.len().min(LONGEST_BYTES)]).into_iter::<String>();
    strings.next().is_some_and(|key| key.is_ok_and(|key| key == RESERVED_KEY))
        && from_quote[strings.byte_offset()..].trim_ascii_start().starts_with(b":")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_reserved_key_is_refused_in_any_place_and_spelling() {
        let all_escaped: String = RESERVED_KEY.bytes().map(|byte| format!("\\u{byte:04X}")).collect();
        for key in [RESERVED_KEY, &RESERVED_KEY.replace('_', r"\u005f"), &all_escaped] {
            let (first, later) = (format!(r#"{{"{key}":"[1]"}}"#), format!("[{{\"z\":\"\\\\\",\"{key}\"\n :0}}]"));
            assert_eq!(serde_json::from_str::<Value>(&first).unwrap(), json!([1]), "serde_json has changed");
            for text in [first, later] {
                let error = from_slice::<Value>(text.as_bytes()).unwrap_err();
                assert_eq!(error.to_string(), "the key `$serde_json::private::RawValue` is reserved");
            }
        }
    }

    #[test]
    fn what_only_looks_like_it_is_read() {
        let value =
            json!({"$ref": [RESERVED_KEY, "$", "\n"], format!("{RESERVED_KEY}s"): format!("\"{RESERVED_KEY}\":")});
        assert_eq!(from_str::<Value>(&value.to_string()).unwrap(), value);
    }
}
