// One user's tokens.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ifMissing, type Token, type TokenScope } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { Form, Input, Select } from "../../ui/forms";
import { usePages } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { when } from "../format";
import { api, appLink, loadSite } from "../session";
import { Table } from "../table";

const SCOPES: Record<TokenScope, string> = {
  full: "All that the user may",
  report: "Only report locations",
  report_and_friends: "Report and see friends",
};

export function Tokens({ user }: { user: string }): JSX.Element {
  const tokens = usePages((cursor) => api().listTokens(user, { cursor }), user);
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
        <Opener class="primary" label="New token" title="New token">
          {() => <NewToken user={user} onMade={tokens.reload} />}
        </Opener>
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
              ["Name", ({ name }) => name],
              ["May do", ({ scope }) => SCOPES[scope]],
              ["Made", ({ created_at }) => when(created_at)],
              ["Expires", ({ expires_at }) => expiry(expires_at)],
            ]}
          />
        )}
      </List>
    </Section>
  );
}

function expiry(time: string | null | undefined): string {
  if (!time) return "Never";
  return Date.parse(time) <= Date.now() ? `Expired ${when(time)}` : when(time);
}

function NewToken({ user, onMade }: { user: string; onMade: () => void }): JSX.Element {
  const [name, setName] = useState("");
  const [scope, setScope] = useState<TokenScope>("full");
  const [expires, setExpires] = useState("");
  const [made, setMade] = useState<{ token: string; link: string }>();
  const make = async (submission: Submission): Promise<void> => {
    const fields = { scope, ...(name && { name }), ...(expires && { expires_at: new Date(expires).toISOString() }) };
    const { public_url } = await loadSite();
    const { token } = await submission.create(
      fields,
      (body, options) => api().makeToken(user, body, options),
      async ({ id }) => {
        await api().revokeToken(user, id);
        return api().makeToken(user, fields);
      },
    );
    const link = appLink(public_url ?? undefined, "signin", { token });
    setMade({ token, link });
    onMade();
  };
  if (!made) {
    return (
      <Form submit="Make" onSubmit={make}>
        <Input label="Name" hint="What it is for, such as the device that holds it" value={name} onValue={setName} />
        <Select
          label="May do"
          choices={Object.entries(SCOPES)}
          value={scope}
          onValue={(value) => setScope(value as TokenScope)}
        />
        <Input label="Expires" type="datetime-local" value={expires} onValue={setExpires} />
      </Form>
    );
  }
  return (
    <div class="stack">
      <Input label="Token" hint="It is shown only this once." value={made.token} onValue={() => {}} readOnly />
      {scope === "full" && (
        <>
          <QrCode text={made.link} label="QR code that signs this user in" />
          <p class="hint">Scanning it opens the visitor's app as this user.</p>
        </>
      )}
    </div>
  );
}
