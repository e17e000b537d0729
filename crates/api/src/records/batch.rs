//! A batch of calls that save and delete records, and their results.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{Code, Refusal};

use crate::common::{json, problem::Problem, values::Name};

const MAX_CALLS: usize = 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordBatch<'a> {
    /// At most 1000 calls. They are applied in this order.
    #[serde(borrow)]
    #[schema(value_type = Vec<RecordCall>)]
    pub calls: Vec<&'a RawValue>,
}

impl<'a> RecordBatch<'a> {
    /// Leaves the calls unparsed, so that a bad one fails alone. Each is checked for its nesting when it is parsed.
    pub fn read(body: &'a [u8]) -> Result<Self, Refusal> {
        let batch: Self = json::parse(body, usize::MAX)?;
        if batch.calls.len() > MAX_CALLS {
            let detail = format!("over the limit of {MAX_CALLS} calls in a batch");
            return Err(Refusal::new(Code::TooLarge, detail).at("/calls"));
        }
        Ok(batch)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum PlannedMethod {
    Put,
    Patch,
    Delete,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordCall<'a> {
    pub method: PlannedMethod,
    /// The segments of the record's path after the space, not percent-encoded, such as `["places", "depot"]`.
    pub path: Vec<Name>,
    /// The body of the PUT or the PATCH.
    #[serde(borrow)]
    #[schema(value_type = Option<Object>)]
    pub body: Option<&'a RawValue>,
    /// For a publication: the single call's parameter `notify`.
    pub notify: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct RecordResults {
    /// One result for each call, in the order of the request.
    pub results: Vec<RecordResult>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct RecordResult {
    /// The HTTP status that the call would get alone.
    status: u16,
    /// True if a PATCH left the record as it was.
    unchanged: Option<bool>,
    /// Why the call was refused. Its pointer is the one that the call would get alone.
    error: Option<Problem>,
}

impl RecordResult {
    pub fn applied(status: u16, is_unchanged: bool) -> Self {
        Self { status, unchanged: is_unchanged.then_some(true), error: None }
    }
}

impl From<Refusal> for RecordResult {
    fn from(refusal: Refusal) -> Self {
        Self { status: refusal.code.status(), unchanged: None, error: Some(refusal.into()) }
    }
}
