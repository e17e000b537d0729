import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Group, ifMissing, type Location } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, Input, Toggle } from "../../ui/forms";
import { useBeat, useLoad } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { href, replace } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { Await, List } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { invitationCodeIn } from "../invitations";
import { LastSeen } from "../parts/age";
import { EndLink, RemoveMember } from "../parts/group-actions";
import { MyPostsLink } from "../parts/notes";
import { groupName, groups, nameOf, shares, shareWith, stopSharingWith } from "../state/groups";
import { api, myId, rename, session, space } from "../state/session";
import { type Sightings, useSightings } from "../state/sightings";
import { innermost, placeName } from "../state/whereabouts";
import { words } from "../words";
import { BRAND, beSomeone } from "./door";

const say = words.group;
/** Only the maker is told that someone has joined, and no one that someone has left. */
const MEMBERS_REFRESH_MS = 4000;
const MAX_NAME_LENGTH = 60;
const METRES_PER_DEGREE = 111_195;

export function Groups(): JSX.Element {
  const sightings = useSightings();
  useEffect(() => void groups.reload(), [useBeat(MEMBERS_REFRESH_MS)]);
  return (
    <Screen title={say.title} actions={<MyPostsLink />}>
      <List of={groups} empty={say.none}>
        {(all) => all.map((group) => <Members key={group.id} group={group} sightings={sightings} />)}
      </List>
      <div class="buttons">
        <Opener label={say.make} title={say.make} class={groups.value?.length ? "" : "primary"}>
          {(close) => (
            <Entry
              submit={say.make}
              field={say.name}
              act={(name, submission) => make(name, submission).then(close)}
              maxLength={MAX_NAME_LENGTH}
            />
          )}
        </Opener>
        <Opener label={say.join} title={say.join}>
          {(close) => <Entry submit={say.joinSubmit} field={say.code} act={(code) => join(code).then(close)} />}
        </Opener>
      </div>
    </Screen>
  );
}

function make(name: string, submission: Submission): Promise<Group> {
  const revise = ({ id }: Group): Promise<Group> => api().renameGroup(id, { name });
  return submission.create({ name }, (body, options) => api().makeGroup(body, options), revise);
}

const join = (typed: string): Promise<unknown> => api().joinGroup({ code: invitationCodeIn(typed) ?? typed });

export function JoinByLink({ code }: { code: string }): JSX.Element {
  return (
    <Screen class="door" title={say.join} lead={BRAND}>
      <p>{say.joinHint}</p>
      <Entry submit={say.joinSubmit} act={() => join(code).then(() => replace("group"))} />
      <a href="#here">{words.common.cancel}</a>
    </Screen>
  );
}

interface EntryProps {
  submit: string;
  field?: string;
  maxLength?: number;
  act: (value: string, submission: Submission) => Promise<unknown>;
}

/** A form that also asks a guest's name, by which the group will know them. */
function Entry({ submit, field, maxLength, act }: EntryProps): JSX.Element {
  const [value, setValue] = useDraftState("value", "");
  const [name, setName] = useDraftState("name", session.value?.user.name ?? "");
  const handle = async (submission: Submission): Promise<void> => {
    await beSomeone();
    await rename(name.trim());
    await act(value.trim(), submission);
    await groups.reload();
  };
  return (
    <Form submit={submit} onSubmit={handle}>
      {field && <Input label={field} value={value} onValue={setValue} maxLength={maxLength} required />}
      {(!session.value || session.value.user.guest) && (
        <Input
          label={say.myName}
          hint={say.myNameHint}
          value={name}
          onValue={setName}
          maxLength={MAX_NAME_LENGTH}
          required
        />
      )}
    </Form>
  );
}

function whereIs(seen: Location, mine: Location | undefined): string {
  const room = innermost(seen.places);
  if (room) return placeName(room);
  if (seen === mine || seen.lat === undefined || mine?.lat === undefined) return say.outside;
  const east = (((Number(seen.lon) - Number(mine.lon) + 540) % 360) - 180) * Math.cos((mine.lat * Math.PI) / 180);
  const distance = Math.round(Math.hypot(seen.lat - mine.lat, east) * METRES_PER_DEGREE);
  return distance < 1000
    ? say.metresAway({ distance })
    : say.kilometresAway({ distance: Math.round(distance / 100) / 10 });
}

function Member({ group, user, sightings }: { group: Group; user: string; sightings: Sightings }): JSX.Element {
  const [seen, mine] = [sightings.get(user), sightings.get(myId() ?? "")];
  return (
    <li class="bar wrapping">
      <div>
        <div class="member-name">
          <strong>
            <bdi>{nameOf(user)}</bdi>
          </strong>
          {user === group.maker && <span class="tag plain">{say.maker}</span>}
        </div>
        {seen ? <LastSeen where={whereIs(seen, mine)} at={seen.at} /> : <span class="meta">{say.unseen}</span>}
      </div>
      <RemoveMember group={group} user={user} />
    </li>
  );
}

function Members({ group, sightings }: { group: Group; sightings: Sightings }): JSX.Element {
  const [{ id, members, invitations }, name] = [group, groupName(group.id)];
  const isShared = shares.value?.some((share) => !share.paused && share.groups?.includes(id)) ?? false;
  const leave = async (): Promise<void> => {
    await api().removeMember(id, "me").catch(ifMissing);
    await Promise.all([groups.reload(), shares.reload()]);
  };
  const actions = (
    <div class="buttons">
      <Confirm
        label={say.leave}
        question={say.leaveQuestion({ group: name })}
        consequence={say.leaveWarning}
        onConfirm={leave}
      />
      <Opener class="primary" label={say.invite} title={say.inviteTitle({ group: name })}>
        {() => <Invitation group={id} />}
      </Opener>
    </div>
  );
  return (
    <Section title={name} action={actions}>
      <ul class="rows">
        {members.map((member) => (
          <Member key={member.id} group={group} user={member.id} sightings={sightings} />
        ))}
      </ul>
      {invitations.length > 0 && (
        <div class="card bar wrapping">
          <p class="meta">{say.linkIsOpen}</p>
          <EndLink group={group} />
        </div>
      )}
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
const shownInvitations = new Map<string, { id: string; code: string }>();

async function inviteTo(group: string): Promise<string> {
  const open = (await api().getGroup(group)).invitations;
  const known = shownInvitations.get(group);
  if (known && open.some(({ id }) => id === known.id)) return known.code;
  const made = await api().invite(group);
  shownInvitations.set(group, made);
  groups.reload();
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
            <p class="invitation" dir="ltr">
              {code}
            </p>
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
