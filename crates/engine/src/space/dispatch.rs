//! Hands each command to its rule, with the state that the rule needs.

use waypost_model::Refusal;

use super::{Space, reads};
use crate::{
    catalog::Viewer,
    command::{Command, FromDisk, Reply},
    records::{channels::ChannelEditor, entities, tokens},
};

impl Space {
    pub(super) fn dispatch(
        &mut self,
        viewer: Viewer<'_>,
        command: Command,
        disk: &FromDisk,
        keeps_places: bool,
    ) -> Result<Reply, Refusal> {
        let Self { rules, records, partition, tx, .. } = self;
        match command {
            // A user's own state. These only read the rules.
            Command::Report(report) => self.report_one(viewer, &report),
            Command::ReportAll(reports) => {
                viewer.require_service("report for several users")?;
                Ok(self.report_all(viewer, &reports))
            }
            Command::ReportBacklog(reports) => {
                Ok(self.report_all(viewer, &Vec::from_iter(reports.into_iter().map(Ok))))
            }
            Command::PutContext { user, context } => {
                let user = rules.acting_for(viewer, &user)?;
                if let Some(effect) = partition.mover(rules, tx, user).put_context(viewer, context.clone())? {
                    partition.apply_effect(rules, tx, &effect);
                }
                Ok(Reply::Context(context))
            }
            Command::NoteDrops { user, token, drops } => {
                let mut mover = partition.mover(rules, tx, rules.acting_for(viewer, &user)?);
                drops.into_iter().for_each(|drop| mover.note_problems(token.as_ref(), drop, None, None));
                Ok(Reply::Done)
            }
            Command::MarkRead { user, seq } => {
                partition.inbox_mut().mark_read(tx, rules.acting_for(viewer, &user)?, seq);
                Ok(Reply::Done)
            }

            // Records that can affect positions, subscriptions or inboxes.
            Command::PutSpace(record) => self.editor().put_space(viewer, *record),
            Command::DeleteSpace => self.editor().delete_space(viewer),
            Command::PutJwt(record) => self.editor().put_jwt(viewer, record.map(|record| *record)),
            Command::PutUser { id, record } => self.editor().put_user(viewer, id, *record),
            Command::RenameUser { id, name } => self.editor().rename_user(viewer, &id, name),
            Command::DeleteUser { id } => self.editor().delete_user(viewer, &id),
            Command::AdmitGuest { id, name, token } => self.editor().admit_guest(viewer, id, name, token),
            Command::AdmitSigned { id, name } => self.editor().admit_signed(viewer, id, name),
            Command::Touch => Ok(self.editor().touch(viewer)),
            Command::Group { id, action } => self.editor().change_group(viewer, id, action),
            Command::JoinGroup(hash) => self.editor().join_group(viewer, hash),
            Command::PutShare { user, id, record } => self.editor().put_share(viewer, &user, id, *record),
            Command::DeleteShare { user, id } => self.editor().delete_share(viewer, &user, &id),
            Command::PutSubscription { user, id, record } => {
                self.editor().put_subscription(viewer, &user, id, *record, keeps_places)
            }
            Command::DeleteSubscription { user, id } => self.editor().delete_subscription(viewer, &user, &id),
            Command::PutShared { id, record, who } => self.editor().put_shared(viewer, id, *record, who, keeps_places),
            Command::DeleteShared { id } => self.editor().delete_shared(viewer, &id),
            Command::SavePlace { target, record } => self.editor().save_place(viewer, target, *record),
            Command::DeletePlace { id } => self.editor().delete_place(viewer, &id),
            Command::SavePublication { target, record, .. } => {
                self.editor().save_publication(viewer, target, *record, &disk.recipients, keeps_places)
            }
            Command::DeletePublication { id, .. } => self.editor().delete_publication(viewer, &id, &disk.recipients),
            Command::Comment { publication, id, text } => self.editor().comment(viewer, &publication, id, text),
            Command::DeleteComment { publication, id, key } => {
                self.editor().delete_comment(viewer, &publication, &id, key, disk.comment)
            }
            Command::Suggest(analysis) => self.editor().suggest(viewer, &analysis),
            Command::StoreVectors(rows) => self.editor().store_vectors(viewer, rows),

            // Records that notify no one.
            Command::MakeToken { user, id, hash, seed } => {
                tokens::make(rules, tx, viewer, &user, (id, hash, seed), None)
            }
            Command::MakeTokenWith { user, id, hash, seed, record } => {
                tokens::make(rules, tx, viewer, &user, (id, hash, seed), Some(record))
            }
            Command::RevokeToken { user, id } => tokens::revoke(rules, tx, viewer, &user, &id),
            Command::PutEntity { attribute, value, attrs } => {
                entities::put(rules, tx, viewer, (attribute, value), attrs)
            }
            Command::DeleteEntity { attribute, value } => entities::delete(rules, tx, viewer, &attribute, &value),
            Command::AddAttachment { id, record } => records.attachments.add(rules, tx, viewer, id, *record),
            Command::DeleteAttachment { id } => records.attachments.delete(rules, tx, viewer, &id),
            Command::Rate { user, publication, liked } => {
                records.ratings.rate(rules, tx, viewer, (&user, &publication), liked)
            }
            Command::ResetProfile { user } => {
                records.ratings.reset_profile(rules, tx, partition.inbox(), viewer, &user)
            }
            Command::Channel { user, id, action } => {
                ChannelEditor { rules, inbox: partition.inbox_mut(), tx }.change(viewer, &user, id, action)
            }
            Command::NoteSends(progress) => {
                ChannelEditor { rules, inbox: partition.inbox_mut(), tx }.note_sends(viewer, *progress)
            }

            // Reads of what a catalog does not hold.
            Command::GetContext { user } => {
                Ok(Reply::Context(partition.users()[rules.acting_for(viewer, &user)?].context().clone()))
            }
            Command::ListProblems { user } => {
                Ok(Reply::Problems(partition.users()[rules.acting_for(viewer, &user)?].problems().to_vec()))
            }
            Command::Situation(user) => reads::reader_state(rules, partition.users(), viewer, user.as_ref()),
            Command::Locate { user } => reads::locate(rules.catalog(), partition.users(), viewer, &user),
            Command::ListOccupants { place } => reads::occupants(rules.catalog(), partition.users(), viewer, &place),
            Command::CountDropped { user } => reads::dropped(rules.catalog(), partition.inbox(), viewer, &user),
            Command::CountSharedDropped => reads::shared_dropped(rules.catalog(), partition.inbox(), viewer),
            Command::ListCursors { user } => reads::cursors(rules.catalog(), partition.inbox(), viewer, &user),
            Command::ListTroubled => reads::troubled_channels(partition.inbox(), viewer),
            Command::Explain { user, publication } => {
                let content = &partition.subscriptions().content;
                content.explain(partition.view(rules, tx), viewer, &user, &publication).map(Reply::Explanation)
            }
            Command::Sync => Ok(Reply::Done),
        }
    }
}
