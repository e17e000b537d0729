//! Round trips of the backup format, and its detection of damage.

use waypost_vault::{InUse, KeyError, KeyRing, Vault};

use crate::{
    frames::{Chain, Frames},
    *,
};

const SUMMARY: Summary = Summary { spaces: 1, attachments: 2, lost_attachments: 0, is_encrypted: false };

fn vault(letter: &str) -> Vault {
    let ring = if letter.is_empty() { KeyRing::default() } else { KeyRing::parse(&(letter.repeat(43) + "=")).unwrap() };
    let vault = Vault::default();
    vault.set(ring.clone(), &InUse::settled(&ring));
    vault
}

fn records() -> Vec<Record> {
    vec![Record::Piece { space: 1, bytes: b"Ann's whereabouts".to_vec().into() }, Record::Chunk(vec![0; 9000].into())]
}

fn written(vault: &Vault) -> Vec<u8> {
    let (mut writer, mut file) = Writer::begin(vault);
    records().iter().for_each(|record| file.extend(writer.record(record).unwrap()));
    [file, FILLER.to_vec(), writer.finish(SUMMARY)].concat()
}

fn read(file: &[u8], vault: &Vault) -> Result<Vec<Record>, ArchiveError> {
    let mut reader = Reader::open(file, vault)?;
    std::iter::from_fn(|| reader.next_record().transpose()).collect()
}

#[test]
fn a_file_reads_back_and_any_cut_or_changed_bit_is_found_with_or_without_the_key() {
    for vault in [vault(""), vault("A")] {
        let file = written(&vault);
        assert_eq!(read(&file, &vault).unwrap(), records());
        assert_eq!(check(&file[..]).unwrap(), Summary { is_encrypted: vault.has_keys(), ..SUMMARY });
        assert_eq!(file.windows(5).any(|bytes| bytes == b"Ann's"), !vault.has_keys());
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1 << (at % 8);
            for bad in [&changed[..], &file[..at], &[&file[..], &file[at..]].concat()] {
                assert!(read(bad, &vault).is_err() && check(bad).is_err(), "at {at}");
            }
        }
    }
}

#[test]
fn a_sealed_file_needs_its_key_and_shows_a_dropped_record_under_fresh_checks() {
    let file = written(&vault("A"));
    assert!(matches!(read(&file, &vault("")), Err(ArchiveError::Key(KeyError::NoKeyFile(_)))));
    assert!(matches!(read(&file, &vault("E")), Err(ArchiveError::Key(KeyError::Missing(_)))));

    let (mut frames, mut chain) = (Frames::open(&file[..]).unwrap(), Chain::default());
    let mut parts = Vec::from_iter((0..5).map(|_| frames.next().unwrap()));
    parts.remove(2);
    let forged = parts.iter().flat_map(|(kind, body)| chain.frame(*kind, body));
    let forged = Vec::from_iter(b"waypost backup 1\n".iter().copied().chain(forged));
    assert!(check(&forged[..]).is_ok());
    assert!(read(&forged, &vault("A")).unwrap_err().to_string().ends_with("fails its authentication"));
}

#[test]
fn a_servers_failure_and_a_newer_format_are_named() {
    let (writer, start) = Writer::begin(&vault("A"));
    let file = [start, writer.give_up("the bucket is gone")].concat();
    assert_eq!(check(&file[..]).unwrap_err().to_string(), "the server could not finish it: the bucket is gone");
    assert!(matches!(check(&b"waypost backup 2\n"[..]), Err(ArchiveError::NewerFormat(2))));
}
