// The state subscriptions of the space's services, and the channels by which those are told.

import type { JSX } from "preact";
import { ifMissing } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { Await, Empty } from "../../ui/states";
import { type Fleet, loadFleet, PAGE } from "../fleet/fleet";
import { blankRule, describeRule, RULE_KINDS, type RuleKind, ruleOf } from "../fleet/rule";
import { RuleForm, type StoredRule } from "../fleet/rule-form";
import { duration, plain } from "../format";
import { usePlaceNames } from "../places";
import { api } from "../session";
import { Table } from "../table";
import { Channels } from "./user";

async function loadRules(): Promise<{ fleet: Fleet; rules: StoredRule[] }> {
  const fleet = await loadFleet();
  const rulesOf = async (owner: string): Promise<StoredRule[]> => {
    const subscriptions = await api().listSubscriptions(owner, PAGE).all();
    return subscriptions.filter(({ type }) => type === "state").map((subscription) => ({ owner, subscription }));
  };
  return { fleet, rules: (await Promise.all(fleet.recipients.map(({ id }) => rulesOf(id)))).flat() };
}

export function Rules(): JSX.Element {
  const loaded = useLoad(loadRules);
  return (
    <Screen title="Rules">
      <Await of={loaded}>
        {({ fleet, rules }) => (
          <>
            <div class="buttons">
              {Object.entries(RULE_KINDS).map(([kind, label]) => (
                <Opener
                  key={kind}
                  name={`New rule: ${label}`}
                  title={`New rule: ${label}`}
                  label={[<Icon key="icon" name="plus" />, label]}
                >
                  {(close) => (
                    <RuleForm
                      fleet={fleet}
                      initial={blankRule(kind as RuleKind)}
                      onSaved={() => [close(), loaded.reload()]}
                    />
                  )}
                </Opener>
              ))}
            </div>
            {rules.length > 0 ? (
              <RuleTable fleet={fleet} rules={rules} onChange={loaded.reload} />
            ) : (
              <Empty>No rule yet. A rule tells someone when a vehicle speeds, idles, falls silent or is late.</Empty>
            )}
            {[...new Set(rules.map(({ owner }) => owner))].map((owner) => (
              <Channels key={owner} user={owner} title={`How ${fleet.nameOf(owner)} is told`} />
            ))}
          </>
        )}
      </Await>
    </Screen>
  );
}

function RuleTable({
  fleet,
  rules,
  onChange,
}: {
  fleet: Fleet;
  rules: StoredRule[];
  onChange: () => void;
}): JSX.Element {
  const { nameOf: nameOfPlace } = usePlaceNames();
  const condition = ({ subscription }: StoredRule): JSX.Element => {
    const [rule, { holds, for_s, schedule }] = [ruleOf(subscription), subscription];
    return (
      <>
        {rule ? describeRule(rule, nameOfPlace) : <code>{holds}</code>}
        {!rule && !!for_s && ` for ${duration(for_s)}`}
        {schedule && rule?.kind !== "late" && ", on a schedule"}
      </>
    );
  };
  const actions = (stored: StoredRule): JSX.Element => {
    const [rule, { owner }, { id }] = [ruleOf(stored.subscription), stored, stored.subscription];
    return (
      <>
        {rule ? (
          <Opener label="Edit" name={`Edit ${id}`} title={`Edit the rule “${id}”`}>
            {(close) => <RuleForm fleet={fleet} initial={rule} stored={stored} onSaved={() => [close(), onChange()]} />}
          </Opener>
        ) : (
          <a class="button" aria-label={`Edit ${id}`} href={href("user", { id: owner })}>
            Edit
          </a>
        )}
        <Confirm
          label="Delete"
          name={`Delete ${id}`}
          question={`Delete the rule “${id}”?`}
          consequence="No one is told of it any more."
          onConfirm={() => api().deleteSubscription(owner, id).catch(ifMissing).then(onChange)}
        />
      </>
    );
  };
  return (
    <Table<StoredRule>
      label="rules"
      rows={rules}
      keyOf={({ owner, subscription }) => JSON.stringify([owner, subscription.id])}
      actions={actions}
      columns={[
        ["Name", ({ subscription }) => subscription.id],
        ["When", condition],
        ["Vehicles", ({ subscription: { who } }) => who?.group ?? plain(who?.users?.map(fleet.nameOf) ?? "All")],
        [
          "Who is told",
          ({ owner, subscription: { channels } }) =>
            fleet.nameOf(owner) + (channels?.length ? `, by ${plain(channels)}` : ""),
        ],
      ]}
    />
  );
}
