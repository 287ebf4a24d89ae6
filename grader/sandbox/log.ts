import { cutTo } from '../model/words.ts';
import type { Allowances } from './allowances.ts';
import { LINE_LENGTH, SHOWN_LOGS } from './limits.ts';

const NO_LINES: readonly string[] = [];

export function shorten(line: string): string {
  return cutTo(line, LINE_LENGTH);
}

/** What an operator logs, up to the caps. */
export class Log {
  readonly #allowances: Allowances;
  #lines: string[] = [];
  #left = 0;
  #shown = 0;
  #full = false;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  add(line: string): void {
    this.#allowances.logs.spend(1);
    if (this.#lines.length < SHOWN_LOGS.perEvent && this.#shown < SHOWN_LOGS.perReplay) {
      this.#lines.push(shorten(line));
      this.#shown++;
    } else this.#left++;
  }

  /** The lines since the last call, and a last one that says so if some were left out. */
  take(): readonly string[] {
    if (this.#lines.length + this.#left === 0) return NO_LINES;
    const lines = this.#lines;
    if (this.#left > 0 && !this.#full) {
      this.#full = this.#shown === SHOWN_LOGS.perReplay;
      lines.push(this.#full ? '… the rest of the log is not shown' : `… and ${this.#left} more, not shown`);
    }
    this.#lines = [];
    this.#left = 0;
    return lines;
  }
}
