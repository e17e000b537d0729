// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: attachments
impl Client {
    /// Upload a file to attach to a publication.
    ///
    /// The body is the file's bytes. An image is turned upright, has its metadata removed, and gets a thumbnail.
    /// Besides images, a member may upload plain text, or an MP4, MOV or M4A file, whose metadata is also removed.
    ///
    /// `POST /v1/spaces/{space}/attachments`
    pub async fn post_attachment(&self, body: impl Into<Bytes>) -> Result<Attachment, Error> {
        self.call(Method::POST, &["attachments"]).bytes(body.into()).answer().await
    }

    /// Delete a file, even if publications list it.
    ///
    /// For the user who uploaded the file, and for staff who may read it.
    ///
    /// `DELETE /v1/spaces/{space}/attachments/{id}`
    pub async fn delete_attachment(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["attachments", id]).done().await
    }

    /// Read a file.
    ///
    /// For the user who uploaded the file, and anyone who may read a publication that lists it. Any file other than
    /// an image is served as a download.
    ///
    /// `GET /v1/spaces/{space}/attachments/{id}`
    pub async fn get_attachment(&self, id: &str) -> Result<Download, Error> {
        self.call(Method::GET, &["attachments", id]).download().await
    }

    /// As [`get_attachment`](Self::get_attachment), with query parameters.
    pub async fn get_attachment_with(&self, id: &str, params: &GetAttachmentParams) -> Result<Download, Error> {
        self.call(Method::GET, &["attachments", id]).parameters(params).download().await
    }
}
