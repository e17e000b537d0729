//! Has `jsonwebtoken` check signatures with `ring`, which TLS and the senders use too. Its own choices would each add a
//! second library of cryptography to the build.

use jsonwebtoken::{
    Algorithm, DecodingKey, DecodingKeyKind,
    crypto::{CryptoProvider, JwtVerifier, KeyUtils},
    errors::ErrorKind,
    signature::{Error, Verifier},
};
use ring::{
    hmac,
    signature::{self, RsaPublicKeyComponents, UnparsedPublicKey},
};

static PROVIDER: CryptoProvider = CryptoProvider {
    signer_factory: |_, _| Err(ErrorKind::UnsupportedAlgorithm.into()),
    verifier_factory: |algorithm, key| Ok(Box::new(RingVerifier { algorithm: *algorithm, key: key.clone() })),
    key_utils: KeyUtils::new_unimplemented(),
};

/// Call it before `jsonwebtoken::decode`. Calls after the first do nothing.
pub fn install() {
    _ = PROVIDER.install_default();
}

struct RingVerifier {
    algorithm: Algorithm,
    key: DecodingKey,
}

impl JwtVerifier for RingVerifier {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl Verifier<Vec<u8>> for RingVerifier {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), Error> {
        // Otherwise a public key could pass for a shared secret.
        let is_valid = self.key.family() == self.algorithm.family() && self.is_valid(message, signature);
        if is_valid { Ok(()) } else { Err(Error::new()) }
    }
}

impl RingVerifier {
    fn is_valid(&self, message: &[u8], signed: &[u8]) -> bool {
        match self.key.kind() {
            DecodingKeyKind::SecretOrDer(key) => {
                let shared = |hash| hmac::verify(&hmac::Key::new(hash, key), message, signed).is_ok();
                let public = |curve| UnparsedPublicKey::new(curve, key).verify(message, signed).is_ok();
                match self.algorithm {
                    Algorithm::HS256 => shared(hmac::HMAC_SHA256),
                    Algorithm::HS384 => shared(hmac::HMAC_SHA384),
                    Algorithm::HS512 => shared(hmac::HMAC_SHA512),
                    Algorithm::ES256 => public(&signature::ECDSA_P256_SHA256_FIXED),
                    Algorithm::ES384 => public(&signature::ECDSA_P384_SHA384_FIXED),
                    Algorithm::EdDSA => public(&signature::ED25519),
                    _ => false,
                }
            }
            DecodingKeyKind::RsaModulusExponent { n, e } => {
                let padding = match self.algorithm {
                    // Some issuers still have keys of 1,024 bits, and ring takes those for these two.
                    Algorithm::RS256 => &signature::RSA_PKCS1_1024_8192_SHA256_FOR_LEGACY_USE_ONLY,
                    Algorithm::RS512 => &signature::RSA_PKCS1_1024_8192_SHA512_FOR_LEGACY_USE_ONLY,
                    Algorithm::RS384 => &signature::RSA_PKCS1_2048_8192_SHA384,
                    Algorithm::PS256 => &signature::RSA_PSS_2048_8192_SHA256,
                    Algorithm::PS384 => &signature::RSA_PSS_2048_8192_SHA384,
                    Algorithm::PS512 => &signature::RSA_PSS_2048_8192_SHA512,
                    _ => return false,
                };
                // Some issuers write a zero byte before the modulus, which ring would refuse.
                let [n, e] = [n, e].map(|number| &number[number.iter().take_while(|byte| **byte == 0).count()..]);
                RsaPublicKeyComponents { n, e }.verify(padding, message, signed).is_ok()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use ring::{
        rand::SystemRandom,
        signature::{EcdsaKeyPair, Ed25519KeyPair, KeyPair, RsaKeyPair},
    };

    use super::*;

    const MESSAGE: &[u8] = b"header.claims";

    fn holds(algorithm: Algorithm, key: &DecodingKey, message: &[u8], signed: &[u8]) -> bool {
        RingVerifier { algorithm, key: key.clone() }.verify(message, &signed.to_vec()).is_ok()
    }

    #[track_caller]
    fn check(algorithm: Algorithm, key: &DecodingKey, signed: impl AsRef<[u8]>) {
        assert!(holds(algorithm, key, MESSAGE, signed.as_ref()), "{algorithm:?}");
        assert!(!holds(algorithm, key, b"header.forged", signed.as_ref()), "{algorithm:?}");
    }

    #[test]
    fn a_shared_secret_signs_and_a_public_key_is_never_taken_for_one() {
        use Algorithm::{HS256, HS384, HS512};
        for (algorithm, hash) in [(HS256, hmac::HMAC_SHA256), (HS384, hmac::HMAC_SHA384), (HS512, hmac::HMAC_SHA512)] {
            let signed = hmac::sign(&hmac::Key::new(hash, b"secret"), MESSAGE);
            check(algorithm, &DecodingKey::from_secret(b"secret").unwrap(), signed);
            assert!(!holds(algorithm, &DecodingKey::from_ec_der(b"secret"), MESSAGE, signed.as_ref()));
        }
    }

    #[test]
    fn each_curve_signs_and_a_key_that_is_too_short_is_refused() {
        let random = &SystemRandom::new();
        for (algorithm, curve) in [
            (Algorithm::ES256, &signature::ECDSA_P256_SHA256_FIXED_SIGNING),
            (Algorithm::ES384, &signature::ECDSA_P384_SHA384_FIXED_SIGNING),
        ] {
            let pkcs8 = EcdsaKeyPair::generate_pkcs8(curve, random).unwrap();
            let pair = EcdsaKeyPair::from_pkcs8(curve, pkcs8.as_ref(), random).unwrap();
            check(
                algorithm,
                &DecodingKey::from_ec_der(pair.public_key().as_ref()),
                pair.sign(random, MESSAGE).unwrap(),
            );
        }
        let pair = Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap();
        check(Algorithm::EdDSA, &DecodingKey::from_ed_der(pair.public_key().as_ref()), pair.sign(MESSAGE));
        assert!(!holds(Algorithm::EdDSA, &DecodingKey::from_ed_der(b"short"), MESSAGE, pair.sign(MESSAGE).as_ref()));
    }

    #[test]
    fn each_rsa_padding_signs_with_or_without_a_zero_before_the_modulus() {
        let made = Command::new("openssl").args(["genpkey", "-algorithm", "RSA", "-outform", "DER"]).output().unwrap();
        let pair = RsaKeyPair::from_der(&made.stdout).or_else(|_| RsaKeyPair::from_pkcs8(&made.stdout)).unwrap();
        let RsaPublicKeyComponents::<Vec<u8>> { n, e } = pair.public().into();
        let paddings: [(_, &dyn signature::RsaEncoding); 6] = [
            (Algorithm::RS256, &signature::RSA_PKCS1_SHA256),
            (Algorithm::RS384, &signature::RSA_PKCS1_SHA384),
            (Algorithm::RS512, &signature::RSA_PKCS1_SHA512),
            (Algorithm::PS256, &signature::RSA_PSS_SHA256),
            (Algorithm::PS384, &signature::RSA_PSS_SHA384),
            (Algorithm::PS512, &signature::RSA_PSS_SHA512),
        ];
        for (algorithm, padding) in paddings {
            let mut signed = vec![0; n.len()];
            pair.sign(padding, &SystemRandom::new(), MESSAGE, &mut signed).unwrap();
            for modulus in [n.clone(), [&[0], &n[..]].concat()] {
                check(algorithm, &DecodingKey::from_rsa_raw_components(&modulus, &e), &signed);
            }
        }
    }
}
