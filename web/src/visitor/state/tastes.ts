// What the visitor follows and likes.

import { ifMissing, type Subscription } from "waypost";
import { api } from "./session";
import { Shared } from "./shared";

export const subscriptions = new Shared(() => api().listSubscriptions("me").all());

export function isSubscribed({ id }: Subscription): boolean {
  return subscriptions.value?.some((each) => each.id === id) ?? false;
}

export async function setSubscribed({ id, ...fields }: Subscription, isOn: boolean): Promise<void> {
  await (isOn ? api().putSubscription("me", id, fields) : api().deleteSubscription("me", id).catch(ifMissing));
  await subscriptions.reload();
}

/** By publication: whether it is liked. */
export const ratings = new Shared(async () => {
  const { liked, disliked } = await api().getProfile("me");
  return new Map([...liked, ...disliked].map((id, index) => [id, index < liked.length]));
});

/** The same rating again takes it back. */
export async function rate(id: string, liked: boolean): Promise<void> {
  const isTakenBack = ratings.value?.get(id) === liked;
  await (isTakenBack ? api().deleteFeedback(id).catch(ifMissing) : api().postFeedback(id, { liked }));
  const next = new Map(ratings.value).set(id, liked);
  if (isTakenBack) next.delete(id);
  ratings.set(next);
}
