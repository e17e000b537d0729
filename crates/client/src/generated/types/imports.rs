// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttachmentsPlan {
    /// By slot, why a file is left out: its content is not of the slot's kind.
    pub refused: BTreeMap<String, String>,
    /// The merge patch to send to the publication. Absent if every file is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch: Option<Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FolderFile {
    /// The file's path, with `/` between its parts.
    pub path: String,
    /// The file's size.
    pub bytes: u64,
    /// For a `.txt` file of up to 1 MiB: the file itself, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
}

impl FolderFile {
    pub fn new(path: impl Into<String>, bytes: u64) -> Self {
        Self { path: path.into(), bytes, content: None }
    }

    /// For a `.txt` file of up to 1 MiB: the file itself, in Base64.
    pub fn with_content(mut self, content: impl Into<String>) -> Self {
        self.content = Some(content.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MediaFolder {
    /// The collection's file, in Base64.
    pub collection: String,
    pub files: Vec<FolderFile>,
}

impl MediaFolder {
    pub fn new(collection: impl Into<String>, files: impl IntoIterator<Item = impl Into<FolderFile>>) -> Self {
        Self { collection: collection.into(), files: files.into_iter().map(Into::into).collect() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MediaPlan {
    /// The works that get a file.
    pub works: Vec<PlannedMedia>,
    /// How many files belong to works that are not imported.
    pub not_on_view: u64,
    /// Each file that is not used, with the cause.
    pub warnings: Vec<String>,
}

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
    /// The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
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

    /// The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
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

/// The query parameters of `plan_media`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanMediaParams {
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
    /// The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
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

impl PlanMediaParams {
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

    /// The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedFile {
    pub path: String,
    /// The part that the file plays in the work, such as `picture`, `picture:2` or `audio@fr`.
    pub slot: String,
    /// `picture`, `audio`, `video` or `transcript`.
    pub kind: String,
    /// The fingerprint of the file that an earlier import put in this slot. If this file has the same, skip it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported: Option<String>,
    /// The file's language, if that is not the original's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// For a transcript: the decoded text, which you upload in place of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedMedia {
    /// The work's id.
    pub id: String,
    pub files: Vec<PlannedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UploadedFile {
    /// The `slot` from the media plan.
    pub slot: String,
    /// The `id` from the upload's answer.
    pub attachment: String,
    /// The `media_type` from the upload's answer.
    pub media_type: String,
    /// The original file's CRC-32 as eight hexadecimal digits, then `-`, then its size in bytes.
    pub fingerprint: String,
}

impl UploadedFile {
    pub fn new(
        slot: impl Into<String>,
        attachment: impl Into<String>,
        media_type: impl Into<String>,
        fingerprint: impl Into<String>,
    ) -> Self {
        Self {
            slot: slot.into(),
            attachment: attachment.into(),
            media_type: media_type.into(),
            fingerprint: fingerprint.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UploadedMedia {
    /// The work's id.
    pub publication: String,
    pub files: Vec<UploadedFile>,
}

impl UploadedMedia {
    pub fn new(publication: impl Into<String>, files: impl IntoIterator<Item = impl Into<UploadedFile>>) -> Self {
        Self { publication: publication.into(), files: files.into_iter().map(Into::into).collect() }
    }
}
