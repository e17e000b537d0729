//! The routes for uploading, reading and deleting files.

use axum::{
    body::{Body, HttpBody},
    http::{
        Method, StatusCode,
        header::{
            ACCEPT_RANGES, CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_RANGE, CONTENT_SECURITY_POLICY,
            CONTENT_TYPE, ETAG,
        },
    },
    response::{AppendHeaders, IntoResponse, Response},
};
use futures_util::{StreamExt, TryStreamExt};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use waypost_api::records::attachment::Attachment;
use waypost_engine::commands;
use waypost_model::{Code, Refusal};
use waypost_runtime::{attachments, session::Upload};

use crate::{
    connections::refusal_for_broken_body,
    http::{
        Routes,
        request::{Call, is_cached, wanted_range},
        response::{HandlerResult, Refused},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(post_attachment)).routes(routes!(get_attachment, delete_attachment))
}

/// Upload a file to attach to a publication
///
/// The body is the file's bytes. An image is turned upright, has its metadata removed, and gets a thumbnail. Besides
/// images, a member may upload plain text, or an MP4, MOV or M4A file, whose metadata is also removed.
#[utoipa::path(post, path = "/v1/spaces/{space}/attachments",
    request_body(content = Vec<u8>, content_type = "application/octet-stream"),
    responses((status = 201, body = Attachment)))]
async fn post_attachment(mut call: Call) -> HandlerResult {
    let (body, app) = (call.request.take_body(), call.session.app().clone());
    let declared = body.size_hint().lower();
    let chunks = body.into_data_stream().map_err(|error| refusal_for_broken_body(&error, Code::InvalidField));
    let mut upload = Upload::begin(&call.session, declared, chunks.boxed())?;
    let command = upload.store().await?;
    call.request.stand_in_for_body(upload.digest());
    let answer = call.run(command);
    // Use a separate task, because the files must be kept until the command is applied, even if the client disconnects.
    let applied = app.host.tasks.spawn(async move { (answer.await, upload).0 });
    applied.await.unwrap_or_else(|_| Err(app.host.note_panic("an upload").into()))
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Size {
    Full,
    Thumb,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct AttachmentParams {
    /// Which version of the file to get. Only an image has a `thumb`.
    #[param(inline)]
    size: Option<Size>,
}

/// Read a file
///
/// For the user who uploaded the file, and anyone who may read a publication that lists it. Any file other than an
/// image is served as a download.
#[utoipa::path(get, path = "/v1/spaces/{space}/attachments/{id}", params(AttachmentParams,
        ("Range" = Option<String>, Header, nullable = false, description = "One range, such as `bytes=0-99`."),
        ("If-Range" = Option<String>, Header, nullable = false, description = "An `ETag` that `Range` depends on."),
        ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of a cached copy."),
    ),
    responses((status = 200, body = Vec<u8>, content_type = "*/*"),
        (status = 206, body = Vec<u8>, content_type = "*/*"), (status = 304)))]
async fn get_attachment(call: Call<AttachmentParams>) -> Result<Response, Refused> {
    let (id, Call { session, params, request }) = (call.id("id")?, call);
    let (view, head) = (session.view()?, request.head);
    let row = view.catalog.find_attachment(view.viewer(), &id, view.now())?.row.clone();
    let part = usize::from(params.size == Some(Size::Thumb));
    let no_thumbnail = || Refusal::new(Code::NotFound, "only an image has a thumbnail");
    let (name, facts) =
        attachments::parts_of(session.space.number, &row).into_iter().nth(part).ok_or_else(no_thumbnail)?;

    // A file never changes, but a cache must still revalidate each time, because the caller's access may have changed.
    let needs_cleaning = view.catalog.needs_cleaning(view.viewer(), &row);
    let tag = format!("\"{id}-{part}{}\"", if needs_cleaning { "-cleaned" } else { "" });
    let mut headers = vec![(ETAG, tag.clone()), (CACHE_CONTROL, "private, no-cache".to_owned())];
    if is_cached(&head.headers, &tag) {
        return Ok((StatusCode::NOT_MODIFIED, AppendHeaders(headers)).into_response());
    }
    let (status, range) = match wanted_range(&head.headers, &tag, facts.bytes) {
        Ok(None) => (StatusCode::OK, 0..facts.bytes),
        Ok(Some(range)) => {
            headers.push((CONTENT_RANGE, format!("bytes {}-{}/{}", range.start, range.end - 1, facts.bytes)));
            (StatusCode::PARTIAL_CONTENT, range)
        }
        Err(refusal) => {
            return Ok(([(CONTENT_RANGE, format!("bytes */{}", facts.bytes))], Refused(refusal)).into_response());
        }
    };
    headers.extend([
        (CONTENT_TYPE, facts.media_type),
        (CONTENT_LENGTH, (range.end - range.start).to_string()),
        (CONTENT_DISPOSITION, if row.record.image.is_some() { "inline" } else { "attachment" }.to_owned()),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox".to_owned()),
        (ACCEPT_RANGES, "bytes".to_owned()),
    ]);
    let body = if head.method == Method::HEAD {
        Body::empty()
    } else if needs_cleaning {
        Body::from(session.runtime.attachments.read_cleaned(&name, facts.bytes, range).await?)
    } else {
        Body::from_stream(
            session
                .runtime
                .attachments
                .blobs
                .read(&name, facts.bytes, range)
                .await
                .map_err(attachments::unreachable)?,
        )
    };
    Ok((status, AppendHeaders(headers), body).into_response())
}

/// Delete a file, even if publications list it
///
/// For the user who uploaded the file, and for staff who may read it.
#[utoipa::path(delete, path = "/v1/spaces/{space}/attachments/{id}", responses((status = 204)))]
async fn delete_attachment(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.run(commands::DeleteAttachment { id }).await
}
