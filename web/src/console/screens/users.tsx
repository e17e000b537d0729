import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { UserFields } from "waypost";
import { Form } from "../../ui/forms";
import { go, href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { plain } from "../format";
import { nameOfLanguage } from "../records/languages";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { USER } from "../records/specs";
import { UserPicker } from "../records/user-picker";
import { api } from "../session";

const USERS: Kind = {
  noun: "user",
  get: (id) => api().getUser(id),
  put: (id, fields: UserFields) => api().putUser(id, fields),
  patch: (id, patch) => api().patchUser(id, patch),
  remove: (id) => api().deleteUser(id),
  specs: USER,
  blank: { role: "member" },
  consequence:
    "Their location, subscriptions, inbox, tokens, publications, uploaded files and comments are erased. That can't be undone.",
};

export function Users(): JSX.Element {
  const [users, [sought, setSought]] = [useRecords((query) => api().listUsers(query)), useState("")];
  return (
    <Screen title="Users" actions={<NewButton kind={USERS} onChange={users.reload} />}>
      <Form
        class="inline"
        submit="Open"
        onSubmit={() =>
          api()
            .getUser(sought)
            .then(({ id }) => go("user", { id }))
        }
      >
        <UserPicker
          version={users.value}
          label="A user's tokens, subscriptions and channels"
          value={sought}
          onValue={setSought}
          required
        />
      </Form>
      <Records
        kind={USERS}
        records={users}
        empty="No user yet. Make one, or print QR codes for guests."
        columns={[
          ["Id", ({ id }) => <a href={href("user", { id })}>{id}</a>],
          ["Name", ({ name }) => name],
          ["Language", ({ language }) => language && nameOfLanguage(language)],
          ["Role", ({ role, guest }) => (guest ? "guest" : role)],
          ["Groups", ({ groups = [] }) => plain(groups.filter((group) => !group.startsWith("~")))],
        ]}
      />
    </Screen>
  );
}
