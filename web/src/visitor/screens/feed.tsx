import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Input } from "../../ui/forms";
import { usePages, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty, List } from "../../ui/states";
import { interest } from "../interests";
import { Compose } from "../parts/compose";
import { Items } from "../parts/items";
import { findItems, findTopics } from "../queries";
import { version } from "../state/live";
import { isSubscribed, setSubscribed, subscriptions } from "../state/tastes";
import { words } from "../words";

const say = words.feed;

export function Feed({ topic }: { topic?: string | undefined }): JSX.Element {
  if (topic) {
    const actions = [<Follow key="follow" topic={topic} />, <Compose key="post" topic={topic} />];
    return (
      <Screen lead={<a href={href("feed")}>{say.title}</a>} title={topic} actions={actions}>
        <Posts topics={[`${topic}/#`]} />
      </Screen>
    );
  }
  return (
    <Screen title={say.title} actions={<Compose topic="" />}>
      <Topics />
      <Section title={say.following}>
        <Await of={subscriptions}>
          {(all) => {
            const topics = all.flatMap(({ id, topic = [] }) => (id.startsWith("topic:") ? topic : []));
            return topics.length > 0 ? <Posts topics={topics} /> : <Empty>{say.followsNothing}</Empty>;
          }}
        </Await>
      </Section>
    </Screen>
  );
}

function Follow({ topic }: { topic: string }): JSX.Element {
  const isOn = isSubscribed(interest.topic(topic));
  return (
    <Button
      label={`${isOn ? say.followed : say.follow} ${topic}`}
      isPressed={isOn}
      onClick={() => setSubscribed(interest.topic(topic), !isOn)}
    >
      {isOn ? say.followed : say.follow}
    </Button>
  );
}

function Topics(): JSX.Element {
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const topics = usePages((cursor) => findTopics(search, cursor, 8), search, version.value);
  return (
    <Section title={say.topics}>
      <Input type="search" label={say.findTopic} value={typed} onValue={setTyped} />
      <List of={topics} empty={say.noTopics}>
        {(found) => (
          <ul class="rows">
            {found.map(({ topic, count }) => (
              <li key={topic} class="bar">
                <div>
                  <a class="title" href={href("feed", { topic })}>
                    {topic}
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

function Posts({ topics }: { topics: string[] }): JSX.Element {
  const posts = usePages((cursor) => findItems({ topic: topics }, 10, cursor), topics, version.value);
  return (
    <List of={posts} empty={say.empty} isEndless>
      {(items) => <Items items={items} showsRooms />}
    </List>
  );
}
