//! Any node takes any call.

use std::thread;

use serde_json::{Value, json};

use crate::{
    nodes::{Nodes, admit_ann, broadcast, titles},
    support::{Api, Socket, bucket::Bucket, files, wait_until},
};

#[test]
fn a_read_through_any_node_sees_every_answered_write_and_revocation() {
    let nodes = Nodes::start(3, &[]);
    let [first, second, third] = [0, 1, 2].map(|node| nodes.admin(node));
    admit_ann(&first);
    first.call("PUT", "/users/bob", json!({}));
    second.call("POST", "/users/bob/location", json!({"place": "hall"}));
    for round in 0..12 {
        let (writer, reader) = (nodes.admin(round % 3), &nodes.all[(round + 1 + round / 6) % 3]);
        let made = writer.call("POST", "/users/ann/tokens", json!({}));
        let ann = Api::new(reader, made["token"].as_str().unwrap());
        ann.call("POST", "/users/me/location", json!({"place": "hall"}));
        writer.call("PUT", "/users/bob/shares/s", json!({"public": true}));
        assert_eq!(ann.list("/locations").len(), 2);
        writer.call("DELETE", "/users/bob/shares/s", Value::Null);
        assert_eq!((ann.list("/locations").len(), ann.status_of("/users/bob/location")), (1, 404));
        writer.call("DELETE", &format!("/users/ann/tokens/{}", made["id"].as_str().unwrap()), Value::Null);
        assert_eq!(ann.status_of("/users/me"), 401);
    }
    let once = |api: &Api| api.with_idempotency_key("k").call("POST", "/publications", json!({"topics": ["t"]}));
    assert_eq!(once(&second), once(&third));
}

#[test]
fn patches_through_every_node_all_count_and_a_comment_is_deleted_once() {
    let nodes = Nodes::start(3, &[]);
    let admins = [0, 1, 2].map(|node| nodes.admin(node));
    let area = json!({"geometry": {"type": "Point", "coordinates": [2.1, 48.3]}, "radius_m": 0.3});
    admins[0].call("PUT", "/publications/p", json!({"topics": ["t"], "area": area}));
    let race = |call: &(dyn Fn(usize) -> u16 + Sync)| {
        let mut statuses = thread::scope(|scope| {
            [0, 1, 2].map(|node| scope.spawn(move || call(node))).map(|racer| racer.join().unwrap())
        });
        statuses.sort_unstable();
        statuses
    };
    let patch =
        |api: &Api, key: String| api.try_call("PATCH", "/publications/p", &json!({"attrs": {key: 0.1}})).unwrap();
    assert_eq!(
        race(&|node| (0..8).map(|round| patch(&admins[node], format!("{node}-{round}")).status).max().unwrap()),
        [200; 3]
    );
    let last = patch(&admins[1], "last".to_owned());
    assert_eq!(last.body["attrs"].as_object().unwrap().len(), 25);
    let etag = last.header("etag").unwrap();
    assert_eq!(
        race(&|node| patch(&admins[node].with_header("If-Match", etag), node.to_string()).status),
        [200, 412, 412]
    );

    let comment = admins[1].call("POST", "/publications/p/comments", json!({"text": "rude"}));
    let path = format!("/publications/p/comments/{}", comment["id"].as_str().unwrap());
    assert_eq!(race(&|node| admins[node].try_call("DELETE", &path, &Value::Null).unwrap().status), [204, 404, 404]);
    assert_eq!(admins.map(|admin| admin.list("/publications/p/comments").len()), [0; 3]);
}

