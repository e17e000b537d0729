//! Hands each command to its rule, with the state that the rule needs.

use waypost_model::{Refusal, UserRecord};

use super::{Space, reads};
use crate::{
    catalog::{LastPosition, Viewer},
    command::NewToken,
    command::{Command, FromDisk, Reply, TypedCommand, commands},
    records::devices,
    records::{Save, app, channels::ChannelEditor, entities, tokens, tours},
};

/// A `match` on a [`Command`], in which each arm must give the type of reply that its command declares.
macro_rules! reply_to {
    ($command:expr, $($name:ident $(($value:pat))? $({ $($fields:tt)* })? => $rule:expr,)*) => {
        match $command {$(
            Command::$name $(($value))? $({ $($fields)* })? => {
                let reply: Result<<commands::$name as TypedCommand>::Reply, Refusal> = $rule;
                reply.map(Reply::from)
            }
        )*}
    };
}

impl Space {
    pub(super) fn dispatch(
        &mut self,
        viewer: Viewer<'_>,
        command: Command,
        disk: &FromDisk,
        keeps_places: bool,
    ) -> Result<Reply, Refusal> {
        let Self { rules, records, partition, tx, .. } = self;
        reply_to! { command,
            // A user's own state. These only read the rules.
            Report(report) => self.report_one(viewer, &report),
            ReportAll(reports) => {
                viewer.require_service("report for several users")?;
                Ok(self.report_all(viewer, &reports))
            },
            ReportBacklog(reports) => {
                Ok(self.report_all(viewer, &Vec::from_iter(reports.into_iter().map(Ok))))
            },
            PutContext { user, context } => {
                let user = rules.acting_for(viewer, &user)?;
                if let Some(effect) = partition.mover(rules, tx, user).put_context(viewer, context.clone())? {
                    partition.apply_effect(rules, tx, &effect);
                }
                Ok(context)
            },
            NoteDrops { user, token, drops } => {
                let mut mover = partition.mover(rules, tx, rules.acting_for(viewer, &user)?);
                drops.into_iter().for_each(|drop| mover.note_problems(token.as_ref(), drop, None, None));
                Ok(())
            },
            MarkRead { user, seq } => {
                partition.inbox_mut().mark_read(tx, rules.acting_for(viewer, &user)?, seq);
                Ok(())
            },

            // Records that can affect positions, subscriptions or inboxes.
            PutSpace(record) => self.editor().put_space(viewer, *record),
            DeleteSpace => self.editor().delete_space(viewer),
            PutJwt(record) => self.editor().put_jwt(viewer, record.map(|record| *record)),
            PutUser { id, record } => self.editor().put_user(viewer, id, *record),
            RenameUser { id, name } => self.editor().rename_user(viewer, &id, name),
            DeleteUser { id } => self.editor().delete_user(viewer, &id),
            SetLanguage { user, language } => self.editor().set_language(viewer, &user, language),
            AdmitGuest { id, name, token, language } => {
                self.editor().admit_guest(viewer, id, UserRecord { name, language, ..UserRecord::default() }, token)
            },
            AdmitSigned { id, name } => self.editor().admit_signed(viewer, id, name),
            Touch => {
                self.editor().touch(viewer);
                Ok(())
            },
            Group { id, action } => self.editor().change_group(viewer, id, action),
            JoinGroup(hash) => self.editor().join_group(viewer, hash),
            PutShare { user, id, record } => self.editor().put_share(viewer, &user, id, *record),
            DeleteShare { user, id } => self.editor().delete_share(viewer, &user, &id),
            PutSubscription { user, id, record } => {
                self.editor().put_subscription(viewer, &user, id, *record, keeps_places)
            },
            DeleteSubscription { user, id } => self.editor().delete_subscription(viewer, &user, &id),
            PutShared { id, record, who } => self.editor().put_shared(viewer, id, *record, who, keeps_places),
            DeleteShared { id } => self.editor().delete_shared(viewer, &id),
            SavePlace { target, record } => self.editor().save_place(viewer, target, *record),
            DeletePlace { id } => self.editor().delete_place(viewer, &id),
            SavePublication { target, record, notify } => {
                self.editor().save_publication(viewer, target, *record, Save { notify, keeps_places, ..Save::quiet(disk) })
            },
            DeletePublication { id, .. } => self.editor().delete_publication(viewer, &id, disk),
            CancelPublication { id, words } => self.editor().cancel_publication(viewer, &id, *words, disk),
            ApplyCap { message, warnings } => self.editor().apply_cap(viewer, *message, warnings, disk),
            PutAddress { user, id, record } => self.editor().put_address(viewer, &user, id, *record),
            DeleteAddress { user, id } => self.editor().delete_address(viewer, &user, &id),
            MakeLink { user, id, record, link, seed } => {
                self.editor().make_link(viewer, &user, id.clone(), *record, link).map(|()| NewToken { id, seed })
            },
            DeleteLink { user, id } => self.editor().delete_link(viewer, &user, &id),
            PutSource { id, record } => self.editor().put_source(viewer, id, *record),
            DeleteSource { id } => self.editor().delete_source(viewer, &id),
            NotePoll { id, record, poll } => self.editor().note_poll(viewer, &id, &record, poll),
            Comment { publication, id, text } => self.editor().comment(viewer, &publication, id, text),
            DeleteComment { publication, id, key } => {
                self.editor().delete_comment(viewer, &publication, &id, key, disk.comment)
            },
            Approve { publication } => self.editor().approve(viewer, &publication),
            Block { user, other, is_blocked } => self.editor().block(viewer, &user, other, is_blocked),
            Ban { id, target } => self.editor().ban(viewer, id, &target),
            LiftBan { id } => self.editor().lift_ban(viewer, &id),
            Suggest(analysis) => self.editor().suggest(viewer, &analysis),
            StoreVectors(rows) => self.editor().store_vectors(viewer, rows),

            // Records that notify no one.
            MakeToken { user, id, hash, seed } => {
                tokens::make(rules, tx, viewer, &user, (id, hash, seed), None)
            },
            MakeTokenWith { user, id, hash, seed, record } => {
                tokens::make(rules, tx, viewer, &user, (id, hash, seed), Some(record))
            },
            RevokeToken { user, id } => tokens::revoke(rules, tx, viewer, &user, &id),
            PutEntity { attribute, value, attrs } => {
                entities::put(rules, tx, viewer, (attribute, value), attrs)
            },
            DeleteEntity { attribute, value } => entities::delete(rules, tx, viewer, &attribute, &value),
            PutDevice { user, id, record } => devices::put(rules, tx, viewer, (&user, id), *record),
            DeleteDevice { user, id } => devices::delete(rules, tx, viewer, &user, &id),
            PutApp(record) => app::put(rules, tx, viewer, *record),
            PutTour { id, record } => tours::put(rules, tx, viewer, id, *record),
            DeleteTour { id } => tours::delete(rules, tx, viewer, &id),
            Flag { id, publication, comment, reason } => {
                let comment = comment.map(|(key, id)| (key, id, disk.comment));
                records.flags.add(rules, tx, viewer, id, (&publication, comment), reason)
            },
            DismissFlag { id } => records.flags.dismiss(rules, tx, viewer, &id),
            AddAttachment { id, record } => records.attachments.add(rules, tx, viewer, id, *record),
            DeleteAttachment { id } => records.attachments.delete(rules, tx, viewer, &id),
            Rate { user, publication, liked } => {
                records.ratings.rate(rules, tx, viewer, (&user, &publication), liked)
            },
            ResetProfile { user } => {
                records.ratings.reset_profile(rules, tx, partition.inbox(), viewer, &user)
            },
            Channel { user, id, action } => {
                ChannelEditor { rules, inbox: partition.inbox_mut(), tx }.change(viewer, &user, id, action)
            },
            NoteSends(progress) => {
                ChannelEditor { rules, inbox: partition.inbox_mut(), tx }.note_sends(viewer, *progress)
            },

            // Reads of what a catalog does not hold.
            GetContext { user } => reads::context(rules, partition.users(), viewer, &user),
            ListStates { user } => {
                Ok(partition.subscriptions().states.held_for(rules.catalog(), rules.acting_for(viewer, &user)?))
            },
            ListProblems { user } => {
                Ok(partition.users()[rules.acting_for(viewer, &user)?].problems().to_vec())
            },
            Situation(user) => reads::reader_state(rules, partition.users(), viewer, user.as_ref()),
            Locate { user } => {
                rules.catalog().locate(viewer, &user, |key| LastPosition::of(partition.users()[key].position()))
            },
            ListOccupants { place } => reads::occupants(rules.catalog(), partition.users(), viewer, &place),
            CountDropped { user } => reads::dropped(rules.catalog(), partition.inbox(), viewer, &user),
            CountSharedDropped => reads::shared_dropped(rules.catalog(), partition.inbox(), viewer),
            ListCursors { user } => reads::cursors(rules.catalog(), partition.inbox(), viewer, &user),
            ListTroubled => reads::troubled_channels(partition.inbox(), viewer),
            Explain { user, publication } => {
                let content = &partition.subscriptions().content;
                content.explain(partition.view(rules, tx), viewer, &user, &publication)
            },
            ListAlerts { user } => {
                partition.subscriptions().content.alerts_in_force(partition.view(rules, tx), viewer, &user)
            },
            Sync => Ok(()),
        }
    }
}
