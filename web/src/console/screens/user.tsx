// One user's tokens, subscriptions and channels.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Channel, type ChannelFields, ifMissing, type Token } from "waypost";
import { Confirm, Dialog, Opener } from "../../ui/dialog";
import { Button, Form, Input } from "../../ui/forms";
import { useLoad, usePages } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { Await, List } from "../../ui/states";
import { when } from "../format";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { CHANNEL } from "../records/specs";
import { api, loadSite, session } from "../session";
import { Table } from "../table";
import { Health } from "./failures";
import { OwnSubscriptions } from "./subscriptions";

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
          </>
        )}
      </Await>
    </Screen>
  );
}

function Tokens({ user }: { user: string }): JSX.Element {
  const tokens = usePages((cursor) => api().listTokens(user, { cursor }), user);
  const [made, setMade] = useState<{ token: string; link: string }>();
  const make = async (): Promise<void> => {
    const [{ public_url }, { token }] = [await loadSite(), await api().makeToken(user)];
    setMade({
      token,
      link: (public_url ? `${public_url}/` : ROOT.href) + href("signin", { space: session.value?.space, token }),
    });
    tokens.reload();
  };
  const revoke = ({ id }: Token): JSX.Element => (
    <Confirm
      label="Revoke"
      name={`Revoke ${id}`}
      question="Revoke this token?"
      consequence="Whatever uses it is signed out at once."
      onConfirm={() => api().revokeToken(user, id).catch(ifMissing).then(tokens.reload)}
    />
  );
  return (
    <Section
      title="Tokens"
      action={
        <Button class="primary" onClick={make}>
          New token
        </Button>
      }
    >
      <List of={tokens} empty="They have no token.">
        {(rows) => (
          <Table<Token>
            label="tokens"
            rows={rows}
            keyOf={({ id }) => id}
            actions={revoke}
            columns={[
              ["Id", ({ id }) => id],
              ["Made", ({ created_at }) => when(created_at)],
            ]}
          />
        )}
      </List>
      {made && (
        <Dialog title="The new token" onClose={() => setMade(undefined)}>
          <div class="stack">
            <Input label="Token" hint="It is shown only this once." value={made.token} onValue={() => {}} readOnly />
            <QrCode text={made.link} label="QR code that signs this user in" />
            <p class="hint">Scanning it opens the visitor's app as this user.</p>
          </div>
        </Dialog>
      )}
    </Section>
  );
}

function Channels({ user }: { user: string }): JSX.Element {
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
        {() => <Test user={user} id={id} />}
      </Opener>
    );
  return (
    <Section title="Channels" action={<NewButton kind={kind} onChange={channels.reload} />}>
      <Records
        kind={kind}
        records={channels}
        empty="They have no channel, so notifications wait in their inbox."
        actions={check}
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

function Test({ user, id }: { user: string; id: string }): JSX.Element {
  return (
    <Await of={useLoad(() => api().testChannel(user, id))}>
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
