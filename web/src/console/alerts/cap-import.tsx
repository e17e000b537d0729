// Imports a CAP file. It is shown first, since the import sends it.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { CapOutcome } from "waypost";
import { Form } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { quoted } from "../format";
import { api } from "../session";
import { subscribeEveryone } from "./everyone";

const OUTCOMES: Record<CapOutcome["action"], string> = {
  created: "The alert was created.",
  updated: "An earlier alert was updated.",
  cancelled: "An earlier alert was called off.",
  unchanged: "This message was imported before. Nothing was sent.",
  ignored: "The message was ignored. Nothing was sent.",
};

const SHOWN: [element: string, label: string][] = [
  ["headline", "Headline"],
  ["event", "Event"],
  ["msgType", "Type"],
  ["status", "Status"],
  ["severity", "Severity"],
  ["areaDesc", "Area"],
  ["sender", "Sender"],
  ["expires", "Expires"],
];
const VALUES_SHOWN = 4;

/** Only a glance at the file. The server is the one that reads it. */
async function glance(file: File): Promise<[label: string, value: string][]> {
  const xml = new DOMParser().parseFromString(await file.text(), "application/xml");
  return SHOWN.flatMap(([element, label]) => {
    const texts = Array.from(xml.getElementsByTagNameNS("*", element), (each) => each.textContent.trim());
    const values = [...new Set(texts)].filter(Boolean);
    const more = values.length > VALUES_SHOWN ? ` and ${values.length - VALUES_SHOWN} more` : "";
    return values.length > 0 ? [[label, values.slice(0, VALUES_SHOWN).join("; ") + more]] : [];
  });
}

export function ImportCap({ onImported, onClose }: { onImported: () => void; onClose: () => void }): JSX.Element {
  const [id, [file, setFile], [outcome, setOutcome]] = [useId(), useState<File>(), useState<CapOutcome>()];
  const facts = useLoad(async () => (file ? glance(file) : []), [file?.name, file?.size, file?.lastModified]);
  const send = async (): Promise<void> => {
    if (!file) return;
    await subscribeEveryone();
    setOutcome(await api().importCap(file));
    onImported();
  };
  if (outcome) return <Outcome outcome={outcome} onClose={onClose} />;
  return (
    <Form class="stack review dangerous" submit="Import and send" onSubmit={send}>
      <div class="field">
        <label for={id}>CAP file</label>
        <input
          id={id}
          type="file"
          accept=".xml,.cap"
          required
          onChange={(event) => setFile(event.currentTarget.files?.[0])}
        />
      </div>
      <dl>
        {facts.value?.map(([label, value]) => [<dt key={label}>{label}</dt>, <dd key={`${label} value`}>{value}</dd>])}
      </dl>
      <p class="hint">An actual, public message goes at once to the people in its area.</p>
    </Form>
  );
}

function Outcome({ outcome, onClose }: { outcome: CapOutcome; onClose: () => void }): JSX.Element {
  return (
    <div class="stack">
      <p role="status">
        <strong>{OUTCOMES[outcome.action]}</strong>
      </p>
      {outcome.warnings.length > 0 && (
        <ul class="stack" aria-label="Warnings">
          {outcome.warnings.map((warning) => (
            <li key={warning} class="notice">
              {quoted(warning)}
            </li>
          ))}
        </ul>
      )}
      <div class="buttons">
        <button type="button" class="primary" ref={(button) => button?.focus()} onClick={onClose}>
          Done
        </button>
      </div>
    </div>
  );
}
