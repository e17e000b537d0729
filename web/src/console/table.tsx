import type { ComponentChildren, JSX } from "preact";

export type Column<T> = [heading: string, cell: (row: T) => ComponentChildren];

interface TableProps<T> {
  label: string;
  rows: T[];
  columns: Column<T>[];
  keyOf?: (row: T) => string;
  actions?: (row: T) => ComponentChildren;
}

/** On a narrow screen each row is a card, whose cells are labelled by `data-label`. */
export function Table<T>({ label, rows, columns, keyOf, actions }: TableProps<T>): JSX.Element {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map(([heading]) => (
            <th key={heading}>{heading}</th>
          ))}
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
