//! The server that the table is tried on, and its callers.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    reach::servers::{SmtpSecurity, SmtpServer},
    support::{ADMIN_TOKEN, Api, REACHING, Receiver, Server, run, wait_until, waypost},
};

/// It marks what is for Ann and for services.
pub const PERSONAL: &str = "personal";
/// It marks what staff may see too.
pub const RESTRICTED: &str = "restricted";
const ANNS_LATITUDE: &str = "10.0001234";
const METRICS_TOKEN: &str = "the-token-for-the-metrics";

const ALL_SECRETS: &[&str] = &[PERSONAL, ANNS_LATITUDE, RESTRICTED];

/// The table's columns, each with the words that no answer to them may hold.
pub const CALLERS: [(&str, &[&str]); 8] = [
    ("the owner", &[]),
    ("another member", ALL_SECRETS),
    ("staff", &[PERSONAL, ANNS_LATITUDE]),
    ("a service", &[]),
    ("the administrator", &[]),
    ("another space's service", ALL_SECRETS),
    ("the metrics token", ALL_SECRETS),
    ("no one", ALL_SECRETS),
];

pub struct World {
    pub server: Server,
    pub receiver: Receiver,
    pub smtp: SmtpServer,
    pub admin: Api,
    pub ann: Api,
    pub bob: Api,
    pub cat: Api,
    /// Of the group that was made last.
    pub group_path: String,
    pub thread_path: String,
    pub records_made: u32,
    tokens: Vec<String>,
    foundations: Value,
}

impl World {
    pub fn new() -> Self {
        let (folder, smtp) = (TempDir::new().unwrap(), SmtpServer::start(SmtpSecurity::Plain));
        let keys = folder.path().join("keys").to_str().unwrap().to_owned();
        run(waypost().args(["keys", "add", &keys])).success();
        let flags = [
            &REACHING[..],
            &["--smtp-url", &smtp.url, "--smtp-from", "news@example.org", "--public-url", "https://example.org"],
            &["--key-file", &keys, "--metrics-token", METRICS_TOKEN],
            &["--member-groups", "1000", "--member-streams", "1000"],
        ];
        let server = Server::start_in(folder, &flags.concat(), &[]);
        let admin = Api::admin(&server);
        wait_until("the keys are at rest", || admin.below("").get("/v1/keys")["rotating"] == false);
        admin.below("/v1/spaces/far").call("PUT", "", json!({}));
        let [ann, bob, cat] = [(); 3].map(|()| Api::anonymous(&server));
        let (receiver, group_path, tokens, foundations) = (Receiver::start(), String::new(), Vec::new(), Value::Null);
        let mut world = Self {
            server,
            receiver,
            smtp,
            admin,
            ann,
            bob,
            cat,
            group_path,
            thread_path: String::new(),
            records_made: 0,
            tokens,
            foundations,
        };
        world.furnish();
        world
    }

    pub fn token(&self, caller: usize) -> Option<&str> {
        self.tokens.get(caller).map(String::as_str)
    }

    pub fn api(&self, caller: usize) -> Api {
        self.token(caller).map_or_else(|| Api::anonymous(&self.server), |token| Api::new(&self.server, token)).below("")
    }

    /// Makes a token, and puts it in a column past the table's, which it gives.
    pub fn add_caller(&mut self, user: &str, fields: Value) -> usize {
        let made = self.admin.call("POST", &format!("/users/{user}/tokens"), fields);
        self.tokens.push(made["token"].as_str().unwrap().to_owned());
        self.tokens.len() - 1
    }

    fn furnish(&mut self) {
        let admin = self.admin.clone();
        admin.try_call("DELETE", "", &Value::Null).unwrap();
        let rules = json!([{"topic": "official", "groups": []}]);
        admin.call("PUT", "", json!({"member_rate_per_s": 0, "guests": true, "topic_rules": rules}));
        self.tokens = vec![
            admin.enrol("ann", json!({"attrs": {"note": PERSONAL}})),
            admin.enrol("bob", json!({})),
            admin.enrol("sam", json!({"role": "staff"})),
            admin.enrol("hub", json!({"role": "service"})),
            ADMIN_TOKEN.to_owned(),
            admin.below("/v1/spaces/far").enrol("ann", json!({"role": "service"})),
            METRICS_TOKEN.to_owned(),
        ];
        [self.ann, self.bob, self.cat] = [&self.tokens[0], &self.tokens[1], &admin.enrol("cat", json!({}))]
            .map(|token| Api::new(&self.server, token));
        admin.call("PUT", "/places/hall", json!({}));
        admin.call("PUT", "/places/vault", json!({"name": RESTRICTED, "audience": {"users": []}}));
        self.cat.call("PUT", "/users/me/shares/bob", json!({"users": ["bob"]}));
        self.cat.call("POST", "/users/me/location", json!({"place": "hall", "lat": 11, "lon": 21}));
        admin.call("PUT", "/users/hub/devices/tracker", json!({"external_id": "imei"}));
        self.ann.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
        let fix = json!({"lat": ANNS_LATITUDE.parse::<f64>().unwrap(), "lon": 20, "context": {"mood": PERSONAL}});
        self.ann.call("POST", "/users/me/location", fix);
        self.make_records("$home $diary $note $artist $shared $share");
        self.foundations = self.read_foundations();
    }

    fn read_foundations(&self) -> Value {
        let read = |path| self.ann.try_call("GET", path, &Value::Null).unwrap().body;
        json!([read(""), read("/users/me")["role"]])
    }

    /// After a call that deleted or changed the space or Ann, on whom every row depends.
    pub fn repair(&mut self) {
        if self.read_foundations() != self.foundations {
            self.furnish();
        }
    }

    /// What a call could change: the record at its path, the list that holds that, and what has no path of its own.
    pub fn state(&self, path: &str) -> Vec<Value> {
        let read = |path: &str| {
            let query = if path.ends_with("/publications") || path.ends_with("/groups") { "?limit=1000" } else { "" };
            let mut body = self.admin.below("").try_call("GET", &format!("{path}{query}"), &Value::Null).unwrap().body;
            // A profile's terms follow an index, which is brought up to date in the background.
            if path.ends_with("/profile") { body["liked"].take() } else { body }
        };
        let elsewhere: &[&str] = match path {
            _ if !path.starts_with('/') => &["/publications", "/users/ann/subscriptions", "/locations"],
            _ if path.contains("/groups") => &["/groups"],
            _ if path.ends_with("/cap") => &["/publications?standing=true"],
            _ if path.ends_with("/batch") => &["/publications"],
            _ if path.ends_with("/flags") => &["/flags"],
            _ if path.contains("/phones") || path.contains("/trackers") => &["/locations"],
            _ if path.ends_with("/unsubscribe") => &["/users/ann/channels"],
            _ if path.ends_with("/feedback") => &["/users/ann/profile"],
            _ if path.ends_with("/guests") => &["/users"],
            _ => &[],
        };
        let own = path.rsplit_once('/').into_iter().flat_map(|(parent, _)| [path, parent]).map(read);
        let elsewhere = elsewhere.iter().chain(&["/users/ann/inbox?limit=1"]);
        let elsewhere = elsewhere.map(|path| read(&format!("/v1/spaces/default{path}")));
        own.chain(elsewhere).chain([self.receiver.tries("/hook").len().into()]).collect()
    }
}
