import type { JSX } from "preact";
import type { Page } from "../../api/types";
import { usePages } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { plain } from "../format";
import { type Kind, NewButton, Records } from "../records/records";
import { SPACE } from "../records/specs";
import { api, hasRank, session, setSession, spacesApi } from "../session";

interface Space {
  id: string;
  timezone?: string;
  guests?: boolean;
}

export function Spaces(): JSX.Element {
  const [current, isAdministrator, client] = [session.value, hasRank("administrator"), spacesApi()];
  const consequence = "Its users, places, publications and inboxes are erased. That can't be undone.";
  const kind: Kind = { noun: "space", path: [], specs: SPACE, client, consequence };
  const spaces = usePages<Space>(async (cursor) =>
    isAdministrator ? client.get<Page<Space>>([], { cursor }) : { items: [await api().get<Space>([])] },
  );
  const open = ({ id }: Space): JSX.Element | undefined =>
    id === current?.space ? undefined : (
      <button type="button" aria-label={`Open ${id}`} onClick={() => setSession(current && { ...current, space: id })}>
        Open
      </button>
    );
  return (
    <Screen title="Spaces" actions={isAdministrator && <NewButton kind={kind} onChange={spaces.reload} />}>
      <Records
        kind={kind}
        records={spaces}
        empty="There is no space."
        actions={open}
        mayDelete={({ id }) => id !== current?.space}
        columns={[
          [
            "Id",
            ({ id }) => [
              id,
              " ",
              id === current?.space && (
                <span key="open" class="tag">
                  open
                </span>
              ),
            ],
          ],
          ["Guests", ({ guests }) => plain(guests ?? false)],
          ["Time zone", ({ timezone }) => timezone],
        ]}
      />
    </Screen>
  );
}
