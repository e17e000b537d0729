import type { Group, Share } from "../../api/types";
import { words } from "../words";
import { api, myId } from "./session";
import { Shared } from "./shared";

export const groups = new Shared(() => api().all<Group>(["groups"]));

export const shares = new Shared(async () => {
  const all = await api().all<Share>(["users", "me", "shares"]);
  return all.filter(({ expires_at }) => !expires_at || Date.parse(expires_at) > Date.now());
});

/** The others in the visitor's groups. */
export function companions(): string[] {
  const ids = groups.value?.flatMap((group) => group.members.map(({ id }) => id));
  return [...new Set(ids)].filter((id) => id !== myId());
}

/** A guest's id means nothing to anyone. */
export function nameOf(id: string): string {
  if (id === myId()) return words.people.you;
  const member = groups.value?.flatMap((group) => group.members).find((each) => each.id === id);
  return member?.name ?? (id.startsWith("guest-") ? words.people.someone : id);
}

export function groupName(id: string): string {
  return groups.value?.find((group) => group.id === id)?.name ?? (id.startsWith("~") ? words.people.unnamedGroup : id);
}

export async function shareWith(group: string): Promise<void> {
  await api().put(["users", "me", "shares", group], { groups: [group] });
  await shares.reload();
}

/** Takes the group out of every share, since another app may have made some. */
export async function stopSharingWith(group: string): Promise<void> {
  for (const { id, ...share } of await api().all<Share>(["users", "me", "shares"])) {
    if (!share.groups?.includes(group)) continue;
    const [path, others] = [["users", "me", "shares", id], share.groups.filter((each) => each !== group)];
    const isLeftEmpty = others.length === 0 && !share.public && !share.users?.length;
    await (isLeftEmpty ? api().delete(path) : api().put(path, { ...share, groups: others }));
  }
  await shares.reload();
}

/** It asks the server, since another device may have made a share. */
export async function hide(): Promise<void> {
  for (const { id } of await api().all<Share>(["users", "me", "shares"])) {
    await api().delete(["users", "me", "shares", id]);
  }
  shares.set([]);
}
