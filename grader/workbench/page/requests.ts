import { useLayoutEffect, useState } from 'preact/hooks';
import type { Problem } from '../api.ts';

const GONE =
  'The workbench has stopped, so nothing is saved or graded. Copy what is not saved, and start it again in your terminal.';

export function exercisePath(id: string, part: string = ''): string {
  return `/exercises/${encodeURIComponent(id)}${part && `/${part}`}`;
}

/** Rejects with a message for the student. A conflict is no failure: its reply is the file as it is. */
export async function request<T>(
  method: string,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<{ reply: T; conflict: boolean }> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(
    () => undefined,
  );
  if (!response || response.status === 403) throw new Error(GONE);
  const reply = await response.json();
  if (!response.ok && response.status !== 409) throw new Error((reply as Problem).problem);
  return { reply, conflict: !response.ok };
}

export interface Asked<T, Q> {
  /** The last that came, and the question that it answers. They stay while a newer one is on its way. */
  readonly reply?: T;
  readonly asked?: Q;
  readonly problem?: string;
  readonly busy: boolean;
}

/** In milliseconds after the question has changed. */
export interface Pace<T> {
  readonly askAfter?: number;
  showAfter?(reply: T): number;
}

/**
 * Asks whenever the question changes. A newer question cancels an older one, on the server too. With null it asks
 * nothing, and with no question it only reads.
 */
export function useAsked<T, Q = undefined>(path: string, question?: Q | null, pace: Pace<T> = {}): Asked<T, Q> {
  const key = `${path} ${JSON.stringify(question)}`;
  const [last, setLast] = useState<Omit<Asked<T, Q>, 'busy'> & { key?: string }>({});
  useLayoutEffect(() => {
    if (question === null) return undefined;
    const cancel = new AbortController();
    const start = Date.now();
    const until = async (milliseconds: number = 0): Promise<void> => {
      const left = start + milliseconds - Date.now();
      // Nobody is typing yet when the first is asked.
      if (left > 0 && last.key !== undefined) await new Promise((resolve) => setTimeout(resolve, left));
    };
    const ask = async (): Promise<typeof last> => {
      await until(pace.askAfter);
      const { reply } = await request<T>(question ? 'POST' : 'GET', path, question, cancel.signal);
      await until(pace.showAfter?.(reply));
      return { reply, asked: question };
    };
    ask()
      .catch(({ message }: Error) => ({ problem: message }))
      .then((outcome) => cancel.signal.aborted || setLast({ ...outcome, key }));
    return () => cancel.abort();
  }, [key]);
  return { ...last, busy: last.key !== key };
}
