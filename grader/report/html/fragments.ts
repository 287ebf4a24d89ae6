import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { FRAGMENTS_PER_BLOCK } from './page-data.ts';

/** JSON that a page reads on demand. Equal fragments are kept once, in compressed blocks that open one at a time. */
export class Fragments {
  readonly #byObject = new WeakMap<object, number>();
  readonly #byDigest = new Map<string, number>();
  readonly #blocks: string[] = [];
  #open: string[] = [];

  /** Returns the fragment's number. */
  add(value: object): number {
    const number = this.#byObject.get(value) ?? this.#addText(JSON.stringify(value));
    this.#byObject.set(value, number);
    return number;
  }

  /** Each block is a JSON list, gzipped and in base64. */
  finish(): string[] {
    this.#seal();
    return this.#blocks;
  }

  #addText(json: string): number {
    const digest = createHash('sha256').update(json).digest('base64');
    const known = this.#byDigest.get(digest);
    if (known !== undefined) return known;
    this.#byDigest.set(digest, this.#byDigest.size);
    if (this.#open.push(json) === FRAGMENTS_PER_BLOCK) this.#seal();
    return this.#byDigest.size - 1;
  }

  #seal(): void {
    this.#blocks.push(gzipSync(`[${this.#open.join()}]`).toString('base64'));
    this.#open = [];
  }
}
