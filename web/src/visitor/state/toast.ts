// A short confirmation of what the visitor has just done.

import { signal } from "@preact/signals";

const SHOWN_MS = 10_000;

export const toast = signal<{ text: string; undo: (() => Promise<unknown>) | undefined }>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function dismissToast(): void {
  clearTimeout(timer);
  toast.value = undefined;
}

export function showToast(text: string, undo?: () => Promise<unknown>): void {
  clearTimeout(timer);
  toast.value = { text, undo };
  timer = setTimeout(dismissToast, SHOWN_MS);
}