#[test]
fn a_space_is_made_once_listed_and_deleted_through_any_nodes() {
    let nodes = Nodes::start(3, &[]);
    let shop = |node| nodes.admin(node).below("/v1/spaces/shop");
    let put = |shop: Api| thread::spawn(move || shop.try_call("PUT", "", &json!({"guests": true})).unwrap().status);
    let mut statuses = [0, 1, 2].map(shop).map(put).map(|racer| racer.join().unwrap());
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 201]);
    shop(0).call("PUT", "/places/till", json!({}));
    shop(0).upload(b"a receipt");
    let listed = nodes.admin(1).below("").list("/v1/spaces");
    assert_eq!((&listed[0]["id"], &listed[1]["guests"], listed.len()), (&json!("default"), &json!(true), 2));

    let journal = nodes.journal_name(0, "shop");
    shop(2).call("DELETE", "", Value::Null);
    assert_eq!([0, 1, 2].map(|node| shop(node).status_of("")), [404; 3]);
    assert_eq!(shop(1).try_call("PUT", "", &json!({})).unwrap().status, 201);
    assert_eq!(shop(0).status_of("/places/till"), 404);
    wait_until("NATS holds nothing of it", || {
        nodes.stream(&journal).is_null() && nodes.stream("OBJ_waypost-files")["messages"] == 0
    });
}

#[test]
fn a_node_that_only_delivers_takes_pipelined_and_large_calls_and_never_owns() {
    let mut nodes = Nodes::start(1, &["--node-timeout-s", "2"]);
    let deliverer = nodes.add(&["--node-role", "deliver"]);
    let token = admit_ann(&nodes.admin(0));
    let mut socket = Socket::open(&nodes.all[deliverer], Some(&token)).unwrap();
    let publish = |number: usize| json!({"op": "publish", "body": {"topics": ["t"], "title": number.to_string()}});
    socket.send((0..40).map(publish));
    (0..40).for_each(|number: usize| assert_eq!(socket.next()["body"]["title"], number.to_string()));

    // Both the call and its entry take several messages.
    let ring = (0..=20_000).map(|step| f64::from(step % 20_000) * std::f64::consts::TAU / 20_000.0);
    let shape =
        json!({"type": "Polygon", "coordinates": [Vec::from_iter(ring.map(|angle| [angle.cos(), angle.sin()]))]});
    let saved = nodes.admin(deliverer).call("PUT", "/places/lake", json!({"geometry": shape}));
    assert_eq!(nodes.admin(0).get("/places/lake"), saved);

    nodes.all[0].kill();
    wait_until("it finds the owner dead", || nodes.status(deliverer)["nodes"][0]["state"] == "lost");
    assert_eq!(nodes.space(deliverer, "default")["owner"], Value::Null);
    nodes.all[0].restart();
    assert_eq!(socket.call(publish(40))["status"], 201);
    assert_eq!(nodes.metric(deliverer, "waypost_cluster_epochs_total"), 0.0);
}

#[test]
fn an_attachment_is_reached_from_every_node_and_leaves_nats_when_it_is_deleted() {
    let nodes = Nodes::start(2, &["--attachment-cache-bytes", "1000000"]);
    let contents = [b'a', b'b'].map(|letter| Vec::from_iter((0..700_000).map(|at| letter + (at % 23) as u8)));
    let paths = contents.each_ref().map(|bytes| format!("/attachments/{}", nodes.admin(0).upload(bytes)));
    for (node, file) in [(1, 0), (1, 1), (0, 0), (1, 0)] {
        assert!(nodes.admin(node).download(&paths[file]).1 == contents[file]);
        assert_eq!(files::names(&nodes.all[node].data().join("cache/attachments")).len(), 1);
    }
    let ranged = nodes.admin(1).with_header("Range", "bytes=600000-600009").download(&paths[1]).1;
    assert_eq!(ranged, contents[1][600_000..600_010]);
    paths.iter().for_each(|path| _ = nodes.admin(1).call("DELETE", path, Value::Null));
    let is_cleared = |node: usize| files::names(&nodes.all[node].data().join("cache/attachments")).is_empty();
    wait_until("the files are gone", || {
        nodes.stream("OBJ_waypost-files")["messages"] == 0 && is_cleared(0) && is_cleared(1)
    });
}

