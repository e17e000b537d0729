use serde_json::json;

use super::{check_faults, column, ids, read, square, squares};

#[test]
fn a_place_on_several_levels_has_a_child_on_each() {
    let audience = json!({"groups": ["staff"]});
    let read = read(squares(json!([{"id": "s", "name": "Stair", "level": "1;0", "audience": audience}])));
    assert_eq!(ids(&read), ["s", "s@0", "s@1"]);
    assert_eq!(column(&read, "name"), json!(["Stair", "Stair, level 0", "Stair, level 1"]));
    assert_eq!(column(&read, "parent"), json!([null, "s", "s"]));
    assert_eq!(column(&read, "geometry"), json!([null, square(0.0), square(0.0)]));
    assert_eq!(column(&read, "audience"), json!([audience, audience, audience]));
}

#[test]
fn levels_are_read_as_openstreetmap_writes_them() {
    for (tags, levels) in [
        (json!({"level": "-1"}), json!([-1.0])),
        (json!({"level": "0.5;0.5"}), json!([0.5])),
        (json!({"level": "-2--1; 3"}), json!([null, -2.0, -1.0, 3.0])),
        (json!({"level": "0", "repeat_on": "1-2"}), json!([null, 0.0, 1.0, 2.0])),
        (json!({"type": "way", "id": 7, "tags": {"level": "2"}}), json!([2.0])),
    ] {
        assert_eq!(column(&read(squares(json!([tags]))), "level"), levels);
    }
    let file = squares(json!([{"level": "0-9999"}, {"level": "3-1"}, {"id": "a", "level": "0;1"}, {"id": "a@1"}]));
    check_faults(
        &read(file),
        &[
            "line 2, feature 1: its `level` \"0-9999\" names more than 200 levels",
            "line 3, feature 2: its `level` \"3-1\" is not a number",
            "line 4, feature 3: the id \"a@1\" for one of its levels is already used",
        ],
    );
}
