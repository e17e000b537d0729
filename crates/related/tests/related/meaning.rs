//! The real model, which the first run downloads.

use std::path::Path;

use waypost_related::{Hub, Model};

use crate::record;

#[tokio::test]
async fn vectors_have_the_cosines_of_another_implementation() {
    let models = Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/models"));
    let model = Model::open("sentence-transformers/all-MiniLM-L6-v2", &Hub::new(Some(models), models)).await.unwrap();
    let texts =
        ["That is a happy person", "That is a happy dog", "That is a very happy person", "Today is a sunny day"];
    let passages = texts.map(|text| model.passage(&record(text), crate::ROLES));
    let vectors = model.embed(&passages.each_ref()).unwrap();
    // These are the cosines that Sentence Transformers gives. A byte for each number costs the third decimal.
    for (vector, expected) in vectors.iter().zip([1.0, 0.695, 0.943, 0.257]) {
        let cosine = vector.dot(&vectors[0]);
        assert!((cosine - expected).abs() < 0.003, "{cosine} is not {expected}");
    }
    assert_eq!(model.embed(&[&passages[1]]).unwrap()[0].to_bytes(), vectors[1].to_bytes(), "a batch changes no vector");
}
