import type { JSX } from "preact";
import { type Comment, ifMissing } from "waypost";
import { Confirm } from "../../ui/dialog";
import { List } from "../../ui/states";
import { when } from "../format";
import { useRecords } from "../records/records";
import { api } from "../session";
import { Table } from "../table";

export function Comments({ publication }: { publication: string }): JSX.Element {
  const comments = useRecords((query) => api().listComments(publication, query));
  const remove = ({ id }: Comment): JSX.Element => (
    <Confirm
      label="Delete"
      name={`Delete the comment ${id}`}
      question="Delete this comment?"
      consequence="It is withdrawn from every inbox."
      onConfirm={() => api().deleteComment(publication, id).catch(ifMissing).then(comments.reload)}
    />
  );
  return (
    <List of={comments} empty="No comment.">
      {(rows) => (
        <Table
          label="Comments"
          rows={rows}
          keyOf={({ id }) => id}
          actions={remove}
          columns={[
            ["Text", ({ text }) => text],
            ["By", ({ user }) => user ?? "The administrator"],
            ["Written", ({ at }) => when(at)],
          ]}
        />
      )}
    </List>
  );
}
