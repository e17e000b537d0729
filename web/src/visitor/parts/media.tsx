// The files on an item's page: pictures that enlarge, audio and video that play in place, and downloads.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Item } from "waypost";
import { Dialog } from "../../ui/dialog";
import { Button } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import { makerOf } from "../../ui/works";
import { appName } from "../branding";
import { loadFile } from "../state/content";
import { languageOf } from "../translated";
import { words } from "../words";
import { titleOf } from "./items";
import { type Media, mediaOf, pictureOf, picturesOf, useBlobUrl, usePicture } from "./picture";
import { Zoom } from "./zoom";

const say = words.media;
const SKIP_S = 10;

export function LargePicture({ media, alt }: { media: Media; alt: string }): JSX.Element {
  const [{ url, hasFailed }, [isOpen, setOpen]] = [usePicture(media.id, undefined), useState(false)];
  return (
    <div class="large-picture" style={{ "--ratio": `${media.width} / ${media.height}` }}>
      {url ? (
        <img class="photo full" src={url} alt={alt} />
      ) : (
        <div class="photo full blank hint">{hasFailed && say.pictureFailed}</div>
      )}
      {url && (
        <button type="button" aria-label={say.enlarge} aria-haspopup="dialog" onClick={() => setOpen(true)}>
          <Icon name="search" />
        </button>
      )}
      {isOpen && (
        <Dialog title={alt} onClose={() => setOpen(false)}>
          <Zoom label={alt}>{() => <img src={url} alt={alt} />}</Zoom>
        </Dialog>
      )}
    </div>
  );
}

/** Everything but the pictures. The first text file is the transcript if there is something to play. */
export function Recordings({ item }: { item: Item }): JSX.Element {
  const playable = [...mediaOf(item, "audio/"), ...mediaOf(item, "video/")];
  const transcript = playable.length > 0 ? mediaOf(item, "text/plain")[0] : undefined;
  const shown = [...picturesOf(item), ...playable, transcript];
  return (
    <>
      {playable.map((media) => (
        <Player key={media.id} item={item} media={media} />
      ))}
      {transcript && <Transcript item={item} id={transcript.id} />}
      {mediaOf(item).map((media) => !shown.includes(media) && <Download key={media.id} id={media.id} />)}
    </>
  );
}

/** The file is fetched only when it is asked for, since a visitor may pay for data. */
function Player({ item, media }: { item: Item; media: Media }): JSX.Element {
  const [[file, setFile], [isBroken, setBroken]] = [useState<Blob>(), useState(false)];
  const [url, isVideo, picture] = [useBlobUrl(file), media.media_type.startsWith("video/"), pictureOf(item)];
  const artwork = usePicture(picture?.id ?? "", "thumb", !!picture).url;
  const label = isVideo ? say.watch : say.listen;
  if (isBroken) {
    return (
      <>
        <p class="notice">{say.unplayable}</p>
        <Download id={media.id} />
      </>
    );
  }
  if (!url) {
    return (
      <Button class="primary" onClick={() => loadFile(media.id).then(setFile)}>
        <Icon name={isVideo ? "play" : "headphones"} />
        {label}
      </Button>
    );
  }
  const props = {
    src: url,
    controls: true,
    autoplay: true,
    "aria-label": label,
    // The button that had the focus is gone.
    onLoadedMetadata: (event: Event) => (event.currentTarget as HTMLElement).focus({ preventScroll: true }),
    onPlay: (event: Event) => takeOver(event.currentTarget as HTMLMediaElement, item, artwork),
    onError: () => setBroken(true),
  };
  return isVideo ? <video {...props} playsInline poster={artwork} /> : <audio {...props} />;
}

/** Makes this the one recording that plays, and the one on the lock screen. */
function takeOver(player: HTMLMediaElement, item: Item, artwork: string | undefined): void {
  for (const other of document.querySelectorAll<HTMLMediaElement>("audio, video")) if (other !== player) other.pause();
  if (!("mediaSession" in navigator)) return;
  navigator.mediaSession.metadata = new MediaMetadata({
    title: titleOf(item),
    artist: makerOf(item),
    album: appName,
    artwork: artwork ? [{ src: artwork }] : [],
  });
  const seek = (seconds: number): void => {
    player.currentTime = seconds;
  };
  const actions: [MediaSessionAction, MediaSessionActionHandler][] = [
    ["play", () => player.isConnected && player.play()],
    ["pause", () => player.pause()],
    ["seekbackward", ({ seekOffset = SKIP_S }) => seek(player.currentTime - seekOffset)],
    ["seekforward", ({ seekOffset = SKIP_S }) => seek(player.currentTime + seekOffset)],
    ["seekto", ({ seekTime = 0 }) => seek(seekTime)],
  ];
  for (const [action, handler] of actions) navigator.mediaSession.setActionHandler(action, handler);
}

function Transcript({ item, id }: { item: Item; id: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const text = useLoad(async () => (isOpen ? (await loadFile(id)).text() : null), [id, isOpen]);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{say.transcript}</summary>
      <Await of={text}>
        {(words) => (
          <p class="prose" {...languageOf(item)}>
            {words}
          </p>
        )}
      </Await>
    </details>
  );
}

function Download({ id }: { id: string }): JSX.Element {
  const download = async (): Promise<void> => {
    const url = URL.createObjectURL(new Blob([await loadFile(id)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href: url, download: id }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  };
  return <Button onClick={download}>{say.download}</Button>;
}
