//! Compares JSON with what the release printed for the same command line.

use super::stored::stored;
use serde_json::Value;
use std::mem::discriminant;

/// `printed` must have every key of `stored/NAME.json`, with a value of the same type.
#[track_caller]
pub fn assert_keeps(name: &str, printed: &Value) {
    let released = std::fs::read_to_string(stored(&format!("{name}.json"))).unwrap();
    assert_same_shape(name, &serde_json::from_str(&released).unwrap(), Some(printed));
}

#[track_caller]
fn assert_same_shape(place: &str, released: &Value, printed: Option<&Value>) {
    let printed = printed.unwrap_or_else(|| panic!("{place} is gone"));
    assert_eq!(discriminant(released), discriminant(printed), "{place}: {released}, {printed}");
    match released {
        Value::Object(keys) => keys.iter().for_each(|(key, value)| {
            assert_same_shape(&format!("{place}.{key}"), value, printed.get(key));
        }),
        // The items of a list are alike, and how many there are is not promised.
        Value::Array(items) if !items.is_empty() => {
            assert_same_shape(&format!("{place}[0]"), &items[0], printed.get(0));
        }
        _ => {}
    }
}
