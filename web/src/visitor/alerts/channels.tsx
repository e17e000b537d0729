// How a resident is reached: by push on this device, by text message or by email.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Channel, ifMissing } from "waypost";
import { Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Button, Form, Input } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { type Loaded, useLoad } from "../../ui/load";
import { Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { Mistake } from "../errors";
import { PushToggle } from "../parts/push-toggle";
import { api } from "../state/session";
import { showToast } from "../state/toast";
import { words } from "../words";

const say = words.channels;
const EXAMPLE_NUMBER = "+1 202 555 0123";

/** The types whose receiver she types in. */
const TYPED = ["sms", "email"] as const;
type Typed = (typeof TYPED)[number];

export const isWorking = (channel: Channel): boolean => channel.default && channel.health === "ok";

export function Channels({ channels }: { channels: Loaded<Channel[]> }): JSX.Element {
  const offered = useLoad(async () => (await api().listChannelTypes()).types);
  return (
    <Section title={say.title}>
      <div class="card">
        <PushToggle label={say.push} onChange={channels.reload} />
      </div>
      <Await of={channels}>
        {(all) =>
          all
            .filter(({ type }) => type === "sms" || type === "email")
            .map((channel) => <Row key={channel.id} channel={channel} onChange={channels.reload} />)
        }
      </Await>
      <Await of={offered}>
        {(types) =>
          TYPED.filter((type) => types.includes(type)).map((type) => {
            const title = type === "sms" ? say.addSms : say.addEmail;
            return (
              <Opener key={type} title={title} label={[<Icon key="icon" name="plus" />, title]}>
                {(close) => <ReceiverForm type={type} onDone={() => [close(), channels.reload()]} />}
              </Opener>
            );
          })
        }
      </Await>
    </Section>
  );
}

function ReceiverForm({ type, onDone }: { type: Typed; onDone: () => void }): JSX.Element {
  const [typed, setTyped] = useDraftState("receiver", "");
  const save = async (id: string): Promise<void> => {
    const receiver = type === "sms" ? { number: typed.trim() } : { address: typed.trim() };
    await api().putChannel("me", id, { type, default: true, ...receiver });
    onDone();
  };
  return (
    <Form class="stack ltr-input" submit={say.sendCode} onSubmit={({ key }) => save(key)}>
      <Input
        type={type === "sms" ? "tel" : "email"}
        autocomplete={type === "sms" ? "tel" : "email"}
        label={type === "sms" ? say.number : say.address}
        hint={type === "sms" && say.numberHint({ example: `\u2066${EXAMPLE_NUMBER}\u2069` })}
        value={typed}
        onValue={setTyped}
        required
      />
    </Form>
  );
}

function Row({ channel, onChange }: { channel: Channel; onChange: () => void }): JSX.Element {
  const [{ id, health }, receiver] = [channel, channel.number ?? channel.address ?? ""];
  const test = async (): Promise<void> => {
    const { sent } = await api().testChannel("me", id);
    onChange();
    if (!sent) throw new Mistake(say.testFailed);
    showToast(say.testSent);
  };
  return (
    <article class="card stack" aria-label={receiver}>
      <div class="bar">
        <div class="grows">
          <bdi dir="ltr">{receiver}</bdi>
          <div class="meta">
            {say[channel.type as Typed]} <span class={health === "ok" ? "tag" : "tag bad"}>{say[health]}</span>
          </div>
        </div>
        <Button
          class="quiet"
          label={say.remove({ name: receiver })}
          onClick={() => api().deleteChannel("me", id).catch(ifMissing).then(onChange)}
        >
          <Icon name="close" />
        </Button>
      </div>
      {health === "unverified" && <CodeForm id={id} receiver={receiver} onDone={onChange} />}
      {(health === "ok" || health === "failing") && <Button onClick={test}>{say.test}</Button>}
    </article>
  );
}

function CodeForm({ id, receiver, onDone }: { id: string; receiver: string; onDone: () => void }): JSX.Element {
  const [code, setCode] = useState("");
  const again = async (): Promise<void> => {
    await api().verifyChannel("me", id);
    showToast(say.codeSent);
  };
  return (
    <Form
      class="stack ltr-input"
      submit={say.confirm}
      onSubmit={() => api().verifyChannel("me", id, { code: code.trim() }).then(onDone)}
      extra={<Button onClick={again}>{say.newCode}</Button>}
    >
      <Input
        label={say.code}
        hint={say.codeHint({ to: `\u2066${receiver}\u2069` })}
        autocomplete="one-time-code"
        value={code}
        onValue={setCode}
        required
      />
    </Form>
  );
}
