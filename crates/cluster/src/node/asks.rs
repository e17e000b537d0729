//! What one node asks of another. The tags never change, so that two releases can run side by side.

use std::time::Duration;

use futures_util::StreamExt;
use minicbor::{Decode, Encode};
use waypost_model::{Code, Id, Refusal, SpaceRow};
use waypost_vault::KeyId;

use super::{
    Cluster,
    keep::{Handed, Order},
    unavailable,
};
use crate::nats::{ClusterError, NodeId, NodeRole, NodeState, SpaceNumber};

const ANSWERS_AT_ONCE: usize = 256;
/// The space is paused while its owner waits for this.
const TAKE_WITHIN: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const LOAD_WITHIN: Duration = Duration::from_secs(120);

#[derive(Clone, Encode, Decode)]
pub enum Ask {
    /// Have a copy that is up to date, so as to take it.
    #[n(0)]
    Follow(#[n(0)] Id, #[n(1)] SpaceNumber),
    #[n(1)]
    Take(#[n(0)] Id, #[n(1)] SpaceNumber, #[n(2)] Option<Handed>),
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
pub enum Said {
    #[n(0)]
    Done,
    #[n(1)]
    Settings(#[n(0)] Option<Box<SpaceRow>>),
    /// Those in the key file, in its order.
    #[n(2)]
    Keys(#[n(0)] Vec<KeyId>),
}

impl Cluster {
    /// It gives up early on a node that dies meanwhile.
    pub(super) async fn ask(&self, node: NodeId, ask: &Ask) -> Result<Said, Refusal> {
        let patience = match ask {
            Ask::Take(..) => TAKE_WITHIN,
            Ask::Follow(..) | Ask::HandOver(..) => LOAD_WITHIN,
            Ask::Drain(_) | Ask::Settings(_) | Ask::ReadKeyFile => ANSWER_WITHIN,
        };
        let death = async {
            while !self.census().is_dead(node) {
                tokio::time::sleep(self.roster.between_reports()).await;
            }
        };
        tokio::select! {
            answer = self.roster.ask::<Result<Said, Refusal>>(node, ask, patience) => answer.map_err(unavailable)?,
            () = death => Err(Refusal::new(Code::Unavailable, "the node has died")),
        }
    }

    /// Returns the work of answering, which ends only with the connection.
    pub(super) async fn answer_others(self) -> Result<impl Future<Output = ()> + Send, ClusterError> {
        let questions = self.roster.questions::<Ask>().await?;
        Ok(questions.for_each_concurrent(ANSWERS_AT_ONCE, move |asked| {
            let cluster = self.clone();
            async move {
                let answer = match asked.question.as_ref().map(Ask::clone).map_err(ToString::to_string) {
                    Ok(ask) => cluster.answer(ask).await,
                    Err(cause) => Err(Refusal::new(Code::Unavailable, cause)),
                };
                cluster.roster.answer(asked, &answer).await;
            }
        }))
    }

    async fn answer(&self, ask: Ask) -> Result<Said, Refusal> {
        let declined = |what: &str| Refusal::new(Code::Unavailable, format!("the node {} {what}", self.lodging.name));
        let takes_spaces =
            self.settings.node_role == NodeRole::All && self.state() == NodeState::Serving && self.is_fit_to_own();
        let is_done = match ask {
            Ask::Follow(..) | Ask::Take(..) if !takes_spaces => return Err(declined("takes no spaces")),
            Ask::Follow(id, number) => match self.keep(&id, number).ready().await? {
                Some(space) => space.sync(&self.host).await.is_ok(),
                None => false,
            },
            Ask::Take(id, number, handed) => self.keep(&id, number).order(|done| Order::Claim { handed, done }).await,
            Ask::HandOver(number, to) => {
                let keep = self.keeps.lock().get(&number).cloned().ok_or_else(|| declined("does not own the space"))?;
                keep.order(|done| Order::HandOver { to, done }).await
            }
            Ask::Drain(is_wanted) => {
                self.set_state(if is_wanted { NodeState::Draining } else { NodeState::Serving });
                true
            }
            Ask::Settings(id) => {
                let space = self.space(&id).await?;
                return Ok(Said::Settings(space.map(|space| Box::new(SpaceRow::clone(&space.catalog().space)))));
            }
            Ask::ReadKeyFile => return Ok(Said::Keys(self.reload_key_file().await?.ids().collect())),
        };
        if is_done { Ok(Said::Done) } else { Err(declined("could not move the space")) }
    }

    pub async fn set_draining(&self, name: &str, is_wanted: bool) -> Result<(), Refusal> {
        let census = self.roster.census();
        let report = census.nodes().find(|report| report.name == name);
        let node = report.ok_or_else(|| Refusal::new(Code::NotFound, format!("there is no live node `{name}`")))?.node;
        if is_wanted && census.takers().all(|report| report.node == node) {
            return Err(Refusal::new(Code::InvalidField, "no other node could take its spaces"));
        }
        self.ask(node, &Ask::Drain(is_wanted)).await.map(drop)
    }
}
