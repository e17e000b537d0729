// The visitor's own posts, what she may post, and whom she has blocked.

import { type Item, type Publication, WaypostError } from "waypost";
import { isUnder } from "../filters";
import { api, myId, session } from "./session";
import { Shared } from "./shared";

const MAX_LISTED = 300;

export const spaceRecord = new Shared(() => api().getSpace());

export const isStaff = (): boolean => session.value?.user.role !== "member";

/** What happens to a post that is for everyone. `undefined` until the server has said. */
export function publicPosts(): "open" | "review" | "off" | undefined {
  return isStaff() ? "open" : spaceRecord.value && (spaceRecord.value.public_posts ?? "open");
}

export const isPost = ({ topics }: Item): boolean => !topics.some((topic) => isUnder(topic, "art"));

/** Newest first, with those that are held or have expired. */
export const myPosts = new Shared(async () => {
  const all = await api().listPublications({ author: "me", limit: MAX_LISTED }).all(MAX_LISTED);
  return all.filter(isPost).sort((one, other) => Date.parse(other.created_at) - Date.parse(one.created_at));
});

export function isMine({ id, source }: Item): boolean {
  return source ? source.id === myId() : (myPosts.value?.some((post) => post.id === id) ?? false);
}

export function hasExpired({ expires_at }: Pick<Publication, "expires_at">): boolean {
  return !!expires_at && Date.parse(expires_at) <= Date.now();
}

/** The server still gives out an expired post. Its author meant it to be gone, so the app shows it only to them. */
export function unlessExpired(post: Publication): Publication {
  if (!hasExpired(post) || isMine(post) || !isPost(post) || post.standing) return post;
  throw new WaypostError({ status: 404, code: "not_found", detail: "the post has expired" });
}

/** No query finds these, so a list adds the ones that belong in it. */
export function heldPosts(): Publication[] {
  return myPosts.value?.filter((post) => post.held && !hasExpired(post)) ?? [];
}

export const blocked = new Shared(async () => (await api().listBlocks("me")).items);
