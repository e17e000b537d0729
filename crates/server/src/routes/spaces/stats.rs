//! The route for the totals of visits to places.

use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, page::Page},
    diagnostics::totals::{PlaceVisits, TotalsParams},
};
use waypost_engine::commands;

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_place_stats))
}

/// Count the visits to each place, by time and then by place
///
/// For staff. Only hours that have ended are counted. A figure that comes from fewer than five people is left out.
#[utoipa::path(get, path = "/v1/spaces/{space}/stats/places", params(TotalsParams),
    responses((status = 200, body = Page<PlaceVisits>)))]
async fn list_place_stats(Call { session, params, .. }: Call<TotalsParams>) -> HandlerResult {
    session.view()?.viewer().require_staff("read the totals of visits")?;
    // This ends any hour that is over.
    session.ask(commands::Sync).await?;
    let stored = session.stored();
    let answer =
        session.scan(move |view| params.page(view.catalog.zone_of(None), |from| stored.totals(from)).map(Answer::ok));
    Ok(answer.await?)
}
