//! The lines for the space's records, publications and audit log. One user's export has those that the user made,
//! received or is named in.

use std::{iter, sync::Arc};

use serde::Serialize;
use serde_json::json;
use waypost_api::{
    common::{
        text::JsonText,
        values::{Name, WireTime},
    },
    diagnostics::{audit::AuditEntry, deliveries::Delivery, totals::PlaceVisits},
    records::{
        app::AppSettings,
        attachment::Attachment,
        comment::Comment,
        group::Group,
        place::{Entity, Place},
        publication::Publication,
        source::PolledSource,
        space::Space,
        subscription::Subscription,
        tour::Tour,
    },
};
use waypost_engine::{self as engine, Catalog};
use waypost_model::{AppRecord, CommentKey, Id, Time, UserKey};

use super::{ExportScope, Lines, PushLine, Source, WithParent, one_line};

fn id_of(catalog: &Catalog, user: Option<UserKey>) -> Option<&Id> {
    catalog.users.get(user?).map(|user| &user.id)
}

/// A line for each of the rows that is in the scope.
fn each<'a, R: Send + Sync + 'static, T: Serialize>(
    source: &Arc<Source>,
    kind: &'static str,
    rows: impl Iterator<Item = &'a Arc<R>>,
    owner: fn(&R) -> Option<UserKey>,
    show: impl Fn(&Source, &R) -> T + Send + 'static,
) -> Lines {
    let (rows, source) = (Vec::from_iter(rows.filter(|row| source.scope.holds(owner(row))).cloned()), source.clone());
    Box::new(
        rows.into_iter()
            .map(move |row| Ok(one_line(kind, id_of(&source.view.catalog, owner(&row)), show(&source, &row)))),
    )
}

pub fn of_space(source: Arc<Source>) -> Lines {
    let (source, catalog) = (&source, &source.view.catalog);
    let entities = catalog.entities.values().flat_map(|values| values.values());
    let groups =
        catalog.groups.values().filter(|group| group.members.iter().any(|user| source.scope.holds(Some(*user))));
    let (groups, for_groups) = (Vec::from_iter(groups.cloned()), source.clone());
    let groups = groups.into_iter().map(move |row| {
        let view = &for_groups.view;
        Ok(one_line("group", None, Group::new(&view.catalog, view.viewer(), &row, view.now())))
    });
    let parts = [
        each(source, "space", iter::once(&catalog.space), |_| None, |_, row| Space::from(row)),
        each(
            source,
            "place",
            catalog.places.after(None),
            |row| row.owner,
            |Source { view, .. }, row| Place::new(&view.catalog, view.viewer(), row),
        ),
        each(
            source,
            "app",
            iter::once(&catalog.app).filter(|app| ***app != AppRecord::default()),
            |_| None,
            |_, row| AppSettings::from(row),
        ),
        each(
            source,
            "tour",
            catalog.tours.values(),
            |_| None,
            |Source { view, .. }, row| Tour::new(&view.catalog, view.viewer(), row, view.now()),
        ),
        each(source, "source", catalog.sources.values(), |_| None, |_, row| PolledSource::from(row)),
        each(source, "entity", entities, |_| None, |_, row| Entity::from(row)),
        each(source, "shared_subscription", catalog.shared.values(), |_| None, |_, row| Subscription::from(row)),
        each(
            source,
            "attachment",
            catalog.attachments.after(None),
            |file| file.owner,
            |_, file| Attachment::from(&*file.row),
        ),
        Box::new(groups),
    ];
    Box::new(parts.into_iter().flatten())
}

