import { zipSync } from "fflate";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HeldRoom, ImportPlan } from "waypost";
import { Input, Select, TextArea, Toggle } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useAction, useLoad, useSettled } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { Await, Problem } from "../../ui/states";
import { chosenFolder, type Dropped, type Folder, isMedia, readDrop } from "../importing/folder";
import { forgetEndedJob, job, startJob } from "../importing/job";
import { type Matches, matchMedia } from "../importing/media";
import { api } from "../session";
import { FolderChoice } from "./import-media";
import { Preview } from "./import-preview";
import { Progress } from "./import-progress";
import { HeldRooms, stillListed } from "./import-rooms";

type Query = Record<string, string | boolean>;
type Option = [parameter: string, label: string, isFlag?: true];

/** The parameters that take a list, one on each line, with an example of each. */
const LISTS: Record<string, Record<string, string>> = {
  collection: {
    column: "on_view=Shown, or artists=creators.name",
    attr: "donor=Given by",
    on_view: "Sea Room",
    off_view: "Annex",
  },
  places: { attr: "level", to_user: "ann", to_group: "drivers" },
  users: { column: "name=Driver", attr: "role", number: "capacity", group: "vans" },
};

const SHEET: Option = ["sheet", "Sheet of the workbook"];
const ENCODING: Option = ["encoding", "Encoding, if it looks wrong"];
const OPTIONS: Record<string, Option[]> = {
  collection: [
    ["id_from", "Column of ids"],
    ["room_from", "Column of rooms"],
    ["title_from", "Column of titles"],
    ["artists_from", "Column of artists"],
    ["date_from", "Column of dates"],
    ["text_from", "Column of descriptions"],
    ["language", "Language of the titles and texts"],
    ["column", "Columns of other fields"],
    ["attr", "Columns to copy to attributes"],
    ["on_view", "Rooms confirmed as public"],
    ["off_view", "Rooms that are not public"],
    SHEET,
    ["name", "The collection's name, if there are several"],
    ENCODING,
    ["prune", "Remove works that have left the file", true],
  ],
  places: [
    ["id_from", "Property with the id"],
    ["name_from", "Property with the name"],
    ["kind_from", "Property with the kind"],
    ["parent_from", "Property with the parent's id"],
    ["level_from", "Property with the level"],
    ["radius_from", "Property with the radius"],
    ["lat_from", "Column of latitudes"],
    ["lon_from", "Column of longitudes"],
    ["id", "Id, if there is one place"],
    ["id_prefix", "Put before each id"],
    ["name", "Name of all the places"],
    ["kind", "Kind of all the places"],
    ["parent", "Parent of those that have none"],
    ["level", "Level of all the places"],
    ["radius_m", "Radius of points and lines (m)"],
    ["settle_s", "Time before an arrival counts (s)"],
    ["exit_margin_m", "Distance before a departure counts (m)"],
    ["expires_at", "When they expire, such as 2031-05-01T18:00:00Z"],
    ["to_user_from", "Property with the user who may see each"],
    ["to_group", "Groups who may see them"],
    ["to_user", "Users who may see them"],
    ["attr", "Properties to keep as attributes"],
    ["set", "Name of the set that they belong to"],
    SHEET,
    ENCODING,
    ["create_parents", "Make missing parents", true],
    ["merge", "Join polygons that share an id", true],
    ["prune", "Remove the set's places that have left the file", true],
  ],
  users: [
    ["id_from", "Column of ids"],
    ["column", "Columns of other fields"],
    ["attr", "Columns to keep as attributes"],
    ["number", "Columns of numbers"],
    ["group", "Groups to put them all in"],
    SHEET,
    ENCODING,
    ["allow_services", "Let the file make or change services", true],
  ],
};
const PUBLIC: Option = ["public", "Show the places to every member and visitor", true];

/** The readers' advice names the command line's flags, and this form has a field for each. */
function inFormsWords(what: string, message: string): string {
  return message.replace(/(?<=^|\s)--([a-z-]+)/g, (flag, name: string) => {
    const option = [...(OPTIONS[what] ?? []), ...(what === "places" ? [PUBLIC] : [])].find(
      ([parameter]) => parameter.replace(/_m$/, "") === name.replaceAll("-", "_"),
    );
    return option ? `“${option[1]}”` : flag;
  });
}

async function planImport(what: string, file: File, folder: Folder, query: Query): Promise<[ImportPlan, Matches?]> {
  const reworded = (message: string): string => inFormsWords(what, message);
  const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));
  const planning = (): Promise<ImportPlan> => {
    if (what === "places") return api().planPlaces(file, { ...given, file_name: file.name });
    return what === "users" ? api().planUsers(file, given) : api().planCollection(file, given);
  };
  const fail = (error: Error): Promise<never> => Promise.reject(new Error(reworded(error.message)));
  const plan = await planning().catch(fail);
  const failed = plan.failed.map(({ row, cause }) => ({ row, cause: reworded(cause) }));
  const shown = { ...plan, failed, warnings: plan.warnings.map(reworded) };
  if (what !== "collection" || folder.size === 0) return [shown];
  const matches = await matchMedia(api(), file, folder, given).catch(fail);
  return [shown, { ...matches, warnings: matches.warnings.map(reworded) }];
}

/** The server takes one file, and a shapefile or an indoor map is several. */
async function asOneFile(files: File[]): Promise<File | undefined> {
  if (files.length < 2) return files[0];
  const entries = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  return new File([zipSync(Object.fromEntries(entries), { level: 0 }) as BlobPart], `${files.length} files.zip`);
}

/** `number` tells one choice from the next, even of the same folder. */
type MediaChoice = { folder: Folder; number: number };

