//! Lets other crates attach their own state to a space.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use foldhash::HashMap;
use parking_lot::Mutex;

/// State that other crates keep for one space, such as a cache: one value of each type.
#[derive(Default)]
pub struct Extensions(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Extensions {
    pub fn get_or_default<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let value = self.0.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())).clone();
        value.downcast().expect("each value is filed under its own type")
    }
}
