import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Item } from "waypost";
import { Input } from "../../ui/forms";
import { usePages, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { counted, nameOfItem, plain } from "../format";
import { importsEnded } from "../importing/job";
import { kindOfFile } from "../media";
import { usePlaceNames } from "../places";
import { PlacePicker } from "../records/place-picker";
import { type Kind, NewButton, Records } from "../records/records";
import { WORK } from "../records/specs";
import { api } from "../session";
import { ItemSummary, WORKS } from "../works";
import { CommentsButton } from "./comments";
import { PUBLICATIONS } from "./publications";

const KIND: Kind = {
  ...PUBLICATIONS,
  noun: "work",
  // A publication with no place is a broadcast, which goes at once to every visitor whose interests match.
  specs: WORK.map((spec) => (spec.kind === "room" ? { ...spec, isRequired: true } : spec)),
  blank: { topics: ["art"], track: false },
  picksId: "always",
  consequence: "It leaves the guide and its tours. Its files and comments are erased.",
};

function Media({ item }: { item: Item }): JSX.Element {
  const kinds = new Set(item.media?.map(kindOfFile));
  return (
    <div class="tags">
      {!kinds.delete("Picture") && <span class="tag plain">No picture</span>}
      {[...kinds].map((kind) => (
        <span key={kind} class="tag">
          {kind}
        </span>
      ))}
    </div>
  );
}

export function Works(params: { room?: string | undefined }): JSX.Element {
  const [[typed, setTyped], [room, setRoom], { nameOf }] = [useState(""), useState(params.room ?? ""), usePlaceNames()];
  const search = { q: useSettled(typed.trim()), topic: WORKS, at: room ? { places: [room] } : undefined };
  const found = usePages<Item>(
    (cursor) => api().queryItems({ ...search, cursor, limit: 30 }),
    search,
    importsEnded.value,
  );
  return (
    <Screen
      title="Works"
      lead={found.total === undefined ? "\u00a0" : counted(found.total, "work")}
      actions={<NewButton kind={KIND} onChange={found.reload} />}
    >
      <div class="filters">
        <Input
          type="search"
          label="Search"
          placeholder="Title, artist, number or any word"
          value={typed}
          onValue={setTyped}
        />
        <PlacePicker label="In the room" none="Any room" value={room} onValue={setRoom} />
      </div>
      <Records
        kind={KIND}
        records={found}
        nameOf={nameOfItem}
        empty={
          search.q || room ? "No work matches." : <a href={href("import")}>No work yet. Import your spreadsheet.</a>
        }
        actions={(item) => <CommentsButton item={item} name={nameOfItem(item)} />}
        columns={[
          ["Work", (item) => <ItemSummary item={item} note={plain(item.attrs.dated)} />],
          ["Room", ({ places }) => plain(places?.map(nameOf)) || <span class="tag bad">No room</span>],
          ["Media", (item) => <Media item={item} />],
        ]}
      />
    </Screen>
  );
}
