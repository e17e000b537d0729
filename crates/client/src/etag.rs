//! Changing a record only if no one else has.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Client;

/// Holds the ETag of one record. Its clones hold the same one.
///
/// ```no_run
/// # async fn rename(client: waypost_client::Client) -> Result<(), waypost_client::Error> {
/// let guarded = client.with_etag(&waypost_client::ETag::default());
/// let hall = guarded.get(&["places", "hall"]).await?;
/// // Refused with 412 if the place has changed since it was read.
/// guarded.patch(&["places", "hall"], &serde_json::json!({"name": hall["id"]})).await?;
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone, Default)]
pub struct ETag(Arc<Mutex<Option<String>>>);

impl ETag {
    /// The ETag with its quotes, once an answer has given one.
    pub fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Sets one that was kept from an earlier call.
    pub fn set(&self, etag: &str) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(etag.to_owned());
    }
}

impl Client {
    /// A client for one record. Each answer's ETag goes into `etag`, and each PUT, PATCH and DELETE sends it as
    /// `If-Match`. A retry whose first try was applied is refused with 412 too, so read the record again after one.
    pub fn with_etag(&self, etag: &ETag) -> Self {
        let mut client = self.clone();
        client.transport.etag = Some(etag.clone());
        client
    }
}
