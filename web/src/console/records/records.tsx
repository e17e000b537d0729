// A list of records with their editor. Each screen says which, and what its columns are.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { hasStatus, ifMissing, type Page, randomId } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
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
  picksId?: boolean;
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

/** A PUT would replace the other in silence. A space that does not exist may answer 401. */
export async function ensureFree(id: string, other: Promise<object>): Promise<void> {
  const found = await other.catch((error: unknown) => (hasStatus(error, 401, 404) ? undefined : Promise.reject(error)));
  if (found) throw new Error(`the id “${id}” is taken`);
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
  const [draft, [newId, setNewId]] = [useDraft(kind.specs, record), useState("")];
  const save = async (body: Fields): Promise<void> => {
    const chosen = id ?? (newId.trim() || randomId().slice(0, 16));
    if (id === undefined) await ensureFree(chosen, kind.get(chosen));
    await (id === undefined ? kind.put(chosen, body) : kind.patch(id, draft.patchTo(body)));
    onSaved();
  };
  return (
    <Form submit="Save" onSubmit={() => draft.save(save)}>
      {id === undefined && (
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
}

export function Records<T extends { id: string }>({
  kind,
  records,
  empty,
  columns,
  actions,
  mayDelete,
}: RecordsProps<T>): JSX.Element {
  const buttons = (record: T): JSX.Element => {
    const { id } = record;
    const remove = (): Promise<void> => kind.remove(id).catch(ifMissing).then(records.reload);
    return (
      <>
        {actions?.(record)}
        <Opener label="Edit" name={`Edit ${id}`} title={`Edit the ${kind.noun} ${id}`}>
          {(close) => <Fresh kind={kind} id={id} onChange={() => [close(), records.reload()]} />}
        </Opener>
        {(mayDelete?.(record) ?? true) && (
          <Confirm
            label="Delete"
            name={`Delete ${id}`}
            question={`Delete the ${kind.noun} ${id}?`}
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
