import type { ComponentChildren, JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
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
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a dialog. */
export function Opener({ label, name, title, children, class: look }: OpenerProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" class={look} aria-label={name} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmProps {
  label: string;
  name?: string;
  question: string;
  consequence: string;
  onConfirm: () => Promise<unknown>;
}

/** A button for what can't be undone. */
export function Confirm({ label, name, question, consequence, onConfirm }: ConfirmProps): JSX.Element {
  const { cancel } = useContext(PhrasesContext);
  return (
    <Opener label={label} name={name} title={question} class="danger">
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
          <p>{consequence}</p>
        </Form>
      )}
    </Opener>
  );
}
