// Small controls that the editors of lists share.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../ui/icon";
import { useAction } from "../../ui/load";
import { Problem } from "../../ui/states";

export function Group({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="group">
      <legend>{label}</legend>
      <div class="stack">{children}</div>
    </fieldset>
  );
}

export function RemoveButton({ name, onClick }: { name: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="quiet" aria-label={`Remove ${name}`} title="Remove" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

interface OrderProps<T> {
  name: string;
  index: number;
  values: T[];
  onValues: (values: T[]) => void;
}

/** Moves one of a list's values up or down, or removes it. */
export function OrderButtons<T>({ name, index, values, onValues }: OrderProps<T>): JSX.Element {
  const [rest, pressed] = [values.toSpliced(index, 1), useRef<HTMLElement>(null)];
  // A row that moves in the document loses the focus.
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = null;
  }, [index]);
  const move = (direction: "up" | "down", to: number): JSX.Element => {
    const isPossible = to >= 0 && to < values.length;
    const onClick = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      if (!isPossible) return;
      pressed.current = currentTarget;
      onValues(rest.toSpliced(to, 0, values[index] as T));
    };
    return (
      <button
        type="button"
        class={`quiet ${direction}`}
        aria-label={`Move ${name} ${direction}`}
        title={`Move ${direction}`}
        aria-disabled={!isPossible}
        onClick={onClick}
      >
        <Icon name="back" />
      </button>
    );
  };
  return (
    <div class="order">
      {move("up", index - 1)}
      {move("down", index + 1)}
      <RemoveButton name={name} onClick={() => onValues(rest)} />
    </div>
  );
}

export interface ListProps {
  label: string;
  values: string[];
  onValues: (values: string[]) => void;
}

/** The chosen values by name, each with a button that removes it. */
export function Chips({
  label,
  values,
  onValues,
  nameOf,
}: ListProps & { nameOf: (value: string) => string }): JSX.Element | null {
  if (values.length === 0) return null;
  return (
    <ul class="chips" aria-label={`Chosen: ${label}`}>
      {values.map((value) => (
        <li key={value}>
          {nameOf(value)}
          <RemoveButton name={nameOf(value)} onClick={() => onValues(values.filter((other) => other !== value))} />
        </li>
      ))}
    </ul>
  );
}

interface UploadProps {
  label: string;
  accept?: string;
  isMultiple?: boolean;
  onFiles: (files: File[]) => Promise<void>;
}

/** Its form can't be saved while `onFiles` runs, since the files would be left out. */
export function UploadButton({ label, accept, isMultiple, onFiles }: UploadProps): JSX.Element {
  const action = useAction();
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> =>
    action.run(async () => {
      input.setCustomValidity("Wait until the upload has finished.");
      await onFiles([...(input.files ?? [])]).finally(() => {
        input.setCustomValidity("");
        input.value = "";
      });
    });
  return (
    <>
      <label class="button upload">
        <Icon name="upload" />
        <span aria-live="polite">{action.isBusy ? "Uploading…" : label}</span>
        <input
          type="file"
          class="unseen"
          accept={accept}
          multiple={isMultiple}
          onClick={(event) => action.isBusy && event.preventDefault()}
          onChange={take}
        />
      </label>
      <Problem error={action.error} />
    </>
  );
}
