import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Input } from "../../ui/forms";
import { useLoad, usePages, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { isUnder } from "../filters";
import { followedTopics, interest, topicsOf } from "../interests";
import { Compose } from "../parts/compose";
import { Items } from "../parts/items";
import { MyPostsLink } from "../parts/notes";
import { findItems } from "../queries";
import { version } from "../state/live";
import { heldPosts } from "../state/posts";
import { setSubscribed, subscriptions } from "../state/tastes";
import { knownTopics, plainTopic, spellingsOf, topicsIn } from "../topics";
import { words } from "../words";

const say = words.feed;
const TOPICS_PER_PAGE = 4;
/** Well under the server's limit on the topics of one query. */
const MAX_TOPICS_READ = 100;

export function Feed({ topic }: { topic?: string | undefined }): JSX.Element {
  if (topic) return <TopicFeed key={topic} topic={plainTopic(topic)} />;
  return (
    <Screen title={say.title} actions={<Compose topic="" />}>
      <Topics />
      <Await of={subscriptions}>
        {(all) => {
          const followed = followedTopics(all).flatMap(topicsOf);
          if (followed.length === 0) return <Latest />;
          return (
            <Section title={say.following} action={<MyPostsLink />}>
              <Posts topics={followed} showsAllHeld />
            </Section>
          );
        }}
      </Await>
    </Screen>
  );
}

function TopicFeed({ topic }: { topic: string }): JSX.Element {
  const actions = [<Follow key="follow" topic={topic} />, <Compose key="post" topic={topic} />];
  return (
    <Screen lead={<a href={href("feed")}>{say.title}</a>} title={topic} actions={actions}>
      <Await of={useLoad(() => spellingsOf(topic), topic, version.value)}>
        {(topics) => <Posts topics={topics} />}
      </Await>
    </Screen>
  );
}

/** Someone who follows nothing yet sees what is on every topic. */
function Latest(): JSX.Element | null {
  const topics = useLoad(knownTopics, null, version.value).value?.flatMap(({ spellings }) => spellings);
  if (!topics || (topics.length === 0 && heldPosts().length === 0)) return null;
  return (
    <Section title={say.latest} action={<MyPostsLink />}>
      <Posts topics={topics} showsAllHeld />
    </Section>
  );
}

function Follow({ topic }: { topic: string }): JSX.Element {
  const saved = followedTopics(subscriptions.value ?? []).filter((each) =>
    topicsOf(each).map(plainTopic).includes(topic),
  );
  const isOn = saved.length > 0;
  const toggle = async (): Promise<unknown> =>
    isOn
      ? Promise.all(saved.map((each) => setSubscribed(each, false)))
      : setSubscribed(interest.topic(topic, await spellingsOf(topic)), true);
  return (
    <Button label={`${isOn ? say.followed : say.follow} ${topic}`} isPressed={isOn} onClick={toggle}>
      {isOn ? say.followed : say.follow}
    </Button>
  );
}

function Topics(): JSX.Element {
  const [[typed, setTyped], [shown, setShown]] = [useState(""), useState(TOPICS_PER_PAGE)];
  const search = useSettled(topicsIn(typed)[0] ?? "");
  const topics = useLoad(() => knownTopics(search), search, version.value);
  const more = (topics.value?.length ?? 0) > shown ? async () => setShown(shown * 3) : undefined;
  return (
    <Section title={say.topics}>
      {(typed || topics.value?.length !== 0) && (
        <Input type="search" label={say.findTopic} value={typed} onValue={setTyped} />
      )}
      <List of={{ ...topics, more }} empty={search ? say.noSuchTopic : say.noTopics}>
        {(found) => (
          <ul class="rows">
            {found.slice(0, shown).map(({ topic, count }) => (
              <li key={topic} class="bar wrapping">
                <div>
                  <a class="title" href={href("feed", { topic })}>
                    <bdi>{topic}</bdi>
                  </a>
                  <div class="meta">{say.posts({ count })}</div>
                </div>
                <Follow topic={topic} />
              </li>
            ))}
          </ul>
        )}
      </List>
    </Section>
  );
}

/** The visitor's posts that wait for review come first. */
function Posts({ topics, showsAllHeld = false }: { topics: string[]; showsAllHeld?: boolean }): JSX.Element {
  const topic = topics
    .slice(0, MAX_TOPICS_READ)
    .map((each) => `${each}/#`)
    .sort();
  const posts = usePages(
    async (cursor) => (topic.length > 0 ? findItems({ topic }, 10, cursor) : { items: [] }),
    topic,
    version.value,
  );
  const isListed = (own: string): boolean => topics.some((each) => isUnder(own, each));
  const held = heldPosts().filter(
    (post) =>
      (showsAllHeld ? !post.places : post.topics.some(isListed)) && !posts.value?.some(({ id }) => id === post.id),
  );
  return (
    <List of={{ ...posts, value: posts.value && [...held, ...posts.value] }} empty={say.empty} isEndless>
      {(items) => <Items items={items} showsRooms />}
    </List>
  );
}
