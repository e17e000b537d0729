import type { JSX } from "preact";
import { type ClusterStatus, type NodeStatus, type SpaceStatus, WaypostError } from "waypost";
import { Confirm } from "../../ui/dialog";
import { Button } from "../../ui/forms";
import { useBeat, useLoad } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty } from "../../ui/states";
import { counted } from "../format";
import { api } from "../session";
import { Table } from "../table";

const REFRESH_MS = 1000;
const SAFE_REPLICAS = 3;
const NOTABLE_SKEW_S = 2;

/** Null for a single server. */
function loadStatus(): Promise<ClusterStatus | null> {
  return api()
    .getCluster()
    .catch((error: unknown) => {
      if (error instanceof WaypostError && error.code === "not_configured") return null;
      throw error;
    });
}

const rate = (commands: number): string => Math.round(commands).toLocaleString("en");

export function Cluster(): JSX.Element {
  const loaded = useLoad(loadStatus, null, useBeat(REFRESH_MS));
  return (
    <Screen title="Cluster">
      <Await of={loaded}>
        {(status) =>
          status ? (
            <>
              <Summary {...status} />
              <Nodes nodes={status.nodes} />
              <Spaces spaces={status.spaces} />
            </>
          ) : (
            <Empty>This is a single server. Started with --nats, several act as one.</Empty>
          )
        }
      </Await>
    </Screen>
  );
}

function Summary({ node, in_touch, replicas, nodes_needed }: ClusterStatus): JSX.Element {
  return (
    <p>
      {!in_touch && <span class="tag bad">NATS can't be reached, or has no quorum or no room</span>} The load needs{" "}
      {counted(nodes_needed, "node")}. This is what {node} has heard.
      {replicas < SAFE_REPLICAS &&
        ` With ${counted(replicas, "replica")}, the loss of one NATS server stops the cluster.`}
    </p>
  );
}

function Nodes({ nodes }: { nodes: NodeStatus[] }): JSX.Element {
  const most = Math.max(1, ...nodes.map((node) => node.commands_per_s));
  const state = ({ state, role, clock_skew_s, clock_wrong }: NodeStatus): JSX.Element => (
    <>
      <span class={state === "lost" ? "tag bad" : "tag"}>{state}</span>
      {role === "deliver" && <div class="meta">Delivers only</div>}
      {Math.abs(clock_skew_s) >= NOTABLE_SKEW_S && <div class="meta">Its clock is {clock_skew_s} s off</div>}
      {clock_wrong && <div class="meta">Owns no space until its clock is right</div>}
    </>
  );
  const load = ({ name, commands_per_s }: NodeStatus): JSX.Element => (
    <span>
      <meter max={most} value={commands_per_s} aria-label={`Load of ${name}`} /> {rate(commands_per_s)}
    </span>
  );
  const actions = ({ name, state }: NodeStatus): JSX.Element | false =>
    state === "serving" ? (
      <Confirm
        label="Drain"
        name={`Drain ${name}`}
        question={`Drain ${name}?`}
        consequence="It gives its spaces to the other nodes, and says that it is not ready."
        onConfirm={() => api().drainNode(name)}
      />
    ) : (
      state === "draining" && <Button onClick={() => api().undrainNode(name)}>Resume</Button>
    );
  return (
    <Section title="Nodes">
      <Table<NodeStatus>
        label="Nodes"
        rows={nodes}
        actions={actions}
        columns={[
          ["Node", ({ name }) => name],
          ["State", state],
          ["Spaces", ({ spaces }) => spaces],
          ["Commands a second", load],
          ["Streams", ({ streams }) => streams.toLocaleString("en")],
          ["Version", ({ version }) => version],
        ]}
      />
    </Section>
  );
}

function Spaces({ spaces }: { spaces: SpaceStatus[] }): JSX.Element {
  const owner = ({ owner, error }: SpaceStatus): JSX.Element | string =>
    owner && !error ? (
      owner
    ) : (
      <>
        <span class="tag bad">{error ? "stopped" : "none"}</span>
        {error && <div class="meta">{error}</div>}
      </>
    );
  return (
    <Section title="Spaces">
      <Table<SpaceStatus>
        label="Spaces"
        rows={spaces}
        keyOf={({ id }) => id}
        columns={[
          ["Space", ({ id }) => id],
          ["Owner", owner],
          ["Commands a second", ({ commands_per_s }) => rate(commands_per_s)],
          [
            "Followers, with their lag in records",
            ({ followers }) => followers.map(({ node, lag }) => `${node} (${lag})`).join(", "),
          ],
        ]}
      />
    </Section>
  );
}
