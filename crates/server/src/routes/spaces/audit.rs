//! The routes for a space's audit log.

use itertools::Itertools;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging},
        values::{Name, WireTime},
    },
    diagnostics::audit::AuditEntry,
};
use waypost_model::{IdDigest, Time};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_audit))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct AuditQuery {
    /// Only entries about the user with this id, including deleted users who had it.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    user: Option<Name>,
    /// Only entries from this time on.
    #[param(value_type = Option<String>, format = DateTime)]
    since: Option<WireTime>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

/// List what the administrator and services did to users, roles and tokens, oldest first
///
/// For services.
#[utoipa::path(get, path = "/v1/spaces/{space}/audit", params(AuditQuery),
    responses((status = 200, body = Page<AuditEntry>)))]
async fn list_audit(call: Call<AuditQuery>) -> HandlerResult {
    call.session.view()?.viewer().require_service("read the audit log")?;
    let (AuditQuery { user, since, limit, cursor }, session) = (call.params, call.session.clone());
    let (paging, wanted) = (Paging { limit, cursor }, user.as_ref().map(|user| IdDigest::of(&user.0)));
    let next = paging.after::<i64>()?.map(|last| Time(last.saturating_add(1)));
    let from = next.max(since.map(|since| since.0)).unwrap_or(Time::MIN);
    let answer = call.session.scan(move |_| {
        session.stored().audit_log(from).process_results(|rows| {
            let rows = rows.filter(|row| wanted.is_none() || row.user.map(|(_, digest)| digest) == wanted);
            // Use the latest catalog, because an entry's user may be newer than the view.
            paging.page(rows.map(|row| (row.order.0, AuditEntry::new(&session.space.catalog(), &row)))).map(Answer::ok)
        })?
    });
    Ok(answer.await?)
}
