//! A bucket in a real SeaweedFS on loopback, stopped when dropped.

use std::{
    fs,
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::Command,
    thread,
};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Process, wait_until};

pub struct Bucket {
    endpoint: String,
    pub process: Process,
    folder: TempDir,
}

impl Bucket {
    pub fn start() -> Self {
        // It can't be handed its sockets, so another test may take a port first.
        (0..5).find_map(|_| Self::try_start()).expect("SeaweedFS did not start")
    }

    fn try_start() -> Option<Self> {
        let folder = TempDir::new().unwrap();
        let login = json!({"accessKey": "id", "secretKey": "secret"});
        let identities = json!({"identities": [{"name": "waypost", "credentials": [login], "actions": ["Admin"]}]});
        fs::write(folder.path().join("s3.json"), identities.to_string()).unwrap();
        let settings = "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none \
            -master.volumeSizeLimitMB=64 -volume.max=32 -volume.minFreeSpace=0 -filer.localSocket=filer.sock \
            -s3 -s3.config=s3.json -s3.port.iceberg=0 -s3.localSocket=s3.sock";
        let mut command = Command::new("weed");
        command.args(settings.split(' ')).current_dir(folder.path());
        let listeners = [(); 8].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        for (part, ports) in ["s3", "master", "volume", "filer"].into_iter().zip(ports.chunks(2)) {
            command.args([format!("-{part}.port={}", ports[0]), format!("-{part}.port.grpc={}", ports[1])]);
        }
        let endpoint = format!("http://127.0.0.1:{}", ports[0]);
        let (mut bucket, mut is_made) = (Self { endpoint, process: Process::spawn(&mut command), folder }, false);
        wait_until("the bucket is made", || {
            is_made = bucket.call("PUT").is_some();
            is_made || bucket.process.has_ended()
        });
        is_made.then_some(bucket)
    }

    /// Puts it behind a proxy that refuses `POST /BUCKET?delete`, which Google's XML API does not have.
    pub fn without_bulk_delete(mut self) -> Self {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = std::mem::replace(&mut self.endpoint, format!("http://{}", proxy.local_addr().unwrap()));
        let relay = move |mut client: TcpStream, mut store: TcpStream| -> io::Result<()> {
            let (mut answers, mut back, mut bytes) = (store.try_clone()?, client.try_clone()?, [0; 8192]);
            thread::spawn(move || io::copy(&mut answers, &mut back));
            while let count @ 1.. = client.read(&mut bytes)? {
                if bytes[..count].starts_with(b"POST /photos?delete") {
                    client.write_all(b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-length: 0\r\n\r\n")?;
                    break;
                }
                store.write_all(&bytes[..count])?;
            }
            store.shutdown(Shutdown::Both)
        };
        thread::spawn(move || {
            for client in proxy.incoming().flatten() {
                let Ok(store) = TcpStream::connect(endpoint.trim_start_matches("http://")) else { return };
                thread::spawn(move || relay(client, store));
            }
        });
        self
    }

    fn call(&self, method: &str) -> Option<String> {
        let signing = "--aws-sigv4 aws:amz:us-east-1:s3 -u id:secret -H x-amz-content-sha256:UNSIGNED-PAYLOAD";
        let mut curl = Command::new("curl");
        curl.args(["-sf", "--noproxy", "*", "-m", "30", "-X", method]).args(signing.split(' '));
        let output = curl.arg(format!("{}/photos", self.endpoint)).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    pub fn flags(&self) -> Vec<&str> {
        let flags = "--s3-bucket photos --s3-access-key-id id --s3-secret-access-key secret --s3-endpoint";
        flags.split(' ').chain([&*self.endpoint]).collect()
    }

    pub fn count(&self) -> usize {
        self.call("GET").unwrap().matches("<Key>").count()
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        crate::support::files::any_holds(self.folder.path(), bytes)
    }
}
