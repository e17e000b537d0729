import type { ComponentChildren, JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DraftContext, type DraftStore, draftNamed } from "./drafts";
import { Form } from "./forms";
import { Icon } from "./icon";
import { PhrasesContext } from "./phrases";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus in it, and gives it back. */
export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const [id, dialog] = [useId(), useRef<HTMLDialogElement>(null)];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("textarea, select, input:not([readonly], [type=search])")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="bar">
        <h2 id={id}>{title}</h2>
        <button type="button" class="quiet" aria-label={useContext(PhrasesContext).close} onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      {children}
    </dialog>
  );
}

interface OpenerProps {
  label: ComponentChildren;
  /** For a label that is the same in each row of a list. */
  name?: string | undefined;
  title: string;
  class?: string;
  /** Names a draft that must outlast this button, as when the user goes to another screen and back. */
  draft?: string;
  /** `close` also discards the draft, so call it when the work is done. Closing the dialog by hand keeps it. */
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a dialog. */
export function Opener({ label, name, title, draft, children, class: look }: OpenerProps): JSX.Element {
  const [[isOpen, setOpen], [own]] = [useState(false), useState<DraftStore>(() => new Map())];
  const store = draft === undefined ? own : draftNamed(draft);
  const close = (): void => {
    store.clear();
    setOpen(false);
  };
  return (
    <>
      <button type="button" class={look} aria-label={name} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <DraftContext.Provider value={store}>{children(close)}</DraftContext.Provider>
        </Dialog>
      )}
    </>
  );
}

interface ConfirmProps {
  label: string;
  name?: string;
  question: string;
  consequence: ComponentChildren;
  class?: string;
  onConfirm: () => Promise<unknown>;
}

/** A button for what can't be undone. */
export function Confirm({ label, name, question, consequence, onConfirm, class: look }: ConfirmProps): JSX.Element {
  const { cancel } = useContext(PhrasesContext);
  return (
    <Opener label={label} name={name} title={question} class={look ?? "danger"}>
      {(close) => (
        <Form
          class="stack dangerous"
          submit={label}
          onSubmit={() => onConfirm().then(close)}
          extra={
            <button type="button" onClick={close}>
              {cancel}
            </button>
          }
        >
          <div>{consequence}</div>
        </Form>
      )}
    </Opener>
  );
}
