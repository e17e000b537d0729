import type { JSX } from "preact";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { Await } from "../../ui/states";
import { counted } from "../format";
import { importsEnded } from "../importing/job";
import { kindOfFile } from "../media";
import { api } from "../session";
import { WORKS } from "../works";

/** Pictures are looked for among this many of the newest works. */
const SAMPLE = 200;

interface Step {
  title: string;
  text: string;
  isDone: boolean;
  link: [screen: string, label: string];
}

async function loadSteps(): Promise<Step[]> {
  const [{ items, total }, app, tours, { guests = false }] = await Promise.all([
    api().queryItems({ topic: WORKS, limit: SAMPLE }),
    api().getApp(),
    api().listTours({ limit: 1 }),
    api().getSpace(),
  ]);
  return [
    {
      title: "Import your works",
      text:
        total > 0
          ? `The guide has ${counted(total, "work")}.`
          : "Start from a spreadsheet that gives each work's number and room.",
      isDone: total > 0,
      link: ["import", "Import a spreadsheet"],
    },
    {
      title: "Add pictures and audio",
      text: "Import a whole folder with the spreadsheet, or add files to one work at a time.",
      isDone: items.some(({ media }) => media?.some((file) => kindOfFile(file) === "Picture")),
      link: ["works", "See the works"],
    },
    {
      title: "Put your name on it",
      text: "Give the app your name, logo, colour and languages.",
      isDone: !!app.name,
      link: ["app", "Set up the app"],
    },
    {
      title: "Make a tour",
      text: "Put works in order, and give each a number that visitors key in. This step is optional.",
      isDone: tours.items.length > 0,
      link: ["tours", "Make a tour"],
    },
    {
      title: "Let guests in, and print the codes",
      text: "A visitor scans the code in a room, and needs no account.",
      isDone: guests,
      link: ["codes", "Print codes"],
    },
  ];
}

export function Start(): JSX.Element {
  const list = (steps: Step[]): JSX.Element => (
    <ol class="rows steps">
      {steps.map(({ title, text, isDone, link: [screen, label] }, index) => (
        <li key={title}>
          <span class={isDone ? "mark done" : "mark"} role="img" aria-label={isDone ? "Done" : "To do"}>
            {isDone ? <Icon name="tick" /> : index + 1}
          </span>
          <div>
            <h2>{title}</h2>
            <p class="meta">{text}</p>
          </div>
          <a
            class={index === steps.findIndex((step) => !step.isDone) ? "button primary" : "button"}
            href={href(screen)}
          >
            {label}
          </a>
        </li>
      ))}
    </ol>
  );
  return (
    <Screen title="First steps" lead="From a spreadsheet to a guide">
      <Await of={useLoad(loadSteps, null, importsEnded.value)}>{list}</Await>
    </Screen>
  );
}
