import { computed } from "@preact/signals";
import { ifMissing, type Share } from "waypost";
import { folded } from "../filters";
import { words } from "../words";
import { api, myId } from "./session";
import { Shared } from "./shared";

export const groups = new Shared(() => api().listGroups().all());

async function listShares(): Promise<Share[]> {
  const all = await api().listShares("me").all();
  return all.filter(({ expires_at }) => !expires_at || Date.parse(expires_at) > Date.now());
}

export const shares = new Shared(listShares);

/** The others in the visitor's groups. */
export function companions(): string[] {
  const ids = groups.value?.flatMap((group) => group.members.map(({ id }) => id));
  return [...new Set(ids)].filter((id) => id !== myId());
}

/** Anyone can join under another's name. So a name that is taken gets a number, in the order of joining. */
const names = computed(() => {
  const [byUser, uses] = [new Map<string, string>(), new Map<string, number>()];
  for (const { id, name = fallbackName(id) } of groups.value?.flatMap((group) => group.members) ?? []) {
    if (byUser.has(id)) continue;
    const look = folded(name).replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
    const number = (uses.get(look) ?? 0) + 1;
    uses.set(look, number);
    byUser.set(id, number > 1 ? words.people.namesake({ name, number }) : name);
  }
  return byUser;
});

/** A guest's id means nothing to anyone. */
const fallbackName = (id: string): string => (id.startsWith("guest-") ? words.people.someone : id);

export function nameOf(id: string): string {
  return id === myId() ? words.people.you : (names.value.get(id) ?? fallbackName(id));
}

export function groupName(id: string): string {
  return groups.value?.find((group) => group.id === id)?.name ?? (id.startsWith("~") ? words.people.unnamedGroup : id);
}

/** Keeps what else the group's share grants, which another app may have set. */
export async function shareWith(group: string): Promise<void> {
  const old = (await listShares()).find(({ id, groups }) => id === group && groups?.includes(group));
  await api().putShare("me", group, { groups: [group], context: old?.context, history: old?.history });
  await shares.reload();
}

export async function resumeShare({ id, paused: _, ...fields }: Share): Promise<void> {
  await api().putShare("me", id, fields);
  await shares.reload();
}

export async function endShare({ id }: Share): Promise<void> {
  await api().deleteShare("me", id).catch(ifMissing);
  await shares.reload();
}

/** Takes the group out of every share, since another app may have made some. Saving a paused one would resume it. */
export async function stopSharingWith(group: string): Promise<void> {
  for (const { id, paused, ...share } of await api().listShares("me").all()) {
    if (!share.groups?.includes(group)) continue;
    const others = share.groups.filter((each) => each !== group);
    const isLeftEmpty = others.length === 0 && !share.public && !share.users?.length;
    await (isLeftEmpty || paused
      ? api().deleteShare("me", id).catch(ifMissing)
      : api().putShare("me", id, { ...share, groups: others }));
  }
  await shares.reload();
}

/** It asks the server, since another device may have made a share. */
export async function hide(): Promise<void> {
  for (const { id } of await api().listShares("me").all()) {
    await api().deleteShare("me", id).catch(ifMissing);
  }
  shares.set([]);
}
