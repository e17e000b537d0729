//! A query runs on the committed catalog, so a slow one holds up no move.

use waypost_engine::{Command, Query, QueryAnswer, Reply, Situation, Summary};
use waypost_model::Refusal;

use super::{Answer, Session, View};
use crate::wire::{
    page::{Page, Paging},
    publication::ListedItem,
    query::{Found, QueryFields, ValueCount},
};

impl Session {
    pub async fn query(&self, body: &[u8]) -> Result<Answer, Refusal> {
        let (query, paging) = self.parse::<QueryFields>(body)?.checked(self.limits())?;
        let (mut visits, mut context) = Default::default();
        if query.reads_situation()
            && let Reply::Situation(own_visits, own_context) = self.ask(Command::Situation(None)).await?
        {
            (visits, context) = (own_visits, own_context);
        }
        let found =
            move |view: &View| find(view, Situation { visits: &visits, context: Some(&context) }, &query, &paging);
        self.scan(move |view| found(view).map(Answer::ok)).await
    }
}

fn find(view: &View, situation: Situation<'_>, query: &Query, paging: &Paging) -> Result<Found, Refusal> {
    let (catalog, viewer) = (&*view.catalog, view.viewer());
    Ok(match catalog.query(viewer, situation, query, view.now())? {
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
