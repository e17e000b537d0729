import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Share } from "waypost";
import { Confirm } from "../../ui/dialog";
import { Button } from "../../ui/forms";
import { replace } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { HistoryNotice } from "../parts/history-notice";
import { setBlocked } from "../parts/moderation";
import { MyPostsLink } from "../parts/notes";
import { setPush } from "../state/device";
import { endShare, groupName, groups, hide, nameOf, resumeShare, shares } from "../state/groups";
import { blocked, spaceRecord } from "../state/posts";
import { api, myId, session, signOut } from "../state/session";
import { forgetWhereabouts, gps, placeName, room, setGps, whereabouts } from "../state/whereabouts";
import { words } from "../words";

const say = words.privacy;
const DAY_S = 86_400;
const USUAL_VISIT_RETENTION_S = 90 * DAY_S;

function audienceOf(share: Share): string[] {
  const ofGroup = (id: string): string => {
    const others = groups.value?.find((group) => group.id === id)?.members.filter((member) => member.id !== myId());
    return others
      ? say.group({ name: groupName(id), members: [...others.map((member) => nameOf(member.id)), say.laterMembers] })
      : groupName(id);
  };
  const all = share.public
    ? [say.everyone]
    : [...(share.groups ?? []).map(ofGroup), ...(share.users ?? []).map(nameOf)];
  return all
    .map((who) => (share.only_in ? say.onlyIn({ who, rooms: share.only_in.map(placeName) }) : who))
    .map((who) => (share.context ? words.history.withContext({ who }) : who))
    .map((who) => (share.history ? words.history.withHistory({ who }) : who));
}

/** Who can see the visitor, in words. */
export function watchers(): string[] {
  return [...new Set(shares.value?.filter((share) => !share.paused).flatMap(audienceOf))];
}

function PausedShares(): JSX.Element | null {
  const paused = shares.value?.filter((share) => share.paused) ?? [];
  if (paused.length === 0) return null;
  return (
    <Section title={say.paused}>
      <p>{say.pausedHint}</p>
      {paused.map((share) => (
        <div key={share.id} class="card stack">
          <p>{audienceOf(share).join("; ")}</p>
          <Button onClick={() => resumeShare(share)}>{say.resume}</Button>
          <Button onClick={() => endShare(share)}>{say.end}</Button>
        </div>
      ))}
    </Section>
  );
}

/** Guests have no name that she may know, so the end of each one's id tells them apart. */
function Blocked(): JSX.Element | null {
  if (!blocked.value?.length) return null;
  return (
    <Section title={say.blocked}>
      <ul class="rows">
        {blocked.value.map((id) => {
          const who =
            nameOf(id) === words.people.someone
              ? words.people.namesake({ name: nameOf(id), number: id.slice(-4) })
              : nameOf(id);
          return (
            <li key={id} class="bar wrapping">
              <bdi>{who}</bdi>
              <Button label={say.unblockWho({ who })} onClick={() => setBlocked(id, false)}>
                {say.unblock}
              </Button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

/** The next person on this device starts afresh. */
function leaveDevice(): void {
  setGps(false);
  replace("here");
  signOut();
}

export function Privacy(): JSX.Element {
  useEffect(() => {
    for (const each of [shares, groups, whereabouts, blocked, spaceRecord]) each.reload();
  }, []);
  const erase = (): Promise<void> => api().deleteUser("me").then(leaveDevice);
  return (
    <Screen title={say.title}>
      <Section title={say.who}>
        <List of={{ value: shares.value && watchers(), error: shares.error, reload: shares.reload }} empty={say.noOne}>
          {(all) => (
            <>
              <ul class="rows">
                {all.map((who) => (
                  <li key={who}>{who}</li>
                ))}
              </ul>
              <Button class="primary" onClick={hide}>
                {say.hide}
              </Button>
            </>
          )}
        </List>
      </Section>
      <PausedShares />
      <Section title={say.venue}>
        <HistoryNotice isFull />
        <Await of={whereabouts}>
          {({ lat }) => {
            const knowledge = room.value
              ? say.venueKnows({ room: placeName(room.value) })
              : lat !== undefined && say.venueKnowsFix;
            return (
              <div class="card stack">
                <p>{knowledge || say.venueKnowsNothing}</p>
                {(knowledge || gps.value.isOn) && <Button onClick={forgetWhereabouts}>{say.forget}</Button>}
              </div>
            );
          }}
        </Await>
        <p class="hint">
          {say.visits({ count: Math.ceil((spaceRecord.value?.visit_retention_s ?? USUAL_VISIT_RETENTION_S) / DAY_S) })}
        </p>
      </Section>
      <Section title={say.staff} action={<MyPostsLink />}>
        <div class="card">
          <ul class="facts-list">
            {Object.values(say.staffRead).map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
          </ul>
        </div>
      </Section>
      <Blocked />
      <Section title={say.account}>
        <div class="card stack">
          <p>{say.eraseHint}</p>
          <Confirm label={say.erase} question={say.eraseQuestion} consequence={say.eraseWarning} onConfirm={erase} />
          {!session.value?.user.guest && (
            <Button onClick={() => setPush(false).finally(leaveDevice)}>{say.signOut}</Button>
          )}
        </div>
      </Section>
    </Screen>
  );
}
