//! The requests that one node sends to another. The CBOR tags never change, so that two releases can run side by side.

use std::time::Duration;

use futures_util::StreamExt;
use minicbor::{Decode, Encode};
use waypost_model::{Code, Id, Refusal, SpaceRow};
use waypost_vault::KeyId;

use super::{
    Cluster,
    replica_task::{Handover, OwnershipRequest},
    unavailable,
};
use crate::nats::{ClusterError, NodeId, NodeRole, NodeState, SpaceNumber};

const ANSWERS_AT_ONCE: usize = 256;
/// The time limit for `Take`. It is short, since the space is paused while the old owner waits.
const TAKE_WITHIN: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const LOAD_WITHIN: Duration = Duration::from_secs(120);

#[derive(Clone, Encode, Decode)]
pub enum NodeRequest {
    /// Load an up-to-date copy of the space, in order to take it over.
    #[n(0)]
    Follow(#[n(0)] Id, #[n(1)] SpaceNumber),
    #[n(1)]
    Take(#[n(0)] Id, #[n(1)] SpaceNumber, #[n(2)] Option<Handover>),
    #[n(2)]
    HandOver(#[n(0)] SpaceNumber, #[n(1)] NodeId),
    #[n(3)]
    Drain(#[n(0)] bool),
    #[n(4)]
    Settings(#[n(0)] Id),
    #[n(5)]
    ReadKeyFile,
}

#[derive(Encode, Decode)]
pub enum NodeReply {
    #[n(0)]
    Done,
    #[n(1)]
    Settings(#[n(0)] Option<Box<SpaceRow>>),
    /// The ids of the keys in the key file, in the file's order.
    #[n(2)]
    Keys(#[n(0)] Vec<KeyId>),
}

impl Cluster {
    /// Sends a request to a node. Fails early if that node dies meanwhile.
    pub(super) async fn ask(&self, node: NodeId, ask: &NodeRequest) -> Result<NodeReply, Refusal> {
        let time_limit = match ask {
            NodeRequest::Take(..) => TAKE_WITHIN,
            NodeRequest::Follow(..) | NodeRequest::HandOver(..) => LOAD_WITHIN,
            NodeRequest::Drain(_) | NodeRequest::Settings(_) | NodeRequest::ReadKeyFile => ANSWER_WITHIN,
        };
        let death = async {
            while !self.view().is_dead(node) {
                tokio::time::sleep(self.membership.between_reports()).await;
            }
        };
        let answer = self.membership.ask::<Result<NodeReply, Refusal>>(node, ask, time_limit);
        tokio::select! {
            answer = answer => answer.map_err(unavailable)?,
            () = death => Err(Refusal::new(Code::Unavailable, "the node has died")),
        }
    }

    /// Subscribes to other nodes' requests. Returns the future that answers them, which ends only with the connection.
    pub(super) async fn answer_others(self) -> Result<impl Future<Output = ()> + Send, ClusterError> {
        let questions = self.membership.questions::<NodeRequest>().await?;
        Ok(questions.for_each_concurrent(ANSWERS_AT_ONCE, move |incoming| {
            let cluster = self.clone();
            async move {
                let answer = match incoming.question.as_ref().map(NodeRequest::clone).map_err(ToString::to_string) {
                    Ok(ask) => cluster.answer(ask).await,
                    Err(cause) => Err(Refusal::new(Code::Unavailable, cause)),
                };
                cluster.membership.answer(incoming, &answer).await;
            }
        }))
    }

    async fn answer(&self, ask: NodeRequest) -> Result<NodeReply, Refusal> {
        let declined =
            |what: &str| Refusal::new(Code::Unavailable, format!("the node {} {what}", self.node_folder.name));
        let takes_spaces =
            self.settings.node_role == NodeRole::All && self.state() == NodeState::Serving && self.is_fit_to_own();
        let is_done = match ask {
            NodeRequest::Follow(..) | NodeRequest::Take(..) if !takes_spaces => {
                return Err(declined("takes no spaces"));
            }
            NodeRequest::Follow(id, number) => match self.replica_task(&id, number).ready().await? {
                Some(space) => space.sync(&self.host).await.is_ok(),
                None => false,
            },
            NodeRequest::Take(id, number, handover) => {
                self.replica_task(&id, number).request(|done| OwnershipRequest::Claim { handover, done }).await
            }
            NodeRequest::HandOver(number, to) => {
                let task = self
                    .replica_tasks
                    .lock()
                    .get(&number)
                    .cloned()
                    .ok_or_else(|| declined("does not own the space"))?;
                task.request(|done| OwnershipRequest::HandOver { to, done }).await
            }
            NodeRequest::Drain(is_wanted) => {
                self.set_state(if is_wanted { NodeState::Draining } else { NodeState::Serving });
                true
            }
            NodeRequest::Settings(id) => {
                let space = self.space(&id).await?;
                return Ok(NodeReply::Settings(space.map(|space| Box::new(SpaceRow::clone(&space.catalog().space)))));
            }
            NodeRequest::ReadKeyFile => return Ok(NodeReply::Keys(self.reload_key_file().await?.ids().collect())),
        };
        if is_done { Ok(NodeReply::Done) } else { Err(declined("could not move the space")) }
    }

    pub async fn set_draining(&self, name: &str, is_wanted: bool) -> Result<(), Refusal> {
        let view = self.membership.view();
        let report = view.nodes().find(|report| report.name == name);
        let node = report.ok_or_else(|| Refusal::new(Code::NotFound, format!("there is no live node `{name}`")))?.node;
        if is_wanted && view.eligible_owners().all(|report| report.node == node) {
            return Err(Refusal::new(Code::InvalidField, "no other node could take its spaces"));
        }
        self.ask(node, &NodeRequest::Drain(is_wanted)).await.map(drop)
    }
}
