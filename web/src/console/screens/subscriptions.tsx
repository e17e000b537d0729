import type { JSX } from "preact";
import type { Subscription, SubscriptionFields } from "waypost";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { plain } from "../format";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { SHARED_SUBSCRIPTION, SUBSCRIPTION } from "../records/specs";
import { api, hasRank } from "../session";
import type { Column } from "../table";

const consequence = "Nothing more is sent through it.";
const id: Column<Subscription> = ["Id", (row) => row.id];
const filter: Column<Subscription> = ["Filter", ({ holds, filter = holds }) => filter && <code>{filter}</code>];

const SHARED: Kind = {
  noun: "subscription",
  get: (id) => api().getShared(id),
  put: (id, fields: SubscriptionFields) => api().putShared(id, fields),
  patch: (id, patch) => api().patchShared(id, patch),
  remove: (id) => api().deleteShared(id),
  specs: SHARED_SUBSCRIPTION,
  consequence,
};

export function Subscriptions(): JSX.Element {
  const shared = useRecords((query) => api().listShared(query));
  return (
    <Screen title="Shared subscriptions" actions={<NewButton kind={SHARED} onChange={shared.reload} />}>
      <p class="hint">
        Each acts as if everyone whom it is for had made it.{" "}
        {hasRank("service") && <a href={href("users")}>A user's own are on their page.</a>}
      </p>
      <Records
        kind={SHARED}
        records={shared}
        empty="No shared subscription yet."
        columns={[
          id,
          ["Topics", ({ topic }) => plain(topic)],
          filter,
          ["For", (row) => plain(Object.values(row.for ?? ["everyone"]))],
        ]}
      />
    </Screen>
  );
}

export function OwnSubscriptions({ user }: { user: string }): JSX.Element {
  const kind: Kind = {
    noun: "subscription",
    get: (id) => api().getSubscription(user, id),
    put: (id, fields: SubscriptionFields) => api().putSubscription(user, id, fields),
    patch: (id, patch) => api().patchSubscription(user, id, patch),
    remove: (id) => api().deleteSubscription(user, id),
    specs: SUBSCRIPTION,
    blank: { type: "content" },
    consequence,
  };
  const own = useRecords((query) => api().listSubscriptions(user, query));
  return (
    <Section title="Subscriptions" action={<NewButton kind={kind} onChange={own.reload} />}>
      <Records
        kind={kind}
        records={own}
        empty="They have no subscription of their own."
        columns={[
          id,
          ["Type", ({ type }) => type],
          ["About", ({ topic, who }) => plain(topic ?? Object.values(who ?? {}))],
          filter,
        ]}
      />
    </Section>
  );
}