export function Import(): JSX.Element {
  const [chosen, setChosen] = useState<{ file: File; number: number }>();
  const [isOver, setOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const choosing = useAction();
  const [media, setMedia] = useState<MediaChoice>({ folder: new Map(), number: 0 });
  const setFolder = (folder: Folder): void => setMedia(({ number }) => ({ folder, number: number + 1 }));
  useEffect(() => forgetEndedJob, []);
  const choose = (given: Dropped | Promise<Dropped>): void => {
    choosing.run(async () => {
      const { documents, media } = await given;
      if (job.value?.isSaving) return;
      const file = await asOneFile(documents);
      forgetEndedJob();
      if (media.size > 0) setFolder(media);
      if (file) setChosen((old) => ({ file, number: (old?.number ?? 0) + 1 }));
    });
  };
  // The whole window takes the drop, or a near miss would open the file in place of the console.
  useLayoutEffect(() => {
    const events = new AbortController();
    const onDrag = (event: DragEvent): void => {
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer) choose(readDrop(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, events);
    return () => events.abort();
  }, []);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = Array.from(currentTarget.files ?? []);
    choose({ documents: files.filter((file) => !isMedia(file)), media: chosenFolder(files.filter(isMedia)) });
    // So that the same file can be chosen again, once it is mended.
    currentTarget.value = "";
  };
  const onBegin = (): void => {
    setChosen(undefined);
    setFolder(new Map());
    scrollTo(0, 0);
  };
  return (
    <Screen title="Import">
      {job.value && <Progress job={job.value} />}
      {!job.value?.isSaving && (
        <div class={isOver ? "drop over" : "drop"}>
          <Icon name="upload" />
          <strong>{chosen?.file.name ?? "Drop a file here"}</strong>
          <span class="hint">
            A collection or users as CSV, JSON or Excel, or places as GeoJSON, KML, CSV, Excel, IMDF or the files of a
            shapefile. Pictures and audio come next. Nothing changes until you say so.
          </span>
          <button type="button" onClick={() => input.current?.click()}>
            Choose a file
          </button>
          <input ref={input} type="file" multiple hidden onChange={onChange} />
        </div>
      )}
      <Problem error={choosing.error} />
      {!chosen && !job.value && media.folder.size > 0 && (
        <p class="notice">Now choose the spreadsheet that these pictures belong to.</p>
      )}
      {chosen && (
        <Reading key={chosen.number} file={chosen.file} media={media} onFolder={setFolder} onBegin={onBegin} />
      )}
    </Screen>
  );
}

interface ReadingProps {
  file: File;
  media: MediaChoice;
  onFolder: (folder: Folder) => void;
  onBegin: () => void;
}

function Reading({ file, media, onFolder, onBegin }: ReadingProps): JSX.Element {
  const [asked, setAsked] = useState<{ what: string; query: Query }>({
    what: /\.(geojson|kml|kmz|shp|zip)$/i.test(file.name) ? "places" : "collection",
    query: {},
  });
  const { what, query } = useSettled(asked, 400);
  const plan = useLoad(() => planImport(what, file, media.folder, query), [what, query, media.number]);
  const set = (parameter: string, value: string | boolean): void =>
    setAsked({ ...asked, query: { ...asked.query, [parameter]: value } });
  const field = ([parameter, label, isFlag]: Option): JSX.Element =>
    isFlag ? (
      <Toggle key={parameter} label={label} isOn={!!asked.query[parameter]} onToggle={(isOn) => set(parameter, isOn)} />
    ) : LISTS[asked.what]?.[parameter] ? (
      <TextArea
        key={parameter}
        label={label}
        hint={`One on each line, such as ${LISTS[asked.what]?.[parameter]}`}
        rows={2}
        value={String(asked.query[parameter] ?? "")}
        onValue={(value) => set(parameter, value)}
      />
    ) : (
      <Input
        key={parameter}
        label={label}
        value={String(asked.query[parameter] ?? "")}
        onValue={(value) => set(parameter, value)}
        suggestions={parameter.endsWith("_from") ? plan.value?.[0].unused_columns : undefined}
      />
    );
  const confirmed = String(asked.query.on_view ?? "")
    .split("\n")
    .filter(Boolean);
  const [held, setHeld] = useState<HeldRoom[]>([]);
  useEffect(() => {
    const latest = plan.value?.[0].held_back;
    if (latest) setHeld((old) => stillListed(old, latest, confirmed));
  }, [plan.value]);
  const [needsHelp, setNeedsHelp] = useState(false);
  useEffect(() => setNeedsHelp((old) => old || !!plan.error), [plan.error]);
  return (
    <>
      <div class="stack narrow">
        <Select
          label="The file holds"
          value={asked.what}
          onValue={(what) => setAsked({ what, query: {} })}
          choices={[
            ["collection", "A collection: works, and their rooms"],
            ["places", "Places with shapes"],
            ["users", "Users, such as drivers or vehicles"],
          ]}
        />
        {asked.what === "places" && field(PUBLIC)}
        <details open={needsHelp || undefined}>
          <summary>How to read it</summary>
          <div class="pair">{OPTIONS[asked.what]?.map(field)}</div>
        </details>
      </div>
      {asked.what === "collection" && <FolderChoice folder={media.folder} onFolder={onFolder} />}
      {asked.what === "collection" && (
        <HeldRooms rooms={held} confirmed={confirmed} onConfirmed={(rooms) => set("on_view", rooms.join("\n"))} />
      )}
      {/* Until the plan is of the options as they stand, there is nothing to agree to. */}
      <Await of={query === asked.query ? plan : { ...plan, value: undefined, error: undefined }}>
        {([planned, matches]) => (
          <Preview
            plan={planned}
            matches={matches}
            onBegin={() => {
              startJob(file.name, planned, matches);
              onBegin();
            }}
          />
        )}
      </Await>
    </>
  );
}
