//! Reads the current state of a record, for a PATCH or a precondition.

use serde_json::{Map, Value};
use waypost_api::{
    common::{
        edit::{Etag, MergePatch, Shown, object},
        values::Attributes,
    },
    records::{
        address::UserAddress,
        app::AppSettings,
        channel::{Channel, fields_to_patch},
        device::Device,
        group::{Group, GroupFields},
        jwt::JwtFields,
        place::{Entity, EntityFields, Place},
        publication::{Publication, PublicationFields},
        source::PolledSource,
        space::Space,
        standing::require_fresh_translations,
        subscription::Subscription,
        tour::{Tour, TourFields},
        user::{Share, User},
    },
};
use waypost_engine::{RecordId, commands};
use waypost_model::{Id, Refusal, Version};
use waypost_runtime::session::View;

use super::ApiSession;

pub struct CurrentRecord {
    pub etag: Etag,
    /// If there is a patch: the record with the patch applied, as the body of a PUT.
    pub patched: Option<Value>,
}

impl CurrentRecord {
    fn new(etag: Etag, patch: Option<&MergePatch>, fields: impl FnOnce() -> Map<String, Value>) -> Self {
        Self { etag, patched: patch.map(|patch| patch.clone().onto_fields(fields())) }
    }
}

impl ApiSession {
    /// Returns the record's version, even if the caller may not see the record, and the record itself if the caller
    /// may.
    pub(super) async fn find_record(
        &self,
        record: &RecordId,
        patch: Option<&MergePatch>,
    ) -> Result<(Option<Version>, Result<CurrentRecord, Refusal>), Refusal> {
        match record {
            RecordId::Context(user) => {
                let context = self.ask(commands::GetContext { user: user.clone() }).await?;
                let patched =
                    patch.map(|patch| patch.clone().onto_values(context.as_map().cloned().unwrap_or_default()));
                Ok((Some(Version::of(&context)), Ok(CurrentRecord { etag: Attributes(context).etag(), patched })))
            }
            RecordId::Channel(user, id) => {
                let channels = self.ask(commands::ListCursors { user: user.clone() }).await?;
                let Some(channel) = channels.iter().find(|channel| channel.row.id == *id) else {
                    return Ok((None, Err(Refusal::not_found("channel", id))));
                };
                let fields = patch.map(|patch| fields_to_patch(&channel.row.record, patch)).transpose()?;
                let found = CurrentRecord::new(Channel::from(channel).etag(), patch, || fields.unwrap_or_default());
                Ok((Some(Version::of(&*channel.row)), Ok(found)))
            }
            _ => {
                let (record, patch) = (record.clone(), patch.cloned());
                self.run_blocking(move |view| Ok((view.catalog.version(&record), find(view, &record, patch.as_ref()))))
                    .await
            }
        }
    }
}

/// Refuses whatever a GET of the record would refuse. A patch is also refused if the caller sees only part of the
/// record.
fn find(view: &View, record: &RecordId, patch: Option<&MergePatch>) -> Result<CurrentRecord, Refusal> {
    let (catalog, viewer) = (&*view.catalog, view.viewer());
    let missing = |what: &str, id: &Id| Refusal::not_found(what, id);
    Ok(match record {
        RecordId::Space => {
            let shown = Space::from(&*catalog.space);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Jwt => {
            let record = view.jwt()?;
            CurrentRecord::new(JwtFields::from(record).etag(), patch, || object(&JwtFields::with_secret(record)))
        }
        RecordId::User(id) => {
            let shown = User::from(&*view.acting_for(id)?.row);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Share(user, id) => {
            let row = view.acting_for(user)?.find_share(id)?;
            // A patch replaces a share whole, so that naming fewer readers really removes the others.
            CurrentRecord::new(Share::from(&**row).etag(), patch, Map::new)
        }
        RecordId::Subscription(user, id) => {
            let row = view.acting_for(user)?.subscriptions.get(id).ok_or_else(|| missing("subscription", id))?;
            let shown = Subscription::new(row, None);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Shared(id) => {
            viewer.require_staff("change a shared subscription")?;
            let shown =
                Subscription::from(&**catalog.shared.get(id).ok_or_else(|| missing("shared subscription", id))?);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Place(id) => {
            let row = catalog.find_place(viewer, id)?;
            if patch.is_some() && !viewer.manages_place(row) {
                return Err(Refusal::forbidden("only its maker and staff may change a place"));
            }
            let shown = Place::new(catalog, viewer, row);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Entity(attribute, value) => {
            let row = catalog.entity(attribute, value).ok_or_else(|| missing("entity", value))?;
            let fields = || object(&EntityFields { attrs: Some(Attributes(row.attrs.clone())) });
            CurrentRecord::new(Entity::from(&**row).etag(), patch, fields)
        }
        RecordId::Publication(id) => {
            let found = catalog.find_publication(viewer, id, view.now())?;
            if patch.is_some() && !viewer.manages(found) {
                return Err(Refusal::forbidden("only its author and staff may change a publication"));
            }
            patch.map(|patch| require_fresh_translations(found, patch)).transpose()?;
            let fields = || object(&PublicationFields::from(&found.record));
            CurrentRecord::new(Publication::new(catalog, viewer, found).etag(), patch, fields)
        }
        RecordId::Address(user, id) => {
            let shown = UserAddress::from(&**catalog.find_address(viewer, user, id)?);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Device(user, id) => {
            let shown = Device::from(&**catalog.find_device(viewer, user, id)?);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::Source(id) => {
            let shown = PolledSource::from(&**catalog.find_source(viewer, id)?);
            CurrentRecord::new(shown.etag(), patch, || object(&shown.fields))
        }
        RecordId::App => {
            let shown = AppSettings::from(&*catalog.app);
            CurrentRecord::new(shown.etag(), patch, || object(&shown))
        }
        RecordId::Tour(id) => {
            let (row, now) = (catalog.find_tour(id)?, view.now());
            let fields =
                || object(&TourFields::new(&row.record, catalog.known_stops(viewer, row, now).map(|(stop, _)| stop)));
            CurrentRecord::new(Tour::new(catalog, viewer, row, now).etag(), patch, fields)
        }
        RecordId::Group(id) => {
            let row = catalog.find_group(viewer, id)?;
            let fields = || object(&GroupFields { name: row.name.clone() });
            CurrentRecord::new(Group::new(catalog, viewer, row, view.now()).etag(), patch, fields)
        }
        RecordId::Context(_) | RecordId::Channel(..) => unreachable!("the engine is asked for these"),
    })
}
