//! Topics and feeds.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging},
        values::{Name, Pattern, WireTime},
    },
    records::publication::{Item, ListedItem},
};
use waypost_engine::{Account, ReaderState, Viewer};
use waypost_model::{Id, Time};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_topics)).routes(routes!(get_feed))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct TopicSearch {
    /// Only topics that contain this text, ignoring case.
    q: Option<String>,
    /// Only topics that match this pattern, such as `photos/#`.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    topic: Option<Pattern>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Topic {
    topic: Name,
    /// How many publications have this topic.
    count: u64,
    /// When the newest of those publications was created.
    latest_at: WireTime,
}

/// List or search the topics of the live publications that the caller may receive, by name
///
/// A service gets all topics.
#[utoipa::path(get, path = "/v1/spaces/{space}/topics", params(TopicSearch),
    responses((status = 200, body = Page<Topic>)))]
async fn list_topics(call: Call<TopicSearch>) -> HandlerResult {
    let TopicSearch { q, topic: pattern, limit, cursor } = call.params;
    let (paging, text) = (Paging { limit, cursor }, q.map(|text| text.nfc().collect::<String>().to_lowercase()));
    let answer = call.session.scan(move |view| {
        let after = paging.after_id()?;
        let is_wanted = |topic: &Id| {
            Some(topic) > after.as_ref()
                && pattern.as_ref().is_none_or(|pattern| pattern.0.fits(topic))
                && text.as_ref().is_none_or(|text| topic.to_lowercase().contains(text))
        };
        let topics = view.catalog.topics(view.viewer(), view.now(), is_wanted).into_iter();
        let show = |(id, (count, latest))| {
            (Name::from(id), Topic { topic: Name::from(id), count, latest_at: WireTime(latest) })
        };
        paging.page(topics.map(show)).map(Answer::ok)
    });
    Ok(answer.await?)
}

/// List the live publications that match the topics and filters of a user's subscriptions, newest first
///
/// The feed includes publications in any place, and those that were published before the user subscribed.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/feed", params(Paging),
    responses((status = 200, body = Page<Item>)))]
async fn get_feed(call: Call<Paging>) -> HandlerResult {
    let (id, Call { session, params: paging, .. }) = (call.user()?, call);
    let view = session.view()?;
    let place = session.user_state_for(Some(&id), view.catalog.feed_filters(view.acting_for(&id)?, view.now())).await?;
    let answer = session.scan(move |view| {
        let (catalog, user) = (&*view.catalog, view.acting_for(&id)?);
        let account = Account::for_read(catalog, Viewer::User(user));
        let found = catalog.feed(
            user,
            ReaderState { account: account.as_ref(), ..place.get() },
            paging.after()?.map(Time),
            view.now(),
        );
        let page =
            paging.page(found.map(|item| (item.created_at.0, ListedItem::of(catalog, Viewer::User(user), item))))?;
        account.as_ref().map_or(Ok(()), Account::require_enough).map(|()| Answer::ok(page))
    });
    Ok(answer.await?)
}
