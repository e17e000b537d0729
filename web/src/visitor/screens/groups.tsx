import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Group, ifMissing, type Location } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { Form, Input, Toggle } from "../../ui/forms";
import { useBeat, useLoad } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { href, replace } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { Await, List } from "../../ui/states";
import { groupName, groups, nameOf, shares, shareWith, stopSharingWith } from "../state/groups";
import { api, myId, rename, session, space } from "../state/session";
import { type Sightings, useSightings } from "../state/sightings";
import { innermost, placeName } from "../state/whereabouts";
import { words } from "../words";
import { BRAND, beSomeone } from "./door";

const say = words.group;
/** Joining sends no notification. */
const MEMBERS_REFRESH_MS = 4000;
const METRES_PER_DEGREE = 111_195;

export function Groups(): JSX.Element {
  const sightings = useSightings();
  useEffect(() => void groups.reload(), [useBeat(MEMBERS_REFRESH_MS)]);
  return (
    <Screen title={say.title}>
      <List of={groups} empty={say.none}>
        {(all) => all.map((group) => <Members key={group.id} group={group} sightings={sightings} />)}
      </List>
      <div class="buttons">
        <Opener label={say.make} title={say.make} class={groups.value?.length ? "" : "primary"}>
          {(close) => (
            <Entry submit={say.make} field={say.name} act={(name) => api().makeGroup({ name }).then(close)} />
          )}
        </Opener>
        <Opener label={say.join} title={say.join}>
          {(close) => <Entry submit={say.joinSubmit} field={say.code} act={(code) => join(code).then(close)} />}
        </Opener>
      </div>
    </Screen>
  );
}

const join = (code: string): Promise<unknown> => api().joinGroup({ code });

export function JoinByLink({ code }: { code: string }): JSX.Element {
  return (
    <Screen class="door" title={say.join} lead={BRAND}>
      <p>{say.joinHint}</p>
      <Entry submit={say.joinSubmit} act={() => join(code).then(() => replace("group"))} />
      <a href="#here">{words.common.cancel}</a>
    </Screen>
  );
}

/** A form that also asks a guest's name, by which the group will know them. */
function Entry({
  submit,
  field,
  act,
}: {
  submit: string;
  field?: string;
  act: (value: string) => Promise<unknown>;
}): JSX.Element {
  const [value, setValue] = useState("");
  const [name, setName] = useState(session.value?.user.name ?? "");
  const handle = async (): Promise<void> => {
    await beSomeone();
    await rename(name.trim());
    await act(value.trim());
    await groups.reload();
  };
  return (
    <Form submit={submit} onSubmit={handle}>
      {field && <Input label={field} value={value} onValue={setValue} required />}
      {(!session.value || session.value.user.guest) && (
        <Input label={say.myName} hint={say.myNameHint} value={name} onValue={setName} required />
      )}
    </Form>
  );
}

function whereIs(seen: Location | undefined, mine: Location | undefined): string {
  const room = innermost(seen?.places);
  if (!seen || room) return room ? placeName(room) : say.unseen;
  if (seen === mine || seen.lat === undefined || mine?.lat === undefined) return say.outside;
  const east = (((Number(seen.lon) - Number(mine.lon) + 540) % 360) - 180) * Math.cos((mine.lat * Math.PI) / 180);
  const distance = Math.round(Math.hypot(seen.lat - mine.lat, east) * METRES_PER_DEGREE);
  return distance < 1000 ? say.metresAway({ distance }) : say.kilometresAway({ distance: Math.round(distance / 100) / 10 });
}

function Members({ group: { id, members }, sightings }: { group: Group; sightings: Sightings }): JSX.Element {
  const [name, mine] = [groupName(id), sightings.get(myId() ?? "")];
  const isShared = shares.value?.some((share) => !share.paused && share.groups?.includes(id)) ?? false;
  const leave = async (): Promise<void> => {
    await api().removeMember(id, "me").catch(ifMissing);
    await Promise.all([groups.reload(), shares.reload()]);
  };
  const actions = (
    <div class="buttons">
      <Confirm label={say.leave} question={say.leaveQuestion({ group: name })} consequence={say.leaveWarning} onConfirm={leave} />
      <Opener class="primary" label={say.invite} title={say.inviteTitle({ group: name })}>
        {() => <Invitation group={id} />}
      </Opener>
    </div>
  );
  return (
    <Section title={name} action={actions}>
      <ul class="rows">
        {members.map((member) => (
          <li key={member.id} class="bar">
            <strong>{nameOf(member.id)}</strong>
            <span class={sightings.has(member.id) ? "tag large" : "meta"}>
              {whereIs(sightings.get(member.id), mine)}
            </span>
          </li>
        ))}
      </ul>
      <div class="card">
        <Toggle
          label={say.share}
          hint={say.shareHint}
          isOn={isShared}
          onToggle={(isOn) => (isOn ? shareWith(id) : stopSharingWith(id))}
        />
      </div>
    </Section>
  );
}

/** A member may have only a few open, so one is shown again while it lasts. */
const invitations = new Map<string, { id: string; code: string }>();

async function inviteTo(group: string): Promise<string> {
  const open = (await api().getGroup(group)).invitations;
  const known = invitations.get(group);
  if (known && open.some(({ id }) => id === known.id)) return known.code;
  const made = await api().invite(group);
  invitations.set(group, made);
  return made.code;
}

function Invitation({ group }: { group: string }): JSX.Element {
  return (
    <Await of={useLoad(() => inviteTo(group), group)}>
      {(code) => {
        const url = ROOT.href + href("join", { space, code });
        return (
          <div class="stack">
            <QrCode text={url} label={say.qr} />
            <p class="invitation">{code}</p>
            <Input label={say.link} hint={say.inviteHint} value={url} onValue={() => {}} readOnly />
            {"share" in navigator && (
              <button type="button" class="primary" onClick={() => navigator.share({ url }).catch(() => {})}>
                {say.send}
              </button>
            )}
          </div>
        );
      }}
    </Await>
  );
}
