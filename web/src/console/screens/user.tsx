// One user's tokens, subscriptions and channels.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ROOT } from "../../api/client";
import type { Channel, Page, User } from "../../api/types";
import { Confirm, Dialog, Opener } from "../../ui/dialog";
import { Button, Form, Input } from "../../ui/forms";
import { useLoad, usePages } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { when } from "../format";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { CHANNEL } from "../records/specs";
import { api, loadSite, session } from "../session";
import { Table } from "../table";
import { Health } from "./failures";
import { OwnSubscriptions } from "./subscriptions";

export function UserScreen({ id = "" }: { id?: string | undefined }): JSX.Element {
  const user = useLoad(() => api().get<User>(["users", id]), id);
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

interface Token {
  id: string;
  created_at: string;
}

function Tokens({ user }: { user: string }): JSX.Element {
  const path = ["users", user, "tokens"];
  const tokens = usePages((cursor) => api().get<Page<Token>>(path, { cursor }), user);
  const [made, setMade] = useState<{ token: string; link: string }>();
  const make = async (): Promise<void> => {
    const [{ public_url }, { token }] = [await loadSite(), await api().post<{ token: string }>(path)];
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
      onConfirm={() =>
        api()
          .delete([...path, id])
          .then(tokens.reload)
      }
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
  const path = ["users", user, "channels"];
  const kind: Kind = {
    noun: "channel",
    path,
    specs: CHANNEL,
    blank: { type: "webhook", default: true },
    consequence: "What it has yet to send is dropped.",
  };
  const channels = useRecords<Channel>(kind);
  const check = ({ id, health }: Channel): JSX.Element =>
    health === "unverified" ? (
      <Opener label="Verify" name={`Verify ${id}`} title={`Verify ${id}`}>
        {() => <Verify path={[...path, id, "verify"]} onDone={channels.reload} />}
      </Opener>
    ) : (
      <Opener label="Test" name={`Test ${id}`} title={`Test ${id}`}>
        {() => <Test path={[...path, id, "test"]} />}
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

function Test({ path }: { path: string[] }): JSX.Element {
  return (
    <Await of={useLoad(() => api().post<{ sent: boolean; error?: string }>(path))}>
      {({ sent, error }) => <p role="status">{sent ? "A test was sent." : `The test failed: ${error}`}</p>}
    </Await>
  );
}

function Verify({ path, onDone }: { path: string[]; onDone: () => void }): JSX.Element {
  const [code, setCode] = useState("");
  return (
    <Form
      submit="Verify"
      onSubmit={() => api().post(path, { code }).then(onDone)}
      extra={<Button onClick={() => api().post(path)}>Send a new code</Button>}
    >
      <Input label="The code that was sent" value={code} onValue={setCode} required />
    </Form>
  );
}
