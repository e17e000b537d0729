// Reaching a stop by its number or its code.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Opener } from "../../ui/dialog";
import { Form } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { go } from "../../ui/route";
import { sleep } from "../../ui/sleep";
import { Problem } from "../../ui/states";
import { Mistake } from "../errors";
import { linkIn } from "../links";
import { allTours, findStop, tours } from "../state/tours";
import { words } from "../words";

const say = words.tours;
const SCAN_INTERVAL_MS = 150;
const SCAN_WIDTH = 640;

export const canScan = isSecureContext && "mediaDevices" in navigator;

/** The reader of QR codes is large, and most visitors scan with the phone's own camera app. */
export const loadReader = () => import("jsqr");

/** The link to the stop. It asks the server again before it says that there is none. */
export async function stopNumbered(typed: string): Promise<{ id: string; tour: string }> {
  const find = (): ReturnType<typeof findStop> => findStop(typed, allTours() ?? []);
  const stop = find() ?? (await tours.reload().then(find));
  if (!stop) throw tours.error ?? new Mistake(say.unknownNumber);
  return stop;
}

export function Keypad(): JSX.Element {
  const [typed, setTyped] = useState("");
  const open = async (): Promise<void> => {
    go("item", await stopNumbered(typed));
    setTyped("");
  };
  return (
    <Form class="keypad" submit={say.go} onSubmit={open} extra={<Scan />}>
      <input
        inputMode="numeric"
        autocomplete="off"
        aria-label={say.number}
        placeholder={say.number}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        required
      />
    </Form>
  );
}

export function Scan({ isNamed = false }: { isNamed?: boolean }): JSX.Element | null {
  if (!canScan) return null;
  return (
    <Opener title={say.scan} name={say.scan} label={[<Icon key="icon" name="qr" />, isNamed && say.scan]}>
      {(close) => <Camera onDone={close} />}
    </Opener>
  );
}

function Camera({ onDone }: { onDone: () => void }): JSX.Element {
  const [video, [error, setError]] = [useRef<HTMLVideoElement>(null), useState<unknown>()];
  useEffect(() => {
    const stop = new AbortController();
    const onCode = (text: string): void => {
      const link = linkIn(text);
      if (link) {
        stop.abort();
        onDone();
        location.assign(link);
      } else setError(new Mistake(say.foreignCode));
    };
    if (video.current) watch(video.current, stop.signal, onCode).catch(() => setError(new Mistake(say.noCamera)));
    return () => stop.abort();
  }, []);
  return (
    <div class="stack">
      <video ref={video} class="camera" muted playsInline />
      <p class="hint">{say.scanHint}</p>
      <Problem error={error} />
    </div>
  );
}

async function watch(video: HTMLVideoElement, signal: AbortSignal, onCode: (text: string) => void): Promise<void> {
  const { default: read } = await loadReader();
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  try {
    if (signal.aborted) return;
    video.srcObject = stream;
    await video.play();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [SCAN_WIDTH, Math.round((SCAN_WIDTH * video.videoHeight) / video.videoWidth)];
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    for (; pen && !signal.aborted; await sleep(SCAN_INTERVAL_MS)) {
      pen.drawImage(video, 0, 0, canvas.width, canvas.height);
      const code = read(pen.getImageData(0, 0, canvas.width, canvas.height).data, canvas.width, canvas.height);
      if (code?.data) onCode(code.data);
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
