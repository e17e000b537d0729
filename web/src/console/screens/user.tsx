// One user's tokens, subscriptions and channels.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Channel, ChannelFields } from "waypost";
import { Opener } from "../../ui/dialog";
import { Button, Form, Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { CHANNEL } from "../records/specs";
import { api } from "../session";
import { Health, TryNow } from "./failures";
import { ReportProblems } from "./report-problems";
import { OwnSubscriptions } from "./subscriptions";
import { Tokens } from "./tokens";

export function UserScreen({ id = "" }: { id?: string | undefined }): JSX.Element {
  const user = useLoad(() => api().getUser(id), id);
  return (
    <Screen
      lead={<a href={href("users")}>Users</a>}
      title={user.value?.name ?? id}
      actions={
        <a class="button" href={href("why", { user: id })}>
          Why did they not get…?
        </a>
      }
    >
      <Await of={user}>
        {() => (
          <>
            <Tokens user={id} />
            <OwnSubscriptions user={id} />
            <Channels user={id} />
            <ReportProblems user={id} />
          </>
        )}
      </Await>
    </Screen>
  );
}

export function Channels({ user, title = "Channels" }: { user: string; title?: string }): JSX.Element {
  const kind: Kind = {
    noun: "channel",
    get: (id) => api().getChannel(user, id),
    put: (id, fields: ChannelFields) => api().putChannel(user, id, fields),
    patch: (id, patch) => api().patchChannel(user, id, patch),
    remove: (id) => api().deleteChannel(user, id),
    specs: CHANNEL,
    blank: { type: "webhook", default: true },
    consequence: "What it has yet to send is dropped.",
  };
  const channels = useRecords((query) => api().listChannels(user, query));
  const check = ({ id, health }: Channel): JSX.Element =>
    health === "unverified" ? (
      <Opener label="Verify" name={`Verify ${id}`} title={`Verify ${id}`}>
        {() => <Verify user={user} id={id} onDone={channels.reload} />}
      </Opener>
    ) : (
      <Opener label="Test" name={`Test ${id}`} title={`Test ${id}`}>
        {() => <Test user={user} id={id} onDone={channels.reload} />}
      </Opener>
    );
  return (
    <Section title={title} action={<NewButton kind={kind} onChange={channels.reload} />}>
      <Records
        kind={kind}
        records={channels}
        empty="They have no channel, so notifications wait in their inbox."
        actions={(channel) => (
          <>
            <TryNow user={user} channel={channel} onDone={channels.reload} />
            {check(channel)}
          </>
        )}
        columns={[
          ["Id", ({ id }) => id],
          ["Type", ({ type }) => type],
          ["Health", (channel) => <Health channel={channel} />],
          ["Sent", ({ sent }) => sent],
          ["Given up", ({ failed }) => failed],
        ]}
      />
    </Section>
  );
}

function Test({ user, id, onDone }: { user: string; id: string; onDone: () => void }): JSX.Element {
  return (
    <Await of={useLoad(() => api().testChannel(user, id).finally(onDone))}>
      {({ sent, error }) => <p role="status">{sent ? "A test was sent." : `The test failed: ${error}`}</p>}
    </Await>
  );
}

function Verify({ user, id, onDone }: { user: string; id: string; onDone: () => void }): JSX.Element {
  const [code, setCode] = useState("");
  return (
    <Form
      submit="Verify"
      onSubmit={() => api().verifyChannel(user, id, { code }).then(onDone)}
      extra={<Button onClick={() => api().verifyChannel(user, id)}>Send a new code</Button>}
    >
      <Input label="The code that was sent" value={code} onValue={setCode} required />
    </Form>
  );
}
