import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { api } from "../state/session";
import { words } from "../words";

const isImage = (response: Response): boolean => !!response.headers.get("content-type")?.startsWith("image/");

/** `null` if the file is no image. It needs the token, so an `<img>` can't fetch it itself. */
async function fetchImage(id: string, isFull: boolean): Promise<Blob | null> {
  const response = await api()
    .getAttachment(id, { size: isFull ? undefined : "thumb" })
    .catch(async (error: unknown) => {
      const head = await api().request({ method: "HEAD", path: ["attachments", id] });
      if (isImage(head)) throw error;
      return head;
    });
  if (isImage(response)) return response.blob();
  await response.body?.cancel();
  return null;
}

async function download(id: string): Promise<void> {
  const response = await api().getAttachment(id);
  const url = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: id }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function Photo({ id, alt, isFull = false }: { id: string; alt: string; isFull?: boolean }): JSX.Element {
  const { value: image, error } = useLoad(() => fetchImage(id, isFull), id);
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = image ? URL.createObjectURL(image) : undefined;
    setUrl(made);
    return () => made && URL.revokeObjectURL(made);
  }, [image]);
  if (image === null) return <Button onClick={() => download(id)}>{words.item.download}</Button>;
  if (url) return <img class={isFull ? "photo full" : "photo"} src={url} alt={alt} />;
  return <div class="photo hint">{error ? words.item.photoFailed : null}</div>;
}
