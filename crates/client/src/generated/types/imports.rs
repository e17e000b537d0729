// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// The query parameters of `plan_collection`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanCollectionParams {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artists_from: Option<String>,
    /// Columns to copy to attributes, as `NAME=COLUMN`, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attr: Option<String>,
    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date_from: Option<String>,
    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The column that holds the ids, if it has an unusual name. The other `_from` parameters work the same way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_from: Option<String>,
    /// The collection's name. Use it to keep several collections apart in one space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Rooms that mean "not on view", one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub off_view: Option<String>,
    /// Rooms that are open to the public but would otherwise be held back, one on each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_view: Option<String>,
    /// Remove the works of earlier imports that are no longer on view in this file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prune: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room_from: Option<String>,
    /// The sheet to read, if the workbook has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_from: Option<String>,
}

impl PlanCollectionParams {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_artists_from(mut self, artists_from: impl Into<String>) -> Self {
        self.artists_from = Some(artists_from.into());
        self
    }

    /// Columns to copy to attributes, as `NAME=COLUMN`, one on each line.
    pub fn with_attr(mut self, attr: impl Into<String>) -> Self {
        self.attr = Some(attr.into());
        self
    }

    /// Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested value.
    pub fn with_column(mut self, column: impl Into<String>) -> Self {
        self.column = Some(column.into());
        self
    }

    pub fn with_date_from(mut self, date_from: impl Into<String>) -> Self {
        self.date_from = Some(date_from.into());
        self
    }

    /// The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
    pub fn with_encoding(mut self, encoding: impl Into<String>) -> Self {
        self.encoding = Some(encoding.into());
        self
    }

    /// The column that holds the ids, if it has an unusual name. The other `_from` parameters work the same way.
    pub fn with_id_from(mut self, id_from: impl Into<String>) -> Self {
        self.id_from = Some(id_from.into());
        self
    }

    /// The collection's name. Use it to keep several collections apart in one space.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Rooms that mean "not on view", one on each line.
    pub fn with_off_view(mut self, off_view: impl Into<String>) -> Self {
        self.off_view = Some(off_view.into());
        self
    }

    /// Rooms that are open to the public but would otherwise be held back, one on each line.
    pub fn with_on_view(mut self, on_view: impl Into<String>) -> Self {
        self.on_view = Some(on_view.into());
        self
    }

    /// Remove the works of earlier imports that are no longer on view in this file.
    pub fn with_prune(mut self, prune: bool) -> Self {
        self.prune = Some(prune);
        self
    }

    pub fn with_room_from(mut self, room_from: impl Into<String>) -> Self {
        self.room_from = Some(room_from.into());
        self
    }

    /// The sheet to read, if the workbook has several.
    pub fn with_sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }

    pub fn with_text_from(mut self, text_from: impl Into<String>) -> Self {
        self.text_from = Some(text_from.into());
        self
    }

    pub fn with_title_from(mut self, title_from: impl Into<String>) -> Self {
        self.title_from = Some(title_from.into());
        self
    }
}
