//! What older files of the attribution model lack, or hold besides.

use serde_json::{Map, Value, json};

/// Brings a saved `model` to the newest shape, with the values that its release used. They never
/// change, since its scores and verdicts must stay as they were.
pub(super) fn migrate(model: &mut Value) {
    let mut fill = |place: &str, field: &str, value: Value| {
        if let Some(Value::Object(fields)) = model.pointer_mut(place) {
            fields.entry(field).or_insert(value);
        }
    };
    fill("", "needs", json!({"words": 0, "coverage": 1.0 / 3.0}));
    fill("/calibration", "by_author", json!([]));
    fill("/scorer/rule/axes/space", "evening", json!({"most": 3.0}));
    if let Some(Value::Object(law)) = model.pointer_mut("/scorer/rule/evidence/law") {
        migrate_law(law);
    }
    // It adds nothing to `counting`, which always names the feature that was counted.
    if let Some(Value::Object(settings)) = model.pointer_mut("/settings") {
        settings.remove("words_only");
    }
}

/// A law of version 2 is one in which every text by an author is of one kind, and every author has as many
/// kindred.
fn migrate_law(law: &mut Map<String, Value>) {
    let [unevenness, kindred, kinship] =
        ["unevenness", "kindred", "kinship"].map(|field| law.remove(field));
    let Some(kindred) = kindred.as_ref().and_then(Value::as_f64) else { return };
    let authors = law.get("words").and_then(Value::as_array).map_or(0, Vec::len);
    let tuning = json!({
        "whole_profile": 1.0, "few_works": 1.0, "unevenness": unevenness, "other_kind": 0.0, "other_likeness": 1.0,
        "kindred": [kindred / (1.0 - kindred), 0.0], "kinship": kinship, "beyond_reach": [0.0, 0.0],
        "alone": [1.0, 0.0],
    });
    let fields = [("tuning", tuning), ("works", json!(vec![1; authors])), ("work_gap", json!(1.0))];
    law.extend(fields.map(|(field, value)| (field.to_owned(), value)));
}
