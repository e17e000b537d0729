import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/icon";

const ROWS_AT_ONCE = 100;

export type Column<T> = [heading: string, cell: (row: T) => ComponentChildren];

export interface Order {
  /** A column's heading. */
  by: string;
  isDescending: boolean;
}

interface TableProps<T> {
  label: string;
  rows: T[];
  columns: Column<T>[];
  keyOf?: (row: T) => string;
  actions?: (row: T) => ComponentChildren;
  /** With these, a heading is a button that sorts. The caller orders the rows. */
  order?: Order;
  onOrder?: (order: Order) => void;
}

function Heading({
  text,
  order,
  onOrder,
}: {
  text: string;
  order: Order;
  onOrder: (order: Order) => void;
}): JSX.Element {
  const isCurrent = order.by === text;
  return (
    <th aria-sort={isCurrent ? (order.isDescending ? "descending" : "ascending") : undefined}>
      <button
        type="button"
        class="sort"
        onClick={() => onOrder({ by: text, isDescending: isCurrent && !order.isDescending })}
      >
        {text}
        <Icon name="down" />
      </button>
    </th>
  );
}

/** On a narrow screen each row is a card, whose cells are labelled by `data-label`. */
export function Table<T>({ label, rows, columns, keyOf, actions, order, onOrder }: TableProps<T>): JSX.Element {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map(([heading]) =>
            order && onOrder ? (
              <Heading key={heading} text={heading} order={order} onOrder={onOrder} />
            ) : (
              <th key={heading}>{heading}</th>
            ),
          )}
          {actions && (
            <th>
              <span class="unseen">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {columns.map(([heading, cell]) => (
              <td key={heading} data-label={heading}>
                {cell(row) === "" ? null : cell(row)}
              </td>
            ))}
            {actions && (
              <td class="actions">
                <div class="buttons">{actions(row)}</div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** For thousands of rows that are all loaded. It draws the first hundred, and more on request. */
export function LongTable<T>({ rows, ...props }: TableProps<T>): JSX.Element {
  const [count, setCount] = useState(ROWS_AT_ONCE);
  return (
    <>
      <Table {...props} rows={rows.slice(0, count)} />
      {rows.length > count && (
        <div class="more">
          <button type="button" onClick={() => setCount(count + ROWS_AT_ONCE)}>
            Show more
          </button>
        </div>
      )}
    </>
  );
}
