import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Item } from "waypost";
import { useLoad } from "../../ui/load";
import { loadFile, type Size } from "../state/content";
import { words } from "../words";

export type Media = NonNullable<Item["media"]>[number];

/** The item's files whose media type starts so, in order. A publication's `media` also has other languages' files. */
export function mediaOf({ attachments = [], media = [] }: Item, type = ""): Media[] {
  return attachments.flatMap((id) => media.find((file) => file.id === id && file.media_type.startsWith(type)) ?? []);
}

/** The server gives a size only for an image that it has checked and made a thumbnail of. */
export const picturesOf = (item: Item): Media[] => mediaOf(item, "image/").filter(({ width }) => width);
export const pictureOf = (item: Item): Media | undefined => picturesOf(item)[0];

export function useBlobUrl(blob: Blob | null | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = blob ? URL.createObjectURL(blob) : undefined;
    setUrl(made);
    return () => made && URL.revokeObjectURL(made);
  }, [blob]);
  return url;
}

/** The picture's URL, once `isWanted`. With no `size` it is the thumbnail's until the whole picture has come. */
export function usePicture(id: string, size: Size, isWanted = true): { url: string | undefined; hasFailed: boolean } {
  const thumb = useLoad(async () => (isWanted ? loadFile(id, "thumb") : null), [id, isWanted]);
  const whole = useLoad(async () => (isWanted && !size ? loadFile(id) : null), [id, isWanted]);
  const [thumbUrl, wholeUrl] = [useBlobUrl(thumb.value), useBlobUrl(whole.value)];
  return { url: wholeUrl ?? thumbUrl, hasFailed: !!thumb.error };
}

interface PictureProps {
  media: Media;
  alt: string;
  class?: string;
}

/** A thumbnail, fetched as it nears the screen. */
export function Picture({ media, alt, class: look = "" }: PictureProps): JSX.Element {
  const [[isNear, setNear], blank] = [useState(false), useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && setNear(true), {
      rootMargin: "600px",
    });
    if (blank.current) observer.observe(blank.current);
    return () => observer.disconnect();
  }, []);
  const { url, hasFailed } = usePicture(media.id, "thumb", isNear);
  const style = { "--ratio": `${media.width} / ${media.height}` };
  if (url) return <img class={look} style={style} src={url} alt={alt} />;
  return (
    <div ref={blank} class={`${look} blank hint`} style={style}>
      {hasFailed && alt ? words.media.pictureFailed : null}
    </div>
  );
}
