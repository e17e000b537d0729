use minicbor::{Decode, Encode, encode::Write};
use sha2::{Digest, Sha256};

/// A digest of a stored record, the same on every node. It covers secrets and hidden fields, so no client is shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct Version(#[cbor(n(0), with = "minicbor::bytes")] [u8; 32]);

struct Hashing(Sha256);

impl Write for Hashing {
    type Error = std::convert::Infallible;

    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0.update(bytes);
        Ok(())
    }
}

impl Version {
    pub fn of(record: &impl Encode<()>) -> Self {
        let mut hashing = Hashing(Sha256::new());
        minicbor::encode(record, &mut hashing).expect("a record that was stored can be encoded");
        Self(hashing.0.finalize().into())
    }
}