#[test]
fn attachments_may_be_in_a_bucket() {
    let bucket = Bucket::start();
    let nodes = Nodes::start(2, &bucket.flags());
    let path = format!("/attachments/{}", nodes.admin(0).upload(b"a leaflet"));
    assert_eq!(nodes.admin(1).download(&path).1, b"a leaflet");
    assert_eq!((bucket.count(), &nodes.stream("OBJ_waypost-files")["messages"]), (1, &json!(0)));
}

#[test]
fn a_follower_recommends_and_each_suggestion_comes_once_across_a_change_of_owner() {
    let mut nodes = Nodes::start(2, &[]);
    let (owner, other) = nodes.owner_and_other();
    let admin = nodes.admin(other);
    admin.call("PUT", "/users/eve", json!({}));
    let put = |id: &str, title: &str| {
        admin.call("PUT", &format!("/publications/{id}"), json!({"topics": ["t"], "title": title}))
    };
    for (id, title) in
        [("liked", "Glazed bowl from a kiln"), ("near", "Glazed jar"), ("far", "Boats at sea"), ("tram", "Night tram")]
    {
        put(id, title);
    }
    admin.call("POST", "/publications/liked/feedback", json!({"liked": true, "user": "eve"}));
    assert_eq!(admin.get("/users/eve/recommendations")["items"][0]["id"], "near");

    admin.call("PUT", "/users/eve/subscriptions/more", json!({"type": "related", "threshold": 0.05}));
    put("before", "A bowl, glazed in a wood kiln");
    wait_until("the first is suggested", || admin.inbox("eve").len() == 1);
    assert!(nodes.all[owner].terminate().success());
    put("after", "Kiln with a glazed green bowl");
    wait_until("the second is suggested", || admin.inbox("eve").len() > 1);
    broadcast(&admin, "Something else");
    assert_eq!(titles(&admin.inbox("eve")), ["A bowl, glazed in a wood kiln", "Kiln with a glazed green bowl"]);
}

#[test]
fn the_app_tours_search_and_moderation_work_through_a_node_that_does_not_own_the_space() {
    let nodes = Nodes::start(2, &[]);
    let (_, other) = nodes.owner_and_other();
    let admin = nodes.admin(other);
    let [ann, bob] = ["ann", "bob"].map(|id| Api::new(&nodes.all[other], &admin.enrol(id, json!({"language": "fr"}))));
    admin.call("PUT", "/app", json!({"name": "Harbour"}));
    assert_eq!(Api::anonymous(&nodes.all[other]).get("/app")["name"], "Harbour");
    admin.call("PUT", "/publications/w", json!({"topics": ["art"], "translations": {"fr": {"title": "Marée"}}}));
    admin.call("PUT", "/tours/t", json!({"title": "Tour", "stops": [{"publication": "w"}]}));
    assert_eq!(ann.get("/tours/t/stops")["items"][0]["item"]["title"], "Marée");
    assert_eq!(ann.call("POST", "/query", json!({"q": "maree"}))["total"], 1);

    let comment = bob.call("POST", "/publications/w/comments", json!({"text": "rude"}));
    ann.call("POST", &format!("/publications/w/comments/{}/flags", comment["id"].as_str().unwrap()), json!({}));
    assert_eq!(admin.list("/flags")[0]["comment"], comment);
    ann.call("PUT", "/users/me/blocks/bob", Value::Null);
    assert_eq!(ann.list("/publications/w/comments").len(), 0);
    admin.call("POST", "/bans", json!({"user": "bob"}));
    assert_eq!(bob.refusal("POST", "/publications", json!({"topics": ["t"]})), "403 banned");
    ["/tours/t", "/users/bob"].into_iter().for_each(|path| _ = admin.call("DELETE", path, Value::Null));
    assert_eq!(["/tours", "/flags", "/bans", "/stats/places"].map(|path| admin.list(path).len()), [0; 4]);
}
