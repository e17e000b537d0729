import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Screen } from "../../ui/screen";
import { List } from "../../ui/states";
import { Back } from "../parts/back";
import { Items } from "../parts/items";
import { myPosts } from "../state/posts";
import { words } from "../words";

export function MyPosts(): JSX.Element {
  useEffect(() => void myPosts.reload(), []);
  return (
    <Screen lead={<Back />} title={words.post.mine}>
      <List of={myPosts} empty={words.post.noneOfMine}>
        {(posts) => <Items items={posts} showsRooms />}
      </List>
    </Screen>
  );
}
