//! Answers a query. It runs on the committed catalog, so a slow query holds up no report.

use std::sync::Arc;

use waypost_api::{
    common::{
        answer::Answer,
        page::{FULL_PAGE_BYTES, Paging},
    },
    records::publication::ListedItem,
    search::query::{Found, QueryFields, ValueCount},
};
use waypost_engine::{Account, Narrowing, Query, QueryAnswer, ReaderState, Summary};
use waypost_import::collection::attributes;
use waypost_model::Refusal;
use waypost_runtime::session::View;
use waypost_search::{Attributes, Search, Searcher};

use super::ApiSession;

const SEARCHED: &Attributes =
    &Attributes { creators: attributes::ARTISTS, numbers: attributes::NUMBERS, ignored: attributes::BOOKKEEPING };

impl ApiSession {
    pub async fn query(&self, body: &[u8]) -> Result<Answer, Refusal> {
        let (query, words, paging) = self.parse::<QueryFields>(body)?.checked(self.limits())?;
        let place = self.user_state_for(None, &query.selection.filter).await?;
        let below = if words.is_some() { paging.after()? } else { None };
        let search = words.map(|text| (self.space.extensions.get_or_default(), Search { text, below }));
        self.scan(move |view| find(view, place.get(), (&query, search), &paging).map(Answer::ok)).await
    }
}

fn find(
    view: &View,
    state: ReaderState<'_>,
    (query, search): (&Query, Option<(Arc<Searcher>, Search)>),
    paging: &Paging,
) -> Result<Found, Refusal> {
    let (catalog, viewer, now) = (&*view.catalog, view.viewer(), view.now());
    let account = Account::for_read(catalog, viewer);
    let reader = ReaderState { account: account.as_ref(), ..state };
    let partial = || account.as_ref().is_some_and(Account::is_partial).then_some(true);
    let summary = if let Some((searcher, search)) = search {
        let narrowing = Narrowing::new(catalog, viewer, reader, &query.selection, &query.at)?;
        let found = searcher.search((catalog, SEARCHED), (query, &narrowing), &search, now);
        account.as_ref().map_or(Ok(()), Account::require_enough)?;
        match found {
            waypost_search::Found::Items { items, total } => {
                let page =
                    paging.page(items.iter().map(|(rank, item)| (rank, ListedItem::of(catalog, viewer, item))))?;
                return Ok(Found::page(page, total, partial()));
            }
            waypost_search::Found::Summary(summary) => summary,
        }
    } else {
        match catalog.query(viewer, reader, query, now)? {
            QueryAnswer::Items { items, total } => {
                let page =
                    paging.page(items.iter().map(|item| (item.created_at.0, ListedItem::of(catalog, viewer, item))))?;
                return Ok(Found::page(page, total, partial()));
            }
            QueryAnswer::Summary(summary) => summary,
        }
    };
    let partial = partial();
    Ok(match summary {
        Summary::Count(count) => Found::Count { count, partial },
        Summary::Values { of, values } => {
            let listed = ValueCount::list(catalog, &of, &values, FULL_PAGE_BYTES);
            Found::Values { partial: partial.or((listed.len() < values.len()).then_some(true)), values: listed }
        }
    })
}
