// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reach {
    /// False if the figure is blurred, as it is for staff.
    pub exact: bool,
    /// The users who are there, or have an address there, whatever they subscribe to. Absent if there are too few to
    /// estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub people: Option<u64>,
}

/// With no `area` and no `places`, it is a broadcast.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReachQuestion {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
}

impl ReachQuestion {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_area(mut self, area: impl Into<Area>) -> Self {
        self.area = Some(area.into());
        self
    }

    pub fn with_places(mut self, places: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.places = Some(places.into_iter().map(Into::into).collect());
        self
    }
}
