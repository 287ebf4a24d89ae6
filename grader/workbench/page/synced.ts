import { useEffect, useState } from 'preact/hooks';
import type { Stored } from '../api.ts';
import { request } from './requests.ts';

const SAVE_MILLISECONDS = 150;
const POLL_MILLISECONDS = 800;

/** A file that both this page and another editor may change. Where both have, the file wins. */
export class Synced<T> {
  /** With the page's edits. Absent until it has been read. */
  stored: Stored<T> | undefined;
  unsaved = false;
  /** Edits that a change to the file got ahead of, for the student to take back or let go. */
  displaced: T | undefined;
  problem: string | undefined;
  readonly #path: string;
  #listener: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** One request at a time, so that an old reply never passes for an outside change. */
  #busy = false;

  constructor(path: string) {
    this.#path = path;
  }

  edit(value: T): void {
    if (!this.stored) return;
    this.stored = { ...this.stored, value };
    this.unsaved = true;
    this.#listener?.();
    this.#syncIn(SAVE_MILLISECONDS);
  }

  settleConflict(keepMine: boolean): void {
    const mine = this.displaced;
    this.displaced = undefined;
    if (keepMine && mine !== undefined) this.edit(mine);
    this.#listener?.();
  }

  /** The file is watched only while it is on show. Its edits are saved in any case. */
  show(listener: (() => void) | undefined): void {
    this.#listener = listener;
    this.#syncIn(0);
  }

  #syncIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (!this.#busy && (this.unsaved || this.#listener)) this.#timer = setTimeout(() => this.#sync(), milliseconds);
  }

  async #sync(): Promise<void> {
    const [before, problem] = [this.stored, this.problem];
    this.#busy = true;
    try {
      await (this.unsaved && before ? this.#save(before) : this.#read());
      this.problem = undefined;
    } catch (error) {
      this.problem = (error as Error).message;
    }
    this.#busy = false;
    if (this.stored !== before || this.problem !== problem) this.#listener?.();
    this.#syncIn(this.unsaved && !this.problem ? SAVE_MILLISECONDS : POLL_MILLISECONDS);
  }

  async #read(): Promise<void> {
    const { reply } = await request<Stored<T>>('GET', this.#path);
    // An edit that came meanwhile meets the change when it is saved.
    if (!this.unsaved && reply.version !== this.stored?.version) this.stored = reply;
  }

  async #save(sent: Stored<T>): Promise<void> {
    const { reply, conflict } = await request<Stored<T>>('PUT', this.#path, sent);
    const { value } = this.stored ?? sent;
    if (conflict) this.displaced = value;
    this.unsaved = !conflict && value !== sent.value;
    this.stored = conflict ? reply : { ...reply, value };
  }
}

/** They outlive the views, so that leaving an exercise loses no edit. */
const files = new Map<string, Synced<unknown>>();

export function useSynced<T>(path: string): Synced<T> {
  const file = files.get(path) ?? new Synced(path);
  files.set(path, file);
  const [, setChanges] = useState(0);
  useEffect(() => {
    file.show(() => setChanges((changes) => changes + 1));
    return () => file.show(undefined);
  }, [file]);
  return file as Synced<T>;
}

export function hasUnsavedEdits(): boolean {
  return [...files.values()].some(({ unsaved }) => unsaved);
}
