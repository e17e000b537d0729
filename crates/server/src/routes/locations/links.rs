//! The routes for links: making and revoking them, and what their tokens can read.

use std::sync::Arc;

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging},
        values::{Name, Nothing},
    },
    records::link::{Link, LinkFields, LinkView, NewLink},
};
use waypost_channels::escaped;
use waypost_engine::{Location, commands};
use waypost_model::{Id, Refusal, ShareRow};
use waypost_runtime::clock;

use crate::http::{
    Routes,
    request::{Call, RawRequest, bearer},
    response::HandlerResult,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_links, make_link)).routes(routes!(revoke_link)).routes(routes!(view_link))
}

/// List a user's links that have not expired, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/links", params(Paging), responses((status = 200, body = Page<Link>)))]
async fn list_links(call: Call<Paging>) -> HandlerResult {
    let (view, after) = (call.session.view()?, call.params.after_id()?);
    let links = view.acting_for(&call.user()?)?.links(view.now()).filter(|row| Some(&row.id) > after.as_ref());
    Ok(Answer::ok(call.params.page(links.map(|row| (Name::from(&row.id), Link::new(row, view.viewer()))))?))
}

/// Make a link that shows where a user is, to someone who has no account
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/links", request_body = LinkFields, responses((status = 201, body = NewLink)))]
async fn make_link(mut call: Call) -> HandlerResult {
    let (fields, session) = (call.body::<LinkFields>().await?, &call.session);
    let (user, view) = (call.user()?, session.view()?);
    view.acting_for(&user)?;
    let (record, link) = fields.checked(&view.catalog, view.viewer(), view.now())?;
    let made = session.submit(session.make_link(user, record, link), call.retry()?)?.reply(session.host()).await?;
    let token = session.new_token(made.seed);
    // A browser sends no fragment, so the token stays out of logs and referrers.
    let url = format!("{}/track#space={}&token={token}", call.request.public_url(), escaped(&session.space.id));
    Ok(Answer::saved(true, NewLink { id: Name(made.id), url, token }))
}

/// Revoke a link
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/links/{id}", responses((status = 204)))]
async fn revoke_link(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.run(commands::DeleteLink { user, id }).await
}

/// Read what a link shows
///
/// It takes a link's token, and no other.
#[utoipa::path(get, path = "/v1/spaces/{space}/link", responses((status = 200, body = LinkView)))]
async fn view_link(request: RawRequest) -> HandlerResult {
    let Followed { link, location, .. } = follow(&request).await?;
    request.params::<Nothing>()?;
    Ok(Answer::ok(LinkView::new(&link, location.as_ref())))
}

pub struct Followed {
    link: Arc<ShareRow>,
    pub user: Id,
    pub location: Option<Location>,
}

/// What the request's token shows, if it is that of a link.
pub fn follow(request: &RawRequest) -> impl Future<Output = Result<Followed, Refusal>> + Send {
    let (runtime, space) = (&request.app.runtime, request.id("space"));
    let caller = bearer(&request.head.headers).map(|token| runtime.caller(token));
    async move {
        let caller = caller?;
        let positions = runtime.space(&space?).await?.ok_or_else(Refusal::unauthorized)?.positions();
        let catalog = &positions.catalog;
        let link = catalog.find_link(caller, catalog.time(clock::now()))?.clone();
        let location = positions.by_user.get(link.user).and_then(|position| catalog.location_by_link(&link, position));
        Ok(Followed { user: catalog.users[link.user].id.clone(), link, location })
    }
}
