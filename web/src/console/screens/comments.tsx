import type { JSX } from "preact";
import { type Comment, type Item, ifMissing } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { List } from "../../ui/states";
import { nameOfItem, when } from "../format";
import { useRecords } from "../records/records";
import { UserName } from "../records/user-picker";
import { api } from "../session";
import { Table } from "../table";

export function CommentsButton({ item, name }: { item: Item; name: string }): JSX.Element {
  return (
    <Opener label="Comments" name={`Comments on ${name}`} title={`Comments on ${nameOfItem(item)}`}>
      {() => <Comments publication={item.id} />}
    </Opener>
  );
}

function Comments({ publication }: { publication: string }): JSX.Element {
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
            ["By", ({ user }) => <UserName id={user} />],
            ["Written", ({ at }) => when(at)],
          ]}
        />
      )}
    </List>
  );
}
