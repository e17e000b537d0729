//! A server with a hall, and Ann, who subscribes to everything.

use serde_json::{Value, json};

use crate::support::{Api, Server, wait_until};

pub struct Venue {
    pub server: Server,
    pub admin: Api,
    pub ann: Api,
    pub anns_token: String,
}

impl Venue {
    pub fn open() -> Self {
        Self::open_with(&[])
    }

    pub fn open_with(flags: &[&str]) -> Self {
        let server = Server::start_with(flags, &[]);
        let admin = Api::admin(&server);
        admin.call("PUT", "", json!({"member_rate_per_s": 0}));
        admin.call("PUT", "/places/hall", json!({}));
        let anns_token = admin.enrol("ann", json!({}));
        admin.call("PUT", "/users/ann/subscriptions/all", json!({"type": "content"}));
        Self { ann: Api::new(&server, &anns_token), server, admin, anns_token }
    }

    pub fn restart(&mut self) {
        self.server.restart();
        (self.admin, self.ann) = (Api::admin(&self.server), Api::new(&self.server, &self.anns_token));
    }

    pub fn user(&self, id: &str, record: Value) -> Api {
        Api::new(&self.server, &self.admin.enrol(id, record))
    }

    pub fn broadcast(&self, id: &str) {
        self.admin.call("PUT", &format!("/publications/{id}"), json!({"topics": ["news"]}));
    }

    pub fn revoke_anns_token(&self) {
        let id = self.admin.get("/users/ann/tokens")["items"][0]["id"].clone();
        self.admin.call("DELETE", &format!("/users/ann/tokens/{}", id.as_str().unwrap()), Value::Null);
    }

    /// Makes all that is in an inbox expire, and nothing that comes later.
    pub fn expire_inboxes(&self) {
        for retention_s in [0, 3600] {
            self.admin.call("PUT", "", json!({"inbox_retention_s": retention_s, "member_rate_per_s": 0}));
        }
    }

    /// It needs a short `--sweep-interval-s`. One may be under way already, so it waits for two.
    pub fn outlast_a_sweep(&self) {
        let before = self.metric("waypost_sweeps_total");
        wait_until("a whole sweep has run", || self.metric("waypost_sweeps_total") >= before + 2.0);
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.admin.metric(name)
    }

    pub fn wait_for_streams(&self, count: u32) {
        wait_until("the streams are counted", || self.metric("waypost_streams") == f64::from(count));
    }
}

/// The id of each notification's first item.
pub fn first_items(notifications: &Value) -> Vec<&str> {
    notifications.as_array().unwrap().iter().map(|each| each["items"][0]["id"].as_str().unwrap()).collect()
}

pub fn ids(items: &[Value]) -> Vec<&str> {
    items.iter().map(|item| item["id"].as_str().unwrap()).collect()
}

/// A fix this many metres north of latitude 10, longitude 20.
pub fn north(metres: f64) -> Value {
    json!({"lat": 10.0 + (metres / 6_371_008.8).to_degrees(), "lon": 20.0})
}

/// The fields of a shape around such a point.
pub fn circle(north_m: f64, radius_m: f64) -> Value {
    json!({"geometry": {"type": "Point", "coordinates": [20.0, north(north_m)["lat"]]}, "radius_m": radius_m})
}
