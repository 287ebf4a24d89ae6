// The last resort, for what no count sees: the time spent inside functions. It goes by the processor's time, which a
// busy machine does not stretch.
import { LimitExceeded } from '../model/errors.ts';
import { watched } from '../model/watchdog.ts';

const MATCHES_PATTERN = /regexp|similar|like|str_to_map/i;
const LENGTHENS_TEXT = /repeat|[lr]pad|space|replace|\|\||concat|overlay|listagg|hex|base64|encode|(char|binary)\s*\(/i;
const LONG_QUERY = 5000;

/** Asking for the processor's time is a system call. */
const MILLISECONDS_BETWEEN_LOOKS = 100;

/** Whether a single row may take long. Only such a query is worth a watchdog: others are stopped between rows. */
export function mayStall(sql: string): boolean {
  return sql.length > LONG_QUERY || MATCHES_PATTERN.test(sql) || LENGTHENS_TEXT.test(sql);
}

/** Stops work wherever it is. If a busy machine gave it less than half of its time, it starts afresh with more. */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  for (let timeout = milliseconds; ; timeout *= 2) {
    const run = watched(timeout, work);
    if (run.finished) return run.value;
    if (run.used >= milliseconds / 2) throw timeExceeded(milliseconds);
  }
}

/** A function to call between rows, which throws once the time is up. */
export function deadline(milliseconds: number): () => void {
  let nextLook = performance.now() + MILLISECONDS_BETWEEN_LOOKS;
  let start: number | undefined;
  return () => {
    if (performance.now() < nextLook) return;
    nextLook = performance.now() + MILLISECONDS_BETWEEN_LOOKS;
    const now = process.cpuUsage().user / 1000;
    start ??= now;
    if (now - start > milliseconds) throw timeExceeded(milliseconds);
  };
}

function timeExceeded(milliseconds: number): LimitExceeded {
  return new LimitExceeded(
    'time-limit',
    `The query ran for more than ${Math.round(milliseconds / 1000)} s, the limit for this input. Look for a costly ` +
      'function of very many rows, or a pattern that can match the same text in many ways, such as (a+)+.',
  );
}