/// Each publication, followed by its earlier revisions, its comments and its receipts.
pub fn publications(source: Arc<Source>) -> Lines {
    let all = Vec::from_iter(source.view.catalog.publications.after(None).cloned());
    Box::new(all.into_iter().flat_map(move |publication| {
        let (source, id) = (source.clone(), publication.id.clone());
        let (own, receipts) = (source.publication(&publication), source.receipts(&publication));
        let comments = source.session.stored().comments(publication.key, CommentKey(0)).map(move |row| {
            let (row, catalog) = (row?, &source.view.catalog);
            let comment = Comment::new(catalog, &row).filter(|_| source.scope.holds(row.writer));
            let with_parent = |record| WithParent { publication: Some(Name::from(&id)), channel: None, record };
            Ok(comment
                .map(|comment| one_line("comment", id_of(catalog, row.writer), with_parent(comment)))
                .unwrap_or_default())
        });
        iter::once(Ok(own)).chain(comments).chain(receipts)
    }))
}

impl Source {
    fn publication(&self, publication: &engine::Publication) -> JsonText {
        let (catalog, author) = (&self.view.catalog, publication.source.as_ref().map(|source| source.user));
        let mut text = JsonText::default();
        let revisions = catalog.earlier_revisions(publication.key).map(|each| ("revision", &**each));
        for (kind, version) in
            iter::once(("publication", publication)).chain(revisions).filter(|_| self.scope.holds(author))
        {
            text.push_line(kind, id_of(catalog, author), Publication::new(catalog, self.view.viewer(), version));
        }
        text
    }

    /// One line for each user and revision.
    fn receipts(&self, publication: &engine::Publication) -> Lines {
        let users = if let ExportScope::User(user) = self.scope { user..=user } else { UserKey::ALL };
        let (catalog, id) = (self.view.catalog.clone(), publication.id.clone());
        Box::new(self.session.stored().timed_deliveries(publication.key, users).map(move |found| {
            let (delivery, read_at) = found?;
            let line = |Delivery { user, revision, notified_at, read_at, channels }| {
                let evidence =
                    json!({"revision": revision, "notified_at": notified_at, "read_at": read_at, "channels": channels});
                let record = if revision.is_some() { evidence } else { json!({}) };
                one_line(
                    "receipt",
                    Some(&user.0),
                    WithParent { publication: Some(Name::from(&id)), channel: None, record },
                )
            };
            Ok(Delivery::new(&catalog, &delivery, read_at).map(line).unwrap_or_default())
        }))
    }
}

/// A user's export has the flags that they sent, and not those about them.
pub fn flags(source: Arc<Source>) -> Lines {
    each(
        &source,
        "flag",
        source.view.catalog.flags.all(),
        |row| Some(row.by),
        |source, row| {
            let publication = Name::from(&source.view.catalog.publications[row.publication].id);
            let comment = row.comment.and_then(|key| {
                source.session.stored().comments(row.publication, key).next()?.ok().filter(|found| found.key == key)
            });
            let (id, comment) = (Name::from(&row.id), comment.map(|comment| Name::from(&comment.id)));
            json!({"id": id, "publication": publication, "comment": comment, "reason": row.reason, "at": WireTime(row.at)})
        },
    )
}

pub fn totals(source: Arc<Source>) -> Lines {
    let rows = source.scope.holds(None).then(|| source.session.stored().totals(Time::MIN));
    Box::new(rows.into_iter().flatten().map(|row| {
        row.map(|row| one_line(if row.period.is_day { "rest_of_day" } else { "hour" }, None, PlaceVisits::from(&*row)))
    }))
}

pub fn audit(source: Arc<Source>) -> Lines {
    Box::new(source.session.stored().audit_log(Time::MIN).map(move |row| {
        let (row, view) = (row?, &source.view);
        let user = row.user.map(|(key, _)| key);
        if !source.scope.holds(user) {
            return Ok(JsonText::default());
        }
        let mut entry = AuditEntry::new(&view.catalog, &row);
        if !view.viewer().is_shown_audit_actors() {
            (entry.by, entry.by_token) = (None, None);
        }
        Ok(one_line("audit", id_of(&view.catalog, user), entry))
    }))
}
