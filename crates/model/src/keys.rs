//! Internal ids. None is used twice in a space, so a reference to a deleted record matches nothing, even after its
//! public id has been given to another. They count hidden activity, so they never go on the wire.

use std::{ops::Deref, sync::Arc};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
        #[cbor(transparent)]
        pub struct $name(#[n(0)] pub u64);

        impl From<$name> for u64 {
            fn from(key: $name) -> u64 {
                key.0
            }
        }
    )*};
}

keys!(
    SpaceKey,
    UserKey,
    PlaceKey,
    PublicationKey,
    SubscriptionKey,
    ChannelKey,
    /// The `order` of the command that made the comment.
    CommentKey,
    /// The key of a token, a share, an entity, a group, an attachment, a flag, a tour, an address, a source, a device, a
    /// chain of CAP messages or a saved reply.
    Key
);

/// A list that many notifications can share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PublicationKeys(Arc<[PublicationKey]>);

impl FromIterator<PublicationKey> for PublicationKeys {
    fn from_iter<I: IntoIterator<Item = PublicationKey>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}

impl Deref for PublicationKeys {
    type Target = [PublicationKey];

    fn deref(&self) -> &[PublicationKey] {
        &self.0
    }
}

impl<C> Encode<C> for PublicationKeys {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        context: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        self.0.encode(encoder, context)
    }
}

impl<'b, C> Decode<'b, C> for PublicationKeys {
    fn decode(decoder: &mut Decoder<'b>, context: &mut C) -> Result<Self, decode::Error> {
        Ok(Self(Vec::decode(decoder, context)?.into()))
    }
}

impl UserKey {
    pub const ALL: std::ops::RangeInclusive<Self> = Self(0)..=Self(u64::MAX);
}
