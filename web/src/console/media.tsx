// Uploaded files. Each needs the token, so the page fetches it and shows it from a blob URL.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Attachment } from "waypost";
import { Button } from "../ui/forms";
import { Icon } from "../ui/icon";
import { useLoad } from "../ui/load";
import { Await } from "../ui/states";
import { api } from "./session";

export type FileKind = "Picture" | "Audio" | "Video" | "Transcript" | "File";

const KINDS: [prefix: string, kind: FileKind][] = [
  ["image/", "Picture"],
  ["audio/", "Audio"],
  ["video/", "Video"],
  ["text/plain", "Transcript"],
];

export function kindOfFile(file: Attachment | undefined): FileKind {
  return KINDS.find(([prefix]) => file?.media_type.startsWith(prefix))?.[1] ?? "File";
}

function useBlobUrl(blob: Blob | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = blob && URL.createObjectURL(blob);
    setUrl(made);
    return () => made && URL.revokeObjectURL(made);
  }, [blob]);
  return url;
}

export function useThumbnailUrl(id: string | undefined): string | undefined {
  const load = async (): Promise<Blob | undefined> =>
    id ? (await api().getAttachment(id, { size: "thumb" })).blob() : undefined;
  return useBlobUrl(useLoad(load, id).value);
}

/** Without a picture, it is an empty frame of the same size. */
export function Thumbnail({ id, alt = "" }: { id: string | undefined; alt?: string }): JSX.Element {
  const url = useThumbnailUrl(id);
  return <div class="thumbnail">{url ? <img src={url} alt={alt} /> : <Icon name="photo" />}</div>;
}

export function FullPicture({ id }: { id: string }): JSX.Element {
  const loaded = useLoad(async () => (await api().getAttachment(id)).blob(), id);
  const url = useBlobUrl(loaded.value);
  return <Await of={loaded}>{() => <img class="played" src={url} alt="As it was posted" />}</Await>;
}

/** A button that fetches audio, a video or a transcript, and then gives way to it. */
export function Player({ file }: { file: Attachment }): JSX.Element | null {
  const [[blob, setBlob], [text, setText], kind] = [useState<Blob>(), useState<string>(), kindOfFile(file)];
  const url = useBlobUrl(blob);
  if (kind === "Picture" || kind === "File") return null;
  if (text !== undefined) return <p class="prose played">{text}</p>;
  const Media = kind === "Audio" ? "audio" : "video";
  if (url) return <Media class="played" src={url} controls autoplay />;
  const open = async (): Promise<void> => {
    const response = await api().getAttachment(file.id);
    if (kind === "Transcript") setText(await response.text());
    else setBlob(await response.blob());
  };
  return (
    <Button class="quiet" onClick={open}>
      {kind === "Transcript" ? "Read" : "Play"} <span class="unseen">the {kind.toLowerCase()}</span>
    </Button>
  );
}
