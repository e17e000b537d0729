import type { JSX } from "preact";
import type { Item, Publication } from "waypost";
import { groupName, nameOf } from "../state/groups";
import { hasExpired, myPosts } from "../state/posts";
import { myId } from "../state/session";
import { words } from "../words";

/** Whom the visitor's own post is for, in words. Empty if it is for everyone. */
export function readersOf({ audience }: Pick<Publication, "audience">): string[] {
  const users = audience?.users ?? [];
  const others = users.filter((id) => id !== myId());
  const names = [...(audience?.groups ?? []).map(groupName), ...others.map(nameOf)];
  return names.length > 0 ? names : users.map(nameOf);
}

/** On the visitor's own post: whom it is for, and why it may not be showing. */
export function PostTags({ item }: { item: Item }): JSX.Element | null {
  const post = myPosts.value?.find(({ id }) => id === item.id);
  if (!post) return null;
  const readers = readersOf(post);
  return (
    <div class="tags">
      <span class="tag plain">{readers.length > 0 ? words.post.isFor({ readers }) : words.post.isForAll}</span>
      {hasExpired(post) ? (
        <span class="tag plain">{words.post.expired}</span>
      ) : (
        post.held && <span class="tag waiting">{words.moderation.held}</span>
      )}
    </div>
  );
}
