//! The routes that say who got a publication, and why.

use axum::{
    body::Body,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging, checked_limit},
    },
    diagnostics::{
        deliveries::Delivery,
        delivery_report::DeliveryReport,
        explanation::{Explanation, Question},
    },
};
use waypost_model::{Id, PublicationKey, Receipt, Refusal, UserKey};
use waypost_runtime::session::View;

use crate::http::{
    Routes,
    request::Call,
    response::{HandlerResult, Refused},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_delivery_report))
        .routes(routes!(list_deliveries))
        .routes(routes!(export_deliveries))
        .routes(routes!(explain))
}

/// Count the users who received a publication, and those who have read it
///
/// For the publication's author, and for staff. If the publication has ever had a `where` or a `when`, only for
/// services.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/report", responses((status = 200, body = DeliveryReport)))]
async fn get_delivery_report(call: Call) -> HandlerResult {
    let (id, session) = (call.id("id")?, call.session.clone());
    let answer = call.session.scan(move |view| {
        let (catalog, viewer) = (&view.catalog, view.viewer());
        let publication = catalog.find_reportable(viewer, &id, view.now())?;
        let read =
            |counts: &dyn Fn(&Receipt) -> bool| session.stored().deliveries(publication.key, UserKey::ALL, counts);
        let mut report = DeliveryReport::new(catalog, publication, &read(&|each| catalog.may_count(viewer, each))?);
        if DeliveryReport::is_blurred_for(viewer, publication) {
            let is_unaimed = |receipt: &Receipt| receipt.evidence.as_ref().is_some_and(|evidence| evidence.is_unaimed);
            let unaimed = read(&|each| is_unaimed(each) && catalog.users.get(each.user).is_some())?;
            report.blur_revisions(catalog, publication, &unaimed, &session.noise(), view.now());
        }
        // Check access again, because the publication may have gained a condition while its receipts were read.
        let view = session.view()?;
        view.catalog.find_reportable(view.viewer(), &id, view.now())?;
        Ok(Answer::ok(report))
    });
    Ok(answer.await?)
}

fn find_listable(view: &View, id: &Id) -> Result<PublicationKey, Refusal> {
    view.viewer().require_service("list who got a publication")?;
    Ok(view.catalog.find_reportable(view.viewer(), id, view.now())?.key)
}

/// List who got each revision of a publication, and how each channel fared
///
/// For services. Users come in the order in which they were created.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/deliveries", params(Paging), responses((status = 200, body = Page<Delivery>)))]
async fn list_deliveries(call: Call<Paging>) -> HandlerResult {
    let (id, stored, paging) = (call.id("id")?, call.session.stored(), call.params);
    let answer = call.session.scan(move |view| {
        let (publication, after) = (find_listable(view, &id)?, paging.after::<(u64, u32)>()?);
        let users = UserKey(after.map_or(0, |(user, _)| user))..=*UserKey::ALL.end();
        let entries = stored.timed_deliveries(publication, users).map(|found| {
            let (delivery, read_at) = found?;
            let key = (delivery.receipt.user.0, delivery.receipt.revision());
            Ok(Delivery::new(&view.catalog, &delivery, read_at).filter(|_| Some(key) > after).map(|shown| (key, shown)))
        });
        let entries = entries.filter_map(Result::transpose).take(checked_limit(paging.limit)? + 1);
        paging.page(entries.collect::<Result<Vec<_>, Refusal>>()?.into_iter()).map(Answer::ok)
    });
    Ok(answer.await?)
}

/// Read all of a publication's deliveries as CSV
///
/// For services. Each row is one channel of one delivery. An id that starts like a formula gets a `'` before it.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/deliveries.csv", responses((status = 200, body = Vec<u8>, content_type = "text/csv")))]
async fn export_deliveries(call: Call) -> Result<Response, Refused> {
    let publication = find_listable(&call.session.view()?, &call.id("id")?)?;
    let rows = waypost_export::deliveries_as_csv((*call.session).clone(), publication)?;
    Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8")], Body::from_stream(rows)).into_response())
}

/// Explain why a user did or did not receive a publication
///
/// For each of the user's content subscriptions, the answer names the first condition that fails.
#[utoipa::path(post, path = "/v1/spaces/{space}/explain", request_body = Question, responses((status = 200, body = Explanation)))]
async fn explain(mut call: Call) -> HandlerResult {
    let Question { user, publication } = call.body().await?;
    // This call changes nothing, so it ignores any `Idempotency-Key`.
    let (found, deliveries) = call.session.explain(call.session.user_id(user.0)?, publication.0).await?;
    Ok(Answer::ok(Explanation::new(&call.session.space.catalog(), found, deliveries.as_deref())))
}
