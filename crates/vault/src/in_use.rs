//! Which keys a folder's data may be under. A key is listed before its first use, and until a rotation has ended.

use std::{collections::BTreeSet, fs, io, path::Path};

use minicbor::{Decode, Encode};

use crate::{KeyError, KeyId, KeyRing, ring::replace};

const PLAIN: &str = "plain";

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct InUse {
    #[n(0)]
    pub has_plain: bool,
    #[n(1)]
    pub keys: BTreeSet<KeyId>,
}

impl InUse {
    /// The state of data that is all under the ring's first key, or all plain if it has none.
    pub fn settled(ring: &KeyRing) -> Self {
        Self { has_plain: ring.current().is_none(), keys: ring.ids().take(1).collect() }
    }

    /// The state of data of which nothing is known.
    pub fn any_of(ring: &KeyRing) -> Self {
        Self { has_plain: true, keys: ring.ids().collect() }
    }

    /// The state once writing starts with the ring's first key. It fails if the ring lacks a key in use.
    pub fn with(&self, ring: &KeyRing) -> Result<Self, KeyError> {
        self.keys.iter().try_for_each(|id| ring.find(*id).map(drop))?;
        Ok(Self { has_plain: self.has_plain, keys: ring.ids().take(1).chain(self.keys.clone()).collect() })
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> io::Result<Option<Self>> {
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        let ids = text.lines().filter(|line| *line != PLAIN).map(|id| u32::from_str_radix(id, 16).ok());
        let keys: Option<BTreeSet<KeyId>> = ids.map(|id| Some(KeyId(id?.to_be_bytes()))).collect();
        let keys =
            keys.filter(|keys| !keys.is_empty()).ok_or_else(|| io::Error::other("it is not a list of keys' ids"))?;
        Ok(Some(Self { has_plain: text.lines().any(|line| line == PLAIN), keys }))
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let lines = self.keys.iter().map(KeyId::to_string).chain(self.has_plain.then(|| PLAIN.to_owned()));
        replace(path, &lines.map(|line| line + "\n").collect::<String>())
    }
}
