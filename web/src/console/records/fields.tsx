import type { JSX } from "preact";
import { Input, Select, TextArea, Toggle } from "../../ui/forms";
import { type Draft, type FieldSpec, lines } from "./draft";
import { FileList } from "./files";
import { FilterEditor } from "./filter";
import { LanguagePicker } from "./languages";
import { PlacePicker, PlacesPicker } from "./place-picker";
import { Stops } from "./stops";
import { Translations } from "./translations";
import { UsersPicker } from "./user-picker";

export function Field({ draft, spec }: { draft: Draft; spec: FieldSpec }): JSX.Element {
  const { name, label, kind, hint, choices = [] } = spec;
  const [value, onValue] = [draft.text(name), (text: string): void => draft.set(name, text)];
  const fault = draft.faulty === name && "This is the field that was refused.";
  const common = { label, hint, value, onValue, fault, required: spec.isRequired };
  const list = { label, values: lines(value), onValues: (values: string[]): void => onValue(values.join("\n")) };
  switch (kind) {
    case "flag":
      return <Toggle label={label} hint={hint} isOn={value === "true"} onToggle={(isOn) => onValue(String(isOn))} />;
    case "choice":
      return <Select {...common} choices={choices.map((each) => (typeof each === "string" ? [each, each] : each))} />;
    case "language":
      return <LanguagePicker {...common} none="Not stated" />;
    case "place":
    case "room":
      return <PlacePicker {...common} none={spec.isRequired ? "Choose…" : "None"} />;
    case "places":
      return <PlacesPicker {...list} />;
    case "users":
      return <UsersPicker {...list} />;
    case "files":
      return <FileList {...list} />;
    case "translations":
      return <Translations draft={draft} spec={spec} />;
    case "stops":
      return (
        <Stops
          tour={draft.record.id}
          stops={JSON.parse(value || "[]")}
          onStops={(all) => onValue(JSON.stringify(all))}
        />
      );
    case "long":
      return <TextArea {...common} />;
    case "list":
      return <TextArea {...common} rows={2} hint={hint ?? "One a line"} />;
    case "json":
      return <TextArea {...common} rows={2} isCode />;
    case "filter":
      return <FilterEditor {...common} topics={lines(draft.text("topic"))} />;
    case "condition":
      return <FilterEditor {...common} />;
    default:
      return (
        <Input
          {...common}
          type={({ text: "text", secret: "password", number: "number", time: "datetime-local" } as const)[kind]}
        />
      );
  }
}

export function AllFields({ draft, without = [] }: { draft: Draft; without?: string[] }): JSX.Element {
  const [usual, advanced] = [false, true].map((isAdvanced) =>
    draft.specs.filter((spec) => !!spec.isAdvanced === isAdvanced && !without.includes(spec.name)),
  );
  const fields = (specs: FieldSpec[] = []): JSX.Element[] =>
    specs.map((spec) => <Field key={spec.name} draft={draft} spec={spec} />);
  return (
    <>
      {fields(usual)}
      {!!advanced?.length && (
        <details open={advanced.some(({ name }) => name === draft.faulty) || undefined}>
          <summary>More settings</summary>
          <div class="stack">{fields(advanced)}</div>
        </details>
      )}
    </>
  );
}
