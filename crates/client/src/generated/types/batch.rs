// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordBatch {
    /// At most 1000 calls. They are applied in this order.
    pub calls: Vec<RecordCall>,
}

impl RecordBatch {
    pub fn new(calls: impl IntoIterator<Item = impl Into<RecordCall>>) -> Self {
        Self { calls: calls.into_iter().map(Into::into).collect() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordCall {
    pub method: PlannedMethod,
    /// The segments of the record's path after the space, not percent-encoded, such as `["places", "depot"]`.
    pub path: Vec<String>,
    /// The body of the PUT or the PATCH.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
    /// For a publication: the single call's parameter `notify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl RecordCall {
    pub fn new(method: impl Into<PlannedMethod>, path: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { method: method.into(), path: path.into_iter().map(Into::into).collect(), body: None, notify: None }
    }

    /// The body of the PUT or the PATCH.
    pub fn with_body(mut self, body: impl Into<Value>) -> Self {
        self.body = Some(body.into());
        self
    }

    /// For a publication: the single call's parameter `notify`.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordResult {
    /// The HTTP status that the call would get alone.
    pub status: u64,
    /// Why the call was refused. Its pointer is the one that the call would get alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    /// True if a PATCH left the record as it was.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordResults {
    /// One result for each call, in the order of the request.
    pub results: Vec<RecordResult>,
}
