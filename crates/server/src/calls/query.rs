//! Answers a query. It runs on the committed catalog, so a slow query holds up no report.

use waypost_api::{
    common::{
        answer::Answer,
        page::{FULL_PAGE_BYTES, Page, Paging},
    },
    records::publication::ListedItem,
    search::query::{Found, QueryFields, ValueCount},
};
use waypost_engine::{Account, Query, QueryAnswer, ReaderState, Summary};
use waypost_model::Refusal;
use waypost_runtime::session::View;

use super::ApiSession;

impl ApiSession {
    pub async fn query(&self, body: &[u8]) -> Result<Answer, Refusal> {
        let (query, paging) = self.parse::<QueryFields>(body)?.checked(self.limits())?;
        let place = self.user_state_for(None, &query.selection.filter).await?;
        self.scan(move |view| find(view, place.get(), &query, &paging).map(Answer::ok)).await
    }
}

fn find(view: &View, state: ReaderState<'_>, query: &Query, paging: &Paging) -> Result<Found, Refusal> {
    let (catalog, viewer) = (&*view.catalog, view.viewer());
    let account = Account::for_read(catalog, viewer);
    let answer = catalog.query(viewer, ReaderState { account: account.as_ref(), ..state }, query, view.now())?;
    let partial = account.is_some_and(|account| account.is_partial()).then_some(true);
    Ok(match answer {
        QueryAnswer::Items { items, total } => {
            let entries = items.iter().map(|item| (item.created_at.0, ListedItem::of(catalog, viewer, item)));
            let Page { items, cursor, .. } = paging.page(entries)?;
            Found::Items { items, total, cursor, partial }
        }
        QueryAnswer::Summary(Summary::Count(count)) => Found::Count { count, partial },
        QueryAnswer::Summary(Summary::Values { of, values }) => {
            let listed = ValueCount::list(catalog, &of, &values, FULL_PAGE_BYTES);
            Found::Values { partial: partial.or((listed.len() < values.len()).then_some(true)), values: listed }
        }
    })
}
