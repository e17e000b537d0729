//! The calls for recommendations and profiles. Each waits for the index to have every answered write, and then reads
//! the catalog.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use waypost_api::{
    common::{
        page::{FULL_PAGE_BYTES, raw},
        values::Name,
    },
    search::recommendation::{
        self as wire, ProfileTerm, Recommendation, RecommendationQuery, Recommendations, rounded,
    },
};
use waypost_engine::{Account, Narrowing, Publication, ReaderState, User, Viewer};
use waypost_model::{Code, Id, PublicationKey, Refusal};
use waypost_related::{Index, ListOptions, Profile, Sent};
use waypost_runtime::session::{Session, View};

use crate::{analysis::SpaceInboxes, indexing::catch_up, recommender::Recommender, space_index::SpaceIndex};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Whom a list is for, and what it leaves out or puts last.
struct Requester<'a> {
    viewer: Viewer<'a>,
    situation: ReaderState<'a>,
    known: Vec<PublicationKey>,
    sent: Sent,
}

impl Recommender {
    pub async fn recommend(
        self: &Arc<Self>,
        session: &Session,
        id: Id,
        wanted: RecommendationQuery,
    ) -> Result<Recommendations, Refusal> {
        session.view()?.acting_for(&id)?;
        let indexed = self.wait_for_index(session).await?;
        let (place, inboxes) =
            (session.user_state_for(Some(&id), &wanted.selection.filter).await?, SpaceInboxes(session.stored()));
        session
            .scan(move |view| {
                let user = view.acting_for(&id)?;
                let (sent, index) = (Sent::to(user, &inboxes)?, indexed.index.read());
                let profile = index.profile(&view.catalog, user, &sent, view.now());
                let known = user.ratings.keys().copied().collect();
                let requester = Requester { viewer: Viewer::User(user), situation: place.get(), known, sent };
                list(view, &index, &profile, &requester, &wanted, |publication| publication.author() != Some(user.key))
            })
            .await
    }

    pub async fn list_related(
        self: &Arc<Self>,
        session: &Session,
        id: Id,
        wanted: RecommendationQuery,
    ) -> Result<Recommendations, Refusal> {
        let find = move |view: &View| Ok(view.catalog.find_publication(view.viewer(), &id, view.now())?.key);
        find(&session.view()?)?;
        let indexed = self.wait_for_index(session).await?;
        let place = session.user_state_for(None, &wanted.selection.filter).await?;
        session
            .scan(move |view| {
                let (seed, viewer, index) = (find(view)?, view.viewer(), indexed.index.read());
                let rated = viewer.user().into_iter().flat_map(|user| user.ratings.keys().copied());
                let requester = Requester {
                    viewer,
                    situation: place.get(),
                    known: rated.chain([seed]).collect(),
                    sent: Sent::default(),
                };
                list(
                    view,
                    &index,
                    &index.profile_of(&view.catalog, viewer, seed, view.now()),
                    &requester,
                    &wanted,
                    |_| true,
                )
            })
            .await
    }

    pub async fn show_profile(self: &Arc<Self>, session: &Session, id: Id) -> Result<wire::Profile, Refusal> {
        session.view()?.acting_for(&id)?;
        let indexed = self.wait_for_index(session).await?;
        let inboxes = SpaceInboxes(session.stored());
        session
            .scan(move |view| {
                let user = view.acting_for(&id)?;
                let (sent, index) = (Sent::to(user, &inboxes)?, indexed.index.read());
                let terms = index.main_terms(&index.profile(&view.catalog, user, &sent, view.now()));
                let terms =
                    terms.into_iter().map(|(term, weight)| ProfileTerm { term, weight: rounded(weight) }).collect();
                Ok(wire::Profile { terms, liked: rated(view, user, true), disliked: rated(view, user, false) })
            })
            .await
    }

    async fn wait_for_index(self: &Arc<Self>, session: &Session) -> Result<Arc<SpaceIndex>, Refusal> {
        let host = &self.host;
        self.spaces.add(&session.space);
        let _query = session.take_query_slot()?;
        let wait = tokio::time::timeout(LONGEST_WAIT, catch_up(self, &session.space));
        let unready = |_| Refusal::new(Code::Unavailable, "the space's publications are still being indexed");
        host.stopping.run_until_cancelled(wait).await.ok_or_else(|| host.unavailable())?.map_err(unready)??;
        Ok(SpaceIndex::of(&session.space))
    }
}

fn list(
    view: &View,
    index: &Index,
    profile: &Profile,
    requester: &Requester<'_>,
    wanted: &RecommendationQuery,
    is_eligible: impl Fn(&Publication) -> bool,
) -> Result<Recommendations, Refusal> {
    let (catalog, viewer, now, at) = (&*view.catalog, requester.viewer, view.now(), wanted.at());
    let account = Account::for_read(catalog, viewer);
    let narrowing = Narrowing::new(
        catalog,
        viewer,
        ReaderState { account: account.as_ref(), ..requester.situation },
        &wanted.selection,
        &at,
    );
    let narrowing = narrowing.map_err(|refusal| refusal.at("/place"))?;
    let admits =
        &|each: &Publication| is_eligible(each) && catalog.in_audience(viewer, each) && narrowing.admits(each, now);
    // Ignore publications that are now hidden. Otherwise a copy that is left out of the list would reveal their text.
    let may_read =
        |key: &PublicationKey| catalog.publications.get(*key).is_some_and(|each| catalog.may_read(viewer, each, now));
    let [known, sent] =
        &[&requester.known, &requester.sent.items].map(|keys| Vec::from_iter(keys.iter().copied().filter(may_read)));
    let (limit, variety) = (wanted.limit, wanted.variety);
    let (mut items, mut bytes) = (Vec::new(), 0);
    let found = index.search(profile, &ListOptions { catalog, limit, variety, known, sent, admits });
    account.as_ref().map_or(Ok(()), Account::require_enough)?;
    for likeness in found {
        if let Some(publication) = catalog.publications.get(likeness.publication).filter(|_| bytes < FULL_PAGE_BYTES) {
            bytes +=
                items.push_mut(raw(&Recommendation::new(catalog, viewer, publication, &likeness, now))).get().len();
        }
    }
    Ok(Recommendations { items })
}

/// The publications that a user liked or disliked, newest first, without those that the user may no longer read.
fn rated(view: &View, user: &User, liked: bool) -> Vec<Name> {
    let mut ratings = Vec::from_iter(user.ratings.values().filter(|rating| rating.liked == liked));
    ratings.sort_unstable_by_key(|rating| Reverse(rating.at));
    let (publications, now) =
        (ratings.iter().filter_map(|rating| view.catalog.publications.get(rating.publication)), view.now());
    publications
        .filter(|each| view.catalog.may_read(Viewer::User(user), each, now))
        .map(|each| Name::from(&each.id))
        .collect()
}
