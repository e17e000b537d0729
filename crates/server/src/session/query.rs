//! A query runs on the committed catalog, so a slow one holds up no move.

use waypost_engine::{Command, Query, QueryAnswer, Reply, Summary};
use waypost_model::{Refusal, Visit};

use super::{Answer, Session, View};
use crate::wire::{
    page::{Page, Paging},
    publication::ListedItem,
    query::{Found, QueryFields, ValueCount},
};

impl Session {
    pub async fn query(&self, body: &[u8]) -> Result<Answer, Refusal> {
        let (query, paging) = self.parse::<QueryFields>(body)?.checked(self.limits())?;
        let mut visits = Vec::new();
        if query.reads_whereabouts()
            && let Reply::Visits(own) = self.submit(Command::OwnVisits, None)?.reply(&self.app.host).await?
        {
            visits = own;
        }
        self.scan(move |view| find(view, &visits, &query, &paging).map(Answer::ok)).await
    }
}

fn find(view: &View, visits: &[Visit], query: &Query, paging: &Paging) -> Result<Found, Refusal> {
    let (catalog, viewer) = (&*view.catalog, view.viewer());
    Ok(match catalog.query(viewer, visits, query, view.now())? {
        QueryAnswer::Items { items, total } => {
            let entries = items.iter().map(|item| (item.created_at.0, ListedItem::of(catalog, viewer, item)));
            let Page { items, cursor, .. } = paging.page(entries)?;
            Found::Items { items, total, cursor }
        }
        QueryAnswer::Summary(Summary::Count(count)) => Found::Count { count },
        QueryAnswer::Summary(Summary::Values { of, values }) => {
            Found::Values { values: ValueCount::list(catalog, &of, &values) }
        }
    })
}
