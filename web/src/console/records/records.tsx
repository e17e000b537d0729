// A list of records with their editor. Each screen says which, and what its columns are.

import type { ComponentChildren, JSX } from "preact";
import { hasStatus, ifMissing, type Page } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, Input } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { type Paged, useLoad, usePages } from "../../ui/load";
import { Await, List } from "../../ui/states";
import { type Column, Table } from "../table";
import { type FieldSpec, type Fields, useDraft } from "./draft";
import { AllFields } from "./fields";

export interface Kind {
  noun: string;
  specs: FieldSpec[];
  /** What a new one starts as. */
  blank?: Fields;
  /** Whether a new one's id may be left empty, or is never asked for. By default it must be typed. */
  picksId?: "if empty" | "always";
  /** The last change to a form's fields before they are saved over `record`. */
  finish?(fields: Fields, record: Fields): Fields;
  /** What a deletion takes with it. */
  consequence: string;
  get(id: string): Promise<object>;
  /** The server checks the fields, which come from a form. */
  put(id: string, fields: object): Promise<unknown>;
  patch(id: string, patch: Fields): Promise<unknown>;
  remove(id: string): Promise<void>;
}

export function useRecords<T>(list: (query: { cursor?: string; limit: number }) => Promise<Page<T>>): Paged<T> {
  return usePages((cursor) => list({ cursor, limit: 50 }));
}

/**
 * Returns a check that an id is free, since a PUT would replace another record in silence. An id that was free once is
 * this form's own: the form may have saved it, and lost the answer.
 */
export function useFreeIdCheck(get: (id: string) => Promise<object>): (id: string) => Promise<void> {
  const [own, setOwn] = useDraftState("free id", "");
  // A space that does not exist may answer 401.
  const ifAbsent = (error: unknown): unknown => (hasStatus(error, 401, 404) ? undefined : Promise.reject(error));
  return async (id) => {
    if (id !== own && (await get(id).catch(ifAbsent))) throw new Error(`“${id}” is taken`);
    setOwn(id);
  };
}

function Editor({
  kind,
  id,
  record,
  onSaved,
}: {
  kind: Kind;
  id?: string;
  record: Fields;
  onSaved: () => void;
}): JSX.Element {
  const [draft, [newId, setNewId]] = [useDraft(kind.specs, record), useDraftState("id", "")];
  const ensureFree = useFreeIdCheck(kind.get);
  const save = async (fields: Fields, pickedId: string): Promise<void> => {
    const [chosen, body] = [id ?? (newId.trim() || pickedId), kind.finish?.(fields, record) ?? fields];
    if (id === undefined) await ensureFree(chosen);
    await (id === undefined ? kind.put(chosen, { ...kind.blank, ...body }) : kind.patch(id, draft.patchTo(body)));
    onSaved();
  };
  const discard = draft.discard && (
    <button type="button" class="quiet" onClick={draft.discard}>
      Undo my changes
    </button>
  );
  return (
    <Form submit="Save" onSubmit={({ key }) => draft.save((fields) => save(fields, key))} extra={discard}>
      {id === undefined && kind.picksId !== "always" && (
        <Input
          label="Id"
          value={newId}
          onValue={setNewId}
          required={!kind.picksId}
          hint={kind.picksId && "Leave it empty to have one picked."}
        />
      )}
      <AllFields draft={draft} />
    </Form>
  );
}

interface ChangeProps {
  kind: Kind;
  onChange: () => void;
}

export function NewButton({ kind, onChange }: ChangeProps): JSX.Element {
  const title = `New ${kind.noun}`;
  return (
    <Opener class="primary" title={title} label={[<Icon key="icon" name="plus" />, title]}>
      {(close) => <Editor kind={kind} record={kind.blank ?? {}} onSaved={() => [close(), onChange()]} />}
    </Opener>
  );
}

/** It edits the record as it is now, and not as the list once showed it. */
function Fresh({ kind, id, onChange }: ChangeProps & { id: string }): JSX.Element {
  const loaded = useLoad(() => kind.get(id) as Promise<Fields>, id);
  return <Await of={loaded}>{(record) => <Editor kind={kind} id={id} record={record} onSaved={onChange} />}</Await>;
}

interface RecordsProps<T> {
  kind: Kind;
  records: Paged<T>;
  empty: ComponentChildren;
  columns: Column<T>[];
  actions?: (record: T) => ComponentChildren;
  mayDelete?: (record: T) => boolean;
  /** What buttons and dialogs call a record. By default, its id. */
  nameOf?: (record: T) => string;
}

export function Records<T extends { id: string }>({
  kind,
  records,
  empty,
  columns,
  actions,
  mayDelete,
  nameOf,
}: RecordsProps<T>): JSX.Element {
  const buttons = (record: T): JSX.Element => {
    const [{ id }, name] = [record, nameOf?.(record) ?? record.id];
    const remove = (): Promise<void> => kind.remove(id).catch(ifMissing).then(records.reload);
    return (
      <>
        {actions?.(record)}
        <Opener label="Edit" name={`Edit ${name}`} title={`Edit the ${kind.noun} “${name}”`}>
          {(close) => <Fresh kind={kind} id={id} onChange={() => [close(), records.reload()]} />}
        </Opener>
        {(mayDelete?.(record) ?? true) && (
          <Confirm
            label="Delete"
            name={`Delete ${name}`}
            question={`Delete the ${kind.noun} “${name}”?`}
            consequence={kind.consequence}
            onConfirm={remove}
          />
        )}
      </>
    );
  };
  return (
    <List of={records} empty={empty}>
      {(rows) => (
        <Table label={`${kind.noun}s`} rows={rows} columns={columns} keyOf={({ id }) => id} actions={buttons} />
      )}
    </List>
  );
}
