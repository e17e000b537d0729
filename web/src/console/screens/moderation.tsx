import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Ban, ifMissing } from "waypost";
import { Button, Select } from "../../ui/forms";
import { type Paged, useAction, useBeat, useLoad } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await, List, Problem } from "../../ui/states";
import { when } from "../format";
import { type Case, CaseCard } from "../moderation/case";
import { usePlaceNames } from "../places";
import { useRecords } from "../records/records";
import { PUBLIC_POSTS } from "../records/specs";
import { UserName } from "../records/user-picker";
import { api, hasRank } from "../session";
import { Table } from "../table";

const REFRESH_MS = 15_000;
/** Of flags, and of held posts. The rest come as these are dealt with. */
const MAX_LOADED = 1000;
const PAGE = 20;

const keyOf = ({ publication, comment }: Pick<Case, "publication" | "comment">): string =>
  JSON.stringify([publication, comment?.id]);

/** One case for each post or comment that is flagged or held, the longest waiting first. */
async function loadQueue(): Promise<Case[]> {
  const [flags, { items: held }] = await Promise.all([
    api().listFlags({ limit: MAX_LOADED }).all(MAX_LOADED),
    api().listPublications({ held: true, limit: MAX_LOADED }),
  ]);
  const cases = new Map<string, Case & { since: string }>();
  for (const { id: publication, created_at: since } of held) {
    cases.set(keyOf({ publication }), { publication, flags: [], isHeld: true, since });
  }
  for (const flag of flags) {
    const { publication, comment, at: since } = flag;
    const found = cases.get(keyOf(flag)) ?? { publication, comment, flags: [], isHeld: false, since };
    cases.set(keyOf(flag), { ...found, flags: [...found.flags, flag] });
  }
  return [...cases.values()].sort((one, other) => Date.parse(one.since) - Date.parse(other.since));
}

export function Moderation(): JSX.Element {
  const [[count, setCount], { nameOf }] = [useState(PAGE), usePlaceNames()];
  const [queue, bans] = [useLoad(loadQueue, null, useBeat(REFRESH_MS)), useRecords((query) => api().listBans(query))];
  const waiting = queue.value?.length ?? 0;
  const more = waiting > count ? async () => setCount(count + PAGE) : undefined;
  return (
    <Screen title="Moderation" class="moderation">
      <PublicPosts />
      <Section title="Queue" action={waiting > 0 && <span class="meta">{waiting} waiting</span>}>
        <List of={{ ...queue, more }} empty="Nothing is reported, and no post waits for approval.">
          {(cases) =>
            cases
              .slice(0, count)
              .map((each) => (
                <CaseCard
                  key={keyOf(each)}
                  {...each}
                  nameOfPlace={nameOf}
                  onChange={() => [queue.reload(), bans.reload()]}
                />
              ))
          }
        </List>
      </Section>
      <Bans bans={bans} />
    </Screen>
  );
}

function PublicPosts(): JSX.Element {
  const [space, saving] = [useLoad(() => api().getSpace()), useAction()];
  const [picked, setPicked] = useState<string>();
  const pick = (public_posts: string): Promise<void> =>
    saving.run(async () => {
      setPicked(public_posts);
      await api()
        .patchSpace({ public_posts })
        .catch((error: unknown) => {
          setPicked(picked);
          throw error;
        });
    });
  const hint = "Notes for a group or a person are never held. Comments are not held, but “Turn off” stops public ones.";
  return (
    <Await of={space}>
      {({ public_posts: saved = "open" }) => (
        <fieldset class="card stack" disabled={!hasRank("service")}>
          <Select
            label="Visitors' public posts"
            hint={hasRank("service") ? hint : "The administrator sets this."}
            value={picked ?? saved}
            onValue={pick}
            choices={PUBLIC_POSTS}
          />
          <Problem error={saving.error} />
        </fieldset>
      )}
    </Await>
  );
}

function Bans({ bans }: { bans: Paged<Ban> }): JSX.Element {
  const lift = ({ id }: Ban): JSX.Element => (
    <Button onClick={() => api().liftBan(id).catch(ifMissing).then(bans.reload)}>Lift the ban</Button>
  );
  return (
    <Section title="Bans">
      <List of={bans} empty="No one is banned.">
        {(rows) => (
          <Table
            label="Bans"
            rows={rows}
            keyOf={({ id }) => id}
            actions={lift}
            columns={[
              ["Who", ({ user }) => (user ? <UserName id={user} /> : "The writer of an anonymous post")],
              ["Since", ({ at }) => when(at)],
            ]}
          />
        )}
      </List>
    </Section>
  );
}
