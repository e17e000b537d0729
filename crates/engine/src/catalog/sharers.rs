//! Shares by whom they name, so that finding a reader's friends is no scan of the users.

use std::sync::Arc;

use rpds::RedBlackTreeSetSync;
use waypost_model::{Id, Key, ShareRow};

use super::{Catalog, User};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Named {
    Public,
    Group(Id),
    User(Id),
}

/// Each entry has the sharer and the share. `None` only marks where a search begins.
pub(crate) type Sharers = RedBlackTreeSetSync<(Named, Option<(Id, Key)>)>;

fn entries(sharer: &Id, share: &ShareRow) -> Vec<(Named, Option<(Id, Key)>)> {
    let with = &share.record.with;
    let groups = with.groups.iter().flat_map(|groups| groups.iter().cloned().map(Named::Group));
    let users = with.users.iter().flat_map(|users| users.iter().cloned().map(Named::User));
    let named = share.record.public.then_some(Named::Public).into_iter().chain(groups).chain(users);
    named.map(|named| (named, Some((sharer.clone(), share.key)))).collect()
}

impl Catalog {
    pub(super) fn put_share(&mut self, share: Arc<ShareRow>) {
        self.remove_share(&share);
        if let Some(sharer) = self.users.get(share.user).filter(|_| share.is_current()) {
            entries(&sharer.id, &share).into_iter().for_each(|entry| self.sharers.insert_mut(entry));
        }
        if let Some(link) = &share.link {
            self.links.insert_mut(link.hash, share.clone());
        }
        self.users.edit(share.user, |user| user.shares.insert_mut(share.id.clone(), share));
    }

    /// Removes whichever version of the share the catalog has.
    pub(super) fn remove_share(&mut self, share: &ShareRow) {
        let sharer = self.users.get(share.user);
        for entry in
            sharer.and_then(|sharer| Some(entries(&sharer.id, sharer.shares.get(&share.id)?))).unwrap_or_default()
        {
            self.sharers.remove_mut(&entry);
        }
        if let Some(link) = &share.link {
            self.links.remove_mut(&link.hash);
        }
        self.users.edit(share.user, |user| _ = user.shares.remove_mut(&share.id));
    }

    /// The users whose shares name the reader. There is one list, in order of id, for each way of naming the reader, so
    /// a user may come twice.
    pub fn sharing_with<'a>(&'a self, reader: &'a User) -> impl Iterator<Item = impl Iterator<Item = &'a User>> {
        let groups = reader.record.groups.iter().cloned().map(Named::Group);
        [Named::Public, Named::User(reader.id.clone())].into_iter().chain(groups).map(move |wanted| {
            let found = self.sharers.range((wanted.clone(), None)..).take_while(move |(named, _)| *named == wanted);
            found.filter_map(|(_, entry)| Some(&**self.users.named(&entry.as_ref()?.0)?))
        })
    }
}
