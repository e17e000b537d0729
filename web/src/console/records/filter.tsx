import type { JSX } from "preact";
import { hasStatus } from "waypost";
import { TextArea } from "../../ui/forms";
import { useLoad, useSettled } from "../../ui/load";
import { counted } from "../format";
import { api } from "../session";

/** Around the marked character. */
const CONTEXT_LETTERS = 40;

interface FilterProps {
  label: string;
  value: string;
  onValue: (value: string) => void;
  /** Narrows the count. Without it, the text is only checked. */
  topics?: string[] | undefined;
  hint?: string | undefined;
}

/** The server is the only parser: a query both checks the filter and counts what it matches. */
export function FilterEditor({ label, value, onValue, topics, hint }: FilterProps): JSX.Element {
  const [filter, topic] = JSON.parse(useSettled(JSON.stringify([value, topics ?? []]))) as [string, string[]];
  const query = {
    topic: topic.length > 0 ? topic : undefined,
    filter: filter.trim() ? filter : undefined,
  };
  const { value: count, error } = useLoad(async () => (topics || query.filter ? api().queryCount(query) : null), query);
  const matches =
    topics && typeof count === "number" ? `${counted(count, "publication matches", "publications match")} now` : hint;
  const fault = error instanceof Error && (
    <>
      {error.message}
      {hasStatus(error, 400) && (
        <Marked text={filter} position={Number(/position (\d+)\D*$/.exec(error.message)?.[1])} />
      )}
    </>
  );
  return (
    <TextArea isCode rows={2} label={label} value={value} onValue={onValue} fault={fault} hint={matches ?? "\u00a0"} />
  );
}

/** `position` counts characters from 1, and may be one past the end. */
function Marked({ text, position }: { text: string; position: number }): JSX.Element | null {
  if (!position) return null;
  const [letters, at] = [Array.from(text), position - 1];
  const rest = letters.slice(at, at + CONTEXT_LETTERS).join("");
  const word = /^\S+/.exec(rest)?.[0] ?? "";
  return (
    <pre class="marked">
      {letters.slice(Math.max(0, at - CONTEXT_LETTERS), at).join("")}
      <mark>{word || " "}</mark>
      {rest.slice(word.length)}
    </pre>
  );
}
