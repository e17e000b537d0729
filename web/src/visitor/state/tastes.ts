// What the visitor follows and likes.

import type { Subscription } from "../../api/types";
import { api } from "./session";
import { Shared } from "./shared";

export const subscriptions = new Shared(() => api().all<Subscription>(["users", "me", "subscriptions"]));

export function isSubscribed({ id }: Subscription): boolean {
  return subscriptions.value?.some((each) => each.id === id) ?? false;
}

export async function setSubscribed({ id, ...fields }: Subscription, isOn: boolean): Promise<void> {
  const path = ["users", "me", "subscriptions", id];
  await (isOn ? api().put(path, fields) : api().delete(path));
  await subscriptions.reload();
}

/** By publication: whether it is liked. */
export const ratings = new Shared(async () => {
  const { liked, disliked } = await api().get<{ liked: string[]; disliked: string[] }>(["users", "me", "profile"]);
  return new Map([...liked, ...disliked].map((id, index) => [id, index < liked.length]));
});

/** The same rating again takes it back. */
export async function rate(id: string, liked: boolean): Promise<void> {
  const [path, isTakenBack] = [["publications", id, "feedback"], ratings.value?.get(id) === liked];
  await (isTakenBack ? api().delete(path) : api().post(path, { liked }));
  const next = new Map(ratings.value).set(id, liked);
  if (isTakenBack) next.delete(id);
  ratings.set(next);
}
