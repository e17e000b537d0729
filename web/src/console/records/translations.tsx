import type { JSX } from "preact";
import { Input, TextArea } from "../../ui/forms";
import { Group, RemoveButton } from "./controls";
import type { Draft, FieldSpec, Fields } from "./draft";
import { FileList, ownFiles } from "./files";
import { LanguagePicker, nameOfLanguage } from "./languages";

export function Translations({ draft, spec }: { draft: Draft; spec: FieldSpec }): JSX.Element {
  const all: Record<string, Fields> = JSON.parse(draft.text(spec.name) || "{}");
  const set = (language: string, translation: Fields | undefined): void =>
    draft.set(spec.name, JSON.stringify({ ...all, [language]: translation }));

  const part = (language: string, { name, label: what, kind }: FieldSpec): JSX.Element => {
    const [label, value] = [`${what} in ${nameOfLanguage(language)}`, all[language]?.[name]];
    const onValue = (changed: unknown): void => set(language, { ...all[language], [name]: changed });
    if (kind === "files") {
      return (
        <FileList
          key={name}
          label={label}
          values={ownFiles(value, draft.record)}
          onValues={(ids) => onValue(ids.length > 0 ? ids : undefined)}
          hint="Add this language's audio and transcript. The original's pictures stay."
        />
      );
    }
    const Text = kind === "long" ? TextArea : Input;
    return <Text key={name} label={label} value={String(value ?? "")} onValue={onValue} />;
  };
  return (
    <Group label={spec.label}>
      {Object.keys(all).map((language) => (
        <div key={language} class="card stack translation">
          <div class="bar">
            <strong>{nameOfLanguage(language)}</strong>
            <RemoveButton name={nameOfLanguage(language)} onClick={() => set(language, undefined)} />
          </div>
          {spec.parts?.map((each) => part(language, each))}
        </div>
      ))}
      <LanguagePicker
        label="Add a translation"
        none="Choose a language…"
        value=""
        onValue={(language) => language && set(language, {})}
        without={[draft.text("language"), ...Object.keys(all)]}
        hint={Object.keys(all).length > 0 && "What you leave empty is shown as in the original."}
      />
    </Group>
  );
}
