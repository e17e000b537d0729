//! The records that the table names. Each is made anew for every call that may use it up.

use serde_json::{Value, json};

use super::world::{PERSONAL, RESTRICTED, World};
use crate::{support::Api, venue::circle};

fn put(api: &Api, path: &str, fields: Value) -> String {
    api.call("PUT", path, fields);
    path.rsplit('/').next().unwrap().to_owned()
}

fn post(api: &Api, path: &str, fields: Value, wanted: &str) -> String {
    api.call("POST", path, fields)[wanted].as_str().unwrap().to_owned()
}

impl World {
    /// Gives the text with each `$name` replaced.
    pub fn make_records(&mut self, text: &str) -> String {
        let mut parts = text.split('$');
        let mut made = parts.next().unwrap().to_owned();
        for part in parts {
            let end = part.find(|letter: char| !letter.is_ascii_lowercase() && letter != '_').unwrap_or(part.len());
            made += &(self.make(&part[..end]) + &part[end..]);
        }
        made
    }

    fn make(&mut self, name: &str) -> String {
        self.records_made += 1;
        let (admin, ann, unused) = (&self.admin.clone(), &self.ann.clone(), format!("{name}{}", self.records_made));
        let publish = |fields| post(ann, "/publications", fields, "id");
        let note =
            |files: &[&str]| publish(json!({"topics": ["notes"], "title": "Water lilies", "attachments": files}));
        let diary = |files: &[&str]| {
            let (title, audience) = (format!("Water lilies, {RESTRICTED}"), json!({"users": ["ann"]}));
            publish(json!({"topics": [RESTRICTED], "title": title, "audience": audience, "attachments": files}))
        };
        let listed = |list: &dyn Fn(&[&str]) -> String| {
            let file = ann.upload(b"a file");
            list(&[&file]);
            file
        };
        match name {
            "unused" => unused,
            "secret" => "s".repeat(32),
            "works" => "id,title,artist,dated,room\n1,Poppies,Mae,1931,East\n".to_owned(),
            "rooms" => "id,lat,lon,radius_m\neast,10,20,5\n".to_owned(),
            "jwt" => put(admin, "/jwt", json!({"issuer": "old", "audience": "old", "secret": "o".repeat(32)})),
            "room" => put(admin, &format!("/places/{unused}"), json!({})),
            "home" => {
                let mut home = circle(5000.0, 10.0);
                home["name"] = RESTRICTED.into();
                post(ann, "/places", home, "id")
            }
            "artist" => put(admin, "/entities/artists/Monet", json!({"attrs": {"born": 1840}})),
            "shared" => put(admin, "/subscriptions/alerts", json!({"topic": "alerts"})),

            "note" => note(&[]),
            "diary" => diary(&[]),
            "commented" => {
                self.thread_path = format!("/publications/{}/comments", note(&[]));
                self.thread_path.split('/').nth(2).unwrap().to_owned()
            }
            "anns_remark" => post(ann, &self.thread_path, json!({"text": "Hello"}), "id"),
            "bobs_remark" => post(&self.bob, &self.thread_path, json!({"text": "Hello"}), "id"),
            "offer" => publish(json!({"topics": ["shop"], "when": "context.budget > 5"})),
            "notice" => put(admin, &format!("/publications/{unused}"), json!({"topics": ["news"]})),
            "liked" | "profile" => {
                let id = note(&[]);
                ann.call("POST", &format!("/publications/{id}/feedback"), json!({"liked": true}));
                if name == "liked" { id } else { name.to_owned() }
            }
            "unread" => {
                note(&[]);
                ann.get("/users/me/inbox?limit=1")["last_seq"].to_string()
            }
            "draft" => ann.upload(PERSONAL.as_bytes()),
            "file_in_note" => listed(&note),
            "file_in_diary" => listed(&diary),

            "token" => post(ann, "/users/me/tokens", json!({}), "id"),
            "context" => put(ann, "/users/me/context", json!({"mood": PERSONAL})),
            "address" => put(ann, "/users/me/addresses/home", json!({"name": PERSONAL, "lat": 10.5, "lon": 20})),
            "tracker" => {
                // Ann can't save a device while she has one that a service saved.
                admin.try_call("DELETE", "/users/ann/devices/phone", &Value::Null);
                put(ann, "/users/me/devices/phone", json!({"priority": 1}))
            }
            "tracking_link" => post(ann, "/users/me/links", json!({"name": PERSONAL}), "id"),
            "track" | "stops" | "trips" | "visits" => {
                admin.call("PATCH", "", json!({"track_retention_s": 3600}));
                name.to_owned()
            }
            "source" => put(
                admin,
                "/sources/weather",
                json!({"type": "cap", "url": format!("{}/feed", self.receiver.url), "every_s": 86400}),
            ),
            "feed" => {
                json!({"type": "cap", "url": format!("{}/feed", self.receiver.url), "every_s": 86400}).to_string()
            }
            "warning" => {
                admin.call("PATCH", "", json!({"cap_feed": {"sender": "office"}}));
                put(
                    admin,
                    &format!("/publications/{unused}"),
                    json!({"topics": ["alerts"], "area": circle(0.0, 900.0)}),
                )
            }
            "message" => crate::alerts::cap::message(&unused, "Alert", "Fire", &[]),
            "share" => put(ann, "/users/me/shares/mine", json!({"users": [PERSONAL]})),
            "interest" => put(ann, "/users/me/subscriptions/mine", json!({"type": "content", "topic": PERSONAL})),
            "hook" => put(ann, "/users/me/channels/hook", self.receiver.webhook("/hook", json!({}))),
            "webhook" => self.receiver.webhook("/other", json!({})).to_string(),
            "vouched" => json!({"type": "email", "address": "ann@example.org", "verified": true}).to_string(),
            "mailed_code" => {
                put(
                    ann,
                    "/users/me/channels/mail",
                    json!({"type": "email", "address": format!("{unused}@example.org")}),
                );
                self.last_mail("Subject").rsplit(' ').next().unwrap().to_owned()
            }
            "link" => {
                let mail = json!({"type": "email", "address": format!("{unused}@example.org"), "verified": true});
                put(admin, "/users/ann/channels/mail", mail);
                admin.call("POST", "/users/ann/channels/mail/test", json!({}));
                self.last_mail("List-Unsubscribe").split(['?', '>']).nth(1).unwrap().to_owned()
            }

            "app" => put(admin, "/app", json!({"logo": admin.upload(&crate::support::photos::jpeg_with_gps(1))})),
            "language" => put(ann, "/users/me/language", json!({})),
            "tour" => {
                let stops = [note(&[]), diary(&[])].map(|id| json!({"publication": id}));
                put(admin, &format!("/tours/{unused}"), json!({"title": "Tour", "stops": stops}))
            }
            "flag" => {
                self.bob.call("POST", &format!("/publications/{}/flags", note(&[])), json!({}));
                admin.list("/flags").pop().unwrap()["id"].as_str().unwrap().to_owned()
            }
            "held" => {
                admin.call("PATCH", "", json!({"public_posts": "review"}));
                let id = note(&[]);
                admin.call("PATCH", "", json!({"public_posts": null}));
                id
            }
            "block" => put(ann, &format!("/users/me/blocks/{unused}"), json!({})),
            "member" => put(admin, &format!("/users/{unused}"), json!({})),
            "ban" => {
                admin.call("POST", "/bans", json!({"user": put(admin, &format!("/users/{unused}"), json!({}))}));
                admin.list("/bans").iter().find(|ban| ban["user"] == unused).unwrap()["id"].as_str().unwrap().to_owned()
            }
            "circle" => self.make_group(ann, RESTRICTED),
            "club" => {
                let id = self.make_group(ann, "Club");
                self.bob.call("POST", "/groups/join", json!({"code": self.invite(ann, "code")}));
                id
            }
            "invitation" => self.invite(ann, "id"),
            "cats_code" => {
                self.make_group(&self.cat.clone(), "Cat's");
                self.invite(&self.cat, "code")
            }
            _ => panic!("there is no record `${name}`"),
        }
    }

    fn make_group(&mut self, maker: &Api, name: &str) -> String {
        let id = post(maker, "/groups", json!({"name": name}), "id");
        self.group_path = format!("/groups/{id}");
        id
    }

    fn invite(&self, member: &Api, wanted: &str) -> String {
        post(member, &format!("{}/invitations", self.group_path), json!({}), wanted)
    }

    fn last_mail(&self, header: &str) -> String {
        self.smtp.mails().pop().unwrap().header(header).unwrap().to_owned()
    }
}
