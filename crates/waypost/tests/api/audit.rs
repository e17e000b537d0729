use serde_json::{Value, json};

use crate::venue::Venue;

fn entries(venue: &Venue, flags: &[&str]) -> Value {
    let mut entries = venue.server.run(&[&["audit", "--json"], flags].concat()).json_lines();
    entries.iter_mut().for_each(|entry| _ = entry.as_object_mut().unwrap().remove("at").unwrap());
    entries.into()
}

#[test]
fn it_holds_what_the_administrator_and_services_changed_across_a_crash() {
    let mut venue = Venue::open_with(&["--checkpoint-bytes", "600"]);
    let service = venue.user("crm", json!({"role": "service"}));
    let token_of = |user: &str| venue.admin.list(&format!("/users/{user}/tokens"))[0]["id"].take();
    let (anns, crms) = (token_of("ann"), token_of("crm"));
    // None of these is an entry: no change, a refusal, and a member's own act.
    service.call("PUT", "/users/ann", json!({}));
    assert_eq!(service.refusal("DELETE", "/users/nobody", Value::Null), "404 not_found");
    venue.ann.call("POST", "/users/me/tokens", json!({}));

    service.call("PUT", "/users/ann", json!({"role": "staff", "groups": ["guides"]}));
    let retried = service.with_idempotency_key("once");
    let [made, _] = [(); 2].map(|()| retried.call("POST", "/users/ann/tokens", json!({}))["id"].take());
    service.call("DELETE", &format!("/users/ann/tokens/{}", made.as_str().unwrap()), Value::Null);
    venue.admin.call("PUT", "/jwt", json!({"issuer": "app", "audience": "waypost", "secret": "s".repeat(32)}));
    venue.admin.call("DELETE", "/jwt", Value::Null);
    assert_eq!(venue.ann.status_of("/audit"), 403);
    venue.restart();
    assert_eq!(
        entries(&venue, &[]),
        json!([
            {"action": "user_created", "user": "ann", "role": "member"},
            {"action": "token_made", "user": "ann", "role": "member", "token": anns},
            {"action": "user_created", "user": "crm", "role": "service"},
            {"action": "token_made", "user": "crm", "role": "service", "token": crms},
            {"action": "user_changed", "by": "crm", "by_token": crms, "user": "ann", "role": "staff",
                "old_role": "member", "fields": ["role", "groups"]},
            {"action": "token_made", "by": "crm", "by_token": crms, "user": "ann", "role": "staff", "token": made},
            {"action": "token_revoked", "by": "crm", "by_token": crms, "user": "ann", "role": "staff", "token": made},
            {"action": "jwt_set"},
            {"action": "jwt_removed"},
        ])
    );
    let first = venue.admin.get("/audit?limit=8");
    let rest = venue.admin.get(&format!("/audit?cursor={}", first["cursor"].as_str().unwrap()));
    assert_eq!([&rest["items"][0]["action"], &rest["cursor"]], [&json!("jwt_removed"), &Value::Null]);
    assert_eq!(entries(&venue, &["--since", first["items"][7]["at"].as_str().unwrap()]).as_array().unwrap().len(), 2);
    assert_eq!(entries(&venue, &["--since", "-1h"]), entries(&venue, &[]));
}

#[test]
fn a_deleted_user_is_no_longer_named_but_is_found_by_id_and_a_deleted_service_stays_named() {
    let venue = Venue::open();
    let service = venue.user("crm", json!({"role": "service"}));
    service.call("DELETE", "/users/ann", Value::Null);
    service.call("DELETE", "/users/me", Value::Null);
    let of_ann = entries(&venue, &["--user", "ann"]);
    // `printf ann | sha256sum`
    assert_eq!(of_ann[2]["user_hash"], "49915e0d7d4b402e3017d010bc1c0e83");
    let seen = Vec::from_iter(
        of_ann.as_array().unwrap().iter().map(|entry| json!([entry["action"], entry["user"], entry["by"]])),
    );
    assert_eq!(
        json!(seen),
        json!([["user_created", null, null], ["token_made", null, null], ["user_deleted", null, "crm"]])
    );
}

#[test]
fn an_entry_leaves_after_its_retention() {
    let mut venue = Venue::open_with(&["--sweep-interval-s", "0.05"]);
    venue.outlast_a_sweep();
    assert_eq!(venue.admin.list("/audit").len(), 2);
    venue.server.add_flags(&["--audit-retention-s", "1"]);
    venue.restart();
    crate::support::wait_until("the entries have expired", || entries(&venue, &[]) == json!([]));
    venue.outlast_a_sweep();
    // With a longer retention they would show again, had the sweep left them.
    venue.server.replace_flag("--audit-retention-s", "4000000000");
    venue.restart();
    assert_eq!(entries(&venue, &[]), json!([]));
}
