import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useId, useState } from "preact/hooks";
import { DraftContext } from "./drafts";
import { useAction } from "./load";
import { Problem } from "./states";
import { Submission } from "./submission";

interface FormProps {
  submit: string;
  onSubmit: (submission: Submission) => Promise<unknown>;
  /** Buttons beside the submit button. */
  extra?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export function isBlank(text: string): boolean {
  return /^[\s\p{Cc}\p{Default_Ignorable_Code_Point}]*$/u.test(text);
}

/** A browser takes spaces as a value. This empties such required fields, so that it asks for them in its own words. */
function hasRequiredValues(form: HTMLFormElement): boolean {
  for (const field of form.querySelectorAll<HTMLInputElement>("input[required], textarea[required]")) {
    if (!field.value || !isBlank(field.value)) continue;
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return form.reportValidity();
}

/** It is kept with the draft, since a form may be closed and opened again between two tries. */
function useSubmission(name: string): Submission {
  const [draft, [own]] = [useContext(DraftContext), useState(() => new Submission())];
  if (draft && !draft.has(name)) draft.set(name, own);
  return (draft?.get(name) as Submission | undefined) ?? own;
}

export function Form({ submit, onSubmit, extra, children, class: look = "stack" }: FormProps): JSX.Element {
  const [action, submission] = [useAction(), useSubmission(`submission of ${submit}`)];
  const handle = (event: Event): void => {
    event.preventDefault();
    // A dialog's form may lie inside another form.
    event.stopPropagation();
    if (!hasRequiredValues(event.currentTarget as HTMLFormElement)) return;
    action.run(() => onSubmit(submission).then(() => submission.restart()));
  };
  return (
    <form class={look} onSubmit={handle}>
      {children}
      <Problem error={action.error} />
      <div class="buttons">
        <button type="submit" class="primary" aria-busy={action.isBusy}>
          {submit}
        </button>
        {extra}
      </div>
    </form>
  );
}

interface ButtonProps {
  onClick: () => Promise<unknown>;
  class?: string;
  label?: string;
  isPressed?: boolean;
  children: ComponentChildren;
}

/** A button whose work may fail. It is never disabled, which would lose the focus. */
export function Button({ onClick, label, isPressed, children, class: look }: ButtonProps): JSX.Element {
  const [action, [isUndoWaiting, setUndoWaiting]] = [useAction(), useState(false)];
  // A second press of a toggle button undoes the first, so it waits for its turn. Other buttons ignore one.
  const press = (): unknown =>
    action.isBusy && isPressed !== undefined ? setUndoWaiting(!isUndoWaiting) : action.run(onClick);
  useEffect(() => {
    if (!isUndoWaiting || action.isBusy) return;
    setUndoWaiting(false);
    if (!action.error) action.run(onClick);
  }, [isUndoWaiting, action.isBusy]);
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={label}
        aria-pressed={isPressed}
        aria-busy={action.isBusy}
        onClick={press}
      >
        {children}
      </button>
      <Problem error={action.error} />
    </>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onValue: (value: string) => void;
  hint?: ComponentChildren;
  /** What is wrong with the value. */
  fault?: ComponentChildren;
  required?: boolean | undefined;
  maxLength?: number | undefined;
}

interface Wiring {
  id: string;
  value: string;
  required: boolean | undefined;
  maxLength: number | undefined;
  "aria-describedby": string;
  "aria-invalid": boolean;
  onInput: (event: { currentTarget: { value: string } }) => void;
}

function Labelled(props: FieldProps & { children: (wiring: Wiring) => ComponentChildren }): JSX.Element {
  const [id, { label, value, onValue, hint, fault, required, maxLength }] = [useId(), props];
  const onInput: Wiring["onInput"] = (event) => onValue(event.currentTarget.value);
  const note = { "aria-describedby": `${id}-note`, "aria-invalid": !!fault };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {props.children({ id, value, required, maxLength, onInput, ...note })}
      <div id={`${id}-note`} class={fault ? "fault" : "hint"} aria-live="polite">
        {fault || hint}
      </div>
    </div>
  );
}

interface InputProps extends FieldProps {
  type?: "text" | "search" | "number" | "password" | "date" | "time" | "datetime-local" | "color" | "tel" | "email";
  autocomplete?: "tel" | "email" | "one-time-code";
  placeholder?: string | undefined;
  suggestions?: string[] | undefined;
  readOnly?: boolean;
  min?: number;
  step?: number;
}

export function Input(props: InputProps): JSX.Element {
  const [listId, { type = "text", suggestions, placeholder, readOnly, min, step = "any" }] = [useId(), props];
  const kind = { type, ...(type === "number" && { min, step }), ...(suggestions && { list: listId }) };
  return (
    <Labelled {...props}>
      {(wiring) => (
        <>
          <input
            {...wiring}
            {...(kind as object)}
            placeholder={placeholder}
            readOnly={readOnly}
            autocomplete={props.autocomplete ?? "off"}
          />
          {suggestions && (
            <datalist id={listId}>
              {suggestions.map((value) => (
                <option key={value} value={value} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Labelled>
  );
}

export function TextArea(props: FieldProps & { isCode?: boolean; rows?: number }): JSX.Element {
  const { isCode = false, rows = 3 } = props;
  return (
    <Labelled {...props}>
      {(wiring) => <textarea {...wiring} rows={rows} class={isCode ? "code" : undefined} spellcheck={!isCode} />}
    </Labelled>
  );
}

export type Choice = readonly [value: string, label: string];

export function Select(props: FieldProps & { choices: readonly Choice[] }): JSX.Element {
  return (
    <Labelled {...props}>
      {({ maxLength: _, ...wiring }) => (
        <select {...wiring}>
          {props.choices.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface ToggleProps {
  label: string;
  hint?: string | undefined;
  isOn: boolean;
  isDisabled?: boolean;
  onToggle: (isOn: boolean) => unknown;
}

/** While `onToggle` runs, it shows what was asked for. */
export function Toggle({ label, hint, isOn, isDisabled, onToggle }: ToggleProps): JSX.Element {
  const [id, action] = [useId(), useAction()];
  const [wanted, setWanted] = useState(isOn);
  const toggle = (): Promise<void> =>
    action.run(async () => {
      setWanted(!isOn);
      await onToggle(!isOn);
    });
  const checked = action.isBusy ? wanted : isOn;
  return (
    <div class="toggle">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="checkbox"
        checked={checked}
        disabled={isDisabled}
        aria-describedby={`${id}-note`}
        onChange={toggle}
      />
      <div id={`${id}-note`} class="hint">
        {hint}
      </div>
      <Problem error={action.error} />
    </div>
  );
}
