//! The plans for importing a folder of pictures, audio, video and transcripts.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_import::{
    files::Encoding,
    plan::media::{self, Kind, Match, Matches, Upload, unused},
};
use waypost_model::Refusal;

use crate::common::values::Name;

const MAX_UPLOADS: usize = 300;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MediaFolder {
    /// The collection's file, in Base64.
    collection: String,
    files: Vec<FolderFile>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FolderFile {
    /// The file's path, with `/` between its parts.
    path: String,
    /// The file's size.
    bytes: u64,
    /// For a `.txt` file of up to 1 MiB: the file itself, in Base64.
    content: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct MediaPlan {
    /// The works that get a file.
    works: Vec<PlannedMedia>,
    /// How many files belong to works that are not imported.
    not_on_view: usize,
    /// Each file that is not used, with the cause.
    warnings: Vec<String>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct PlannedMedia {
    /// The work's id.
    id: String,
    title: Option<String>,
    files: Vec<PlannedFile>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct PlannedFile {
    path: String,
    /// The part that the file plays in the work, such as `picture`, `picture:2` or `audio@fr`.
    slot: String,
    /// `picture`, `audio`, `video` or `transcript`.
    kind: &'static str,
    /// The file's language, if that is not the original's.
    language: Option<String>,
    /// The fingerprint of the file that an earlier import put in this slot. If this file has the same, skip it.
    imported: Option<String>,
    /// For a transcript: the decoded text, which you upload in place of the file.
    text: Option<String>,
}

fn from_base64(text: &str, pointer: &str) -> Result<Vec<u8>, Refusal> {
    BASE64_STANDARD.decode(text).map_err(|error| Refusal::invalid(pointer, format!("it is not Base64: {error}")))
}

impl MediaFolder {
    pub fn collection(&self) -> Result<Vec<u8>, Refusal> {
        from_base64(&self.collection, "/collection")
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }

    /// Leaves out the files that an upload would refuse for their size, and the transcripts that can't be read.
    pub fn plan(&self, matches: Matches, encoding: Option<Encoding>, max_bytes: usize) -> MediaPlan {
        let by_path = foldhash::HashMap::from_iter(self.files.iter().map(|file| (file.path.as_str(), file)));
        let Matches { works, not_on_view, mut warnings } = matches;
        let mut planned = |Match { slot, source, imported }| {
            let (path, kind) = (source.name().to_owned(), slot.kind);
            let text = by_path[source.name()].text(kind, encoding, max_bytes);
            let text = text.map_err(|cause| warnings.push(unused(&path, &cause))).ok()?;
            Some(PlannedFile {
                path,
                slot: slot.to_string(),
                kind: kind.name(),
                language: slot.language,
                imported,
                text,
            })
        };
        let works = works.into_iter().map(|work| PlannedMedia {
            id: work.id,
            title: work.title,
            files: work.files.into_iter().filter_map(&mut planned).collect(),
        });
        MediaPlan { works: works.filter(|work| !work.files.is_empty()).collect(), not_on_view, warnings }
    }
}

impl FolderFile {
    /// The text, if the file is a transcript. An error says why the file can't be used.
    fn text(&self, kind: Kind, encoding: Option<Encoding>, max_bytes: usize) -> Result<Option<String>, String> {
        match (kind, &self.content) {
            _ if self.bytes > max_bytes as u64 => Err(format!("over the limit of {max_bytes} bytes in an attachment")),
            (Kind::Transcript, None) => Err("its text was not sent, as happens if it is over 1 MiB".to_owned()),
            (Kind::Transcript, Some(content)) => {
                media::transcript(&from_base64(content, "").map_err(|refusal| refusal.detail)?, encoding).map(Some)
            }
            _ => Ok(None),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UploadedMedia {
    /// The work's id.
    pub publication: Name,
    files: Vec<UploadedFile>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UploadedFile {
    /// The `slot` from the media plan.
    slot: String,
    /// The `id` from the upload's answer.
    attachment: Name,
    /// The `media_type` from the upload's answer.
    media_type: String,
    /// The original file's CRC-32 as eight hexadecimal digits, then `-`, then its size in bytes.
    fingerprint: String,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct AttachmentsPlan {
    /// The merge patch to send to the publication. Absent if every file is refused.
    #[schema(value_type = Option<Object>)]
    patch: Option<Value>,
    /// By slot, why a file is left out: its content is not of the slot's kind.
    refused: BTreeMap<String, String>,
}

impl UploadedMedia {
    pub fn plan(self, publication: &Value) -> Result<AttachmentsPlan, Refusal> {
        if self.files.len() > MAX_UPLOADS {
            return Err(Refusal::invalid("/files", format!("`files` has more than {MAX_UPLOADS} items")));
        }
        let (mut uploads, mut plan) = (Vec::new(), AttachmentsPlan { patch: None, refused: BTreeMap::new() });
        for (index, UploadedFile { slot, attachment, media_type, fingerprint }) in self.files.into_iter().enumerate() {
            let parsed = slot.parse().map_err(|cause: &str| Refusal::invalid(format!("/files/{index}/slot"), cause))?;
            let upload = Upload { slot: parsed, attachment: attachment.0.to_string(), media_type, fingerprint };
            match upload.check() {
                Ok(()) => uploads.push(upload),
                Err(cause) => drop(plan.refused.insert(slot, cause)),
            }
        }
        plan.patch = (!uploads.is_empty()).then(|| media::attach(publication, uploads));
        Ok(plan)
    }
}
