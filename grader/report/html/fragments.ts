import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { type Html, html } from './markup.ts';

export const FRAGMENTS_PER_BLOCK = 64;

/** Markup that a page shows on demand. Equal fragments are kept once, in compressed blocks that open one at a time. */
export class Fragments {
  readonly #numbers = new Map<string, number>();
  readonly #blocks: string[] = [];
  #open: string[] = [];

  /** The number by which the page's script finds this fragment. */
  add({ source }: Html): number {
    const key = createHash('sha256').update(source).digest('base64');
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    this.#numbers.set(key, this.#numbers.size);
    if (this.#open.push(source) === FRAGMENTS_PER_BLOCK) this.#seal();
    return this.#numbers.size - 1;
  }

  finish(): Html[] {
    this.#seal();
    return this.#blocks.map((block) => html`<data class="fragments" value="${block}"></data>`);
  }

  #seal(): void {
    this.#blocks.push(gzipSync(JSON.stringify(this.#open)).toString('base64'));
    this.#open = [];
  }
}
