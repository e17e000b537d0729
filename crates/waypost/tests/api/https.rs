//! TLS, with openssl's certificates and curl as the client.

use std::{fs, net::TcpStream, path::Path, process::Command};

use tempfile::TempDir;

use crate::support::{Server, run, wait_until, waypost, without_settings};

/// Makes `NAME.crt` and `NAME.key`.
fn make_pair(folder: &Path, name: &str) {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} -out {name}.crt \
         -keyout {name}.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    );
    run(Command::new("openssl").args(request.split(' ')).current_dir(folder)).success();
}

fn start() -> Server {
    let folder = TempDir::new().unwrap();
    make_pair(folder.path(), "own");
    fs::copy(folder.path().join("own.crt"), folder.path().join("first.crt")).unwrap();
    let [cert, key] = ["own.crt", "own.key"].map(|name| folder.path().join(name).display().to_string());
    Server::start_in(folder, &["--tls-cert", &cert, "--tls-key", &key], &[])
}

fn curl(server: &Server, url: &str, trusted: &str) -> String {
    let mut curl = without_settings(Command::new("curl"));
    curl.args(["-s", "--noproxy", "*", "--cacert", trusted, &format!("{url}/readyz")]).current_dir(server.folder());
    String::from_utf8(curl.output().unwrap().stdout).unwrap()
}

#[test]
fn a_renewed_certificate_is_taken_up_once_both_its_files_are_there() {
    let server = start();
    let (folder, answers_as) = (server.folder(), |trusted| curl(&server, server.url(), trusted) == "ready\n");
    assert!(server.url().starts_with("https://") && answers_as("first.crt"));

    make_pair(folder, "next");
    fs::copy(folder.join("next.crt"), folder.join("own.crt")).unwrap();
    wait_until("it finds that the key is another's", || server.log().contains("is not the first certificate's"));
    assert!(answers_as("first.crt") && !answers_as("next.crt"));

    fs::copy(folder.join("next.key"), folder.join("own.key")).unwrap();
    wait_until("it has the new one", || answers_as("next.crt"));
    assert!(!answers_as("first.crt"));
}

#[test]
fn a_silent_client_holds_up_no_other_and_a_plain_one_is_told_to_use_https() {
    let mut server = start();
    let address = server.url().trim_start_matches("https://").to_owned();
    let _silent = TcpStream::connect(&address).unwrap();
    assert!(curl(&server, &format!("http://{address}"), "own.crt").contains("This port speaks HTTPS"));
    let mut command = server.command(&["user", "put", "ann"]);
    run(command.env("SSL_CERT_FILE", "own.crt")).success();
    assert!(server.terminate().success());
}

#[test]
fn an_unusable_pair_stops_the_start_and_names_the_file() {
    let folder = TempDir::new().unwrap();
    ["one", "other"].iter().for_each(|name| make_pair(folder.path(), name));
    for (flags, cause) in [
        ("--tls-cert one.crt", "--tls-cert and --tls-key go together"),
        ("--tls-cert absent.crt --tls-key one.key", "cannot read absent.crt"),
        ("--tls-cert one.key --tls-key one.key", "one.key holds no certificate"),
        ("--tls-cert one.crt --tls-key one.crt", "one.crt holds no private key"),
        ("--tls-cert one.crt --tls-key other.key", "the key in other.key is not"),
    ] {
        let mut serve = waypost();
        let error = run(serve.args(["serve", "--listen", "127.0.0.1:0"]).args(flags.split(' ')).current_dir(&folder))
            .failure(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(!folder.path().join("waypost-data").exists());
}
