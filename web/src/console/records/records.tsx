// A list of records with their editor. Each screen says which, and what its columns are.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Client, hasStatus, randomId } from "../../api/client";
import type { Page } from "../../api/types";
import { Confirm, Opener } from "../../ui/dialog";
import { Form, Input } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { type Paged, useLoad, usePages } from "../../ui/load";
import { Await, List } from "../../ui/states";
import { api } from "../session";
import { type Column, Table } from "../table";
import { type FieldSpec, type Fields, useDraft } from "./draft";
import { AllFields } from "./fields";

export interface Kind {
  noun: string;
  path: string[];
  specs: FieldSpec[];
  /** What a new one starts as. */
  blank?: Fields;
  picksId?: boolean;
  /** What a deletion takes with it. */
  consequence: string;
  client?: Client;
}

export function useRecords<T>({ path, client = api() }: Kind): Paged<T> {
  return usePages((cursor) => client.get<Page<T>>(path, { cursor, limit: 50 }), path);
}

/** A PUT would replace the other in silence. A space that does not exist may answer 401. */
export async function ensureFree(client: Client, path: string[]): Promise<void> {
  const other = await client
    .get(path)
    .catch((error: unknown) => (hasStatus(error, 401, 404) ? undefined : Promise.reject(error)));
  if (other) throw new Error(`the id “${path.at(-1)}” is taken`);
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
  const [draft, [newId, setNewId], client] = [useDraft(kind.specs, record), useState(""), kind.client ?? api()];
  const save = async (body: Fields): Promise<void> => {
    const path = [...kind.path, id ?? (newId.trim() || randomId().slice(0, 16))];
    if (id === undefined) await ensureFree(client, path);
    await client.put(path, body);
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
  const loaded = useLoad(() => (kind.client ?? api()).get<Fields>([...kind.path, id]), id);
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
    const remove = (): Promise<void> => (kind.client ?? api()).delete([...kind.path, id]).then(records.reload);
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
