// The ways in: a link, a code, a token, or as a guest.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasStatus, type Waypost, WaypostError } from "waypost";
import { Button, Form, Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { replace } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { connect } from "../../ui/server";
import { Await, Problem } from "../../ui/states";
import { Mistake } from "../errors";
import { invitationCodeIn } from "../invitations";
import { linkIn } from "../links";
import { Brand } from "../parts/brand";
import { LanguageSwitch } from "../parts/language-switch";
import { leavePush } from "../state/device";
import { welcome } from "../state/live";
import { forgetTours } from "../state/saved";
import { begin, inReaderLanguage, newGuest, type Session, session, sessionOf, space } from "../state/session";
import { findStop } from "../state/tours";
import { listPlaces, placeCalled, setGps } from "../state/whereabouts";
import { words } from "../words";

export const BRAND = <Brand />;

const unknownCode = (): Error => new WaypostError({ status: 401, code: "unauthorized", detail: "" });

async function signIn(started: Session): Promise<void> {
  await welcome(connect({ space, token: started.token }));
  begin(await inReaderLanguage(started));
}

export async function beSomeone(): Promise<void> {
  if (!session.peek()) await signIn(await newGuest());
}

async function signInWith(code: string): Promise<void> {
  const link = linkIn(code);
  if (link) return location.assign(link);
  const known = await sessionOf(code);
  if (known) return signIn(known);
  const invitation = invitationCodeIn(code);
  if (invitation) return replace("join", { code: invitation });
  const guest = await newGuest().catch((error: unknown) =>
    Promise.reject(error instanceof Mistake ? unknownCode() : error),
  );
  const client = connect({ space, token: guest.token });
  try {
    await arriveAt(code, client);
  } catch (error) {
    await client.deleteUser("me");
    throw hasStatus(error, 400) ? unknownCode() : error;
  }
  await signIn(guest);
}

/** The code is a place's id, alias or name, or else a stop's number. */
async function arriveAt(code: string, client: Waypost): Promise<unknown> {
  const place = placeCalled(code, await listPlaces(client));
  if (place) return client.reportLocation("me", { place: place.id });
  // The list of places has a limit, and may leave out aliases.
  return client
    .reportLocation("me", { place: code })
    .catch(() => client.reportLocation("me", { alias: code }))
    .catch(async (error: unknown) => {
      const stop = findStop(code, await client.listTours().all());
      return stop ? replace("item", stop) : Promise.reject(error);
    });
}

export function Door({ error }: { error?: unknown }): JSX.Element {
  const [code, setCode] = useState("");
  return (
    <Screen class="door" title={words.door.title} lead={BRAND}>
      <p>{words.door.intro}</p>
      <Problem error={error} />
      <Form
        submit={words.door.submit}
        onSubmit={() => signInWith(code.trim())}
        extra={<Button onClick={beSomeone}>{words.door.guest}</Button>}
      >
        <Input label={words.door.field} value={code} onValue={setCode} required />
      </Form>
      <LanguageSwitch />
    </Screen>
  );
}

/** A link that makes a guest of someone who is not signed in, and then does `arrive`. */
export function ByLink({ arrive }: { arrive?: () => Promise<unknown> }): JSX.Element {
  const [isRefused, setRefused] = useState(false);
  const come = async (): Promise<void> => {
    await beSomeone().catch((error: unknown) => {
      setRefused(error instanceof Mistake);
      throw error;
    });
    await arrive?.();
  };
  // Where guests are refused, it goes on once they have signed in.
  const arrival = useLoad(come, isRefused && session.value !== undefined);
  if (isRefused && !session.value) return <Door error={arrival.error} />;
  return (
    <Screen class="door" title={arrival.error ? words.door.failed : words.door.entering} lead={BRAND}>
      <Await of={arrival}>{() => null}</Await>
      {arrival.error !== undefined && (
        <a class="button" href="#here">
          {words.door.onward}
        </a>
      )}
    </Screen>
  );
}

/** It asks before it replaces a session, which may be a guest's only way back in. */
export function SignInByLink({ token }: { token: string }): JSX.Element {
  const become = async (linked: Session): Promise<void> => {
    const last = session.peek();
    if (last && last.user.id !== linked.user.id) {
      setGps(false);
      await forgetTours();
      await leavePush(connect({ space, token: last.token }));
    }
    await signIn(linked);
    replace("here");
    if (last) location.reload();
  };
  const rival = useLoad(async () => {
    history.replaceState(history.state, "", "#signin");
    const [linked, current] = [await sessionOf(token), session.peek()];
    if (!linked) throw unknownCode();
    if (current && current.user.id !== linked.user.id && (await sessionOf(current.token))) return linked;
    return become(linked).then(() => null);
  }, token);
  const stay = (
    <a class="button" href="#here">
      {session.value ? words.door.stay : words.door.submit}
    </a>
  );
  return (
    <Screen
      class="door"
      title={rival.value ? words.door.switchTitle : rival.error ? words.door.failed : words.door.entering}
      lead={BRAND}
    >
      <Await of={rival}>
        {(linked) =>
          linked && (
            <Form submit={words.door.submit} onSubmit={() => become(linked)} extra={stay}>
              <p>{words.door.switchWarning}</p>
            </Form>
          )
        }
      </Await>
      {rival.error !== undefined && stay}
    </Screen>
  );
}
