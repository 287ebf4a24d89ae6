/** A map that forgets the entries which were used longest ago, once their weights add up to more than its room. */
export class Recent<V> {
  readonly #entries = new Map<string, { readonly value: V; readonly weight: number }>();
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  get(key: string): V | undefined {
    const entry = this.#entries.get(key);
    // A Map keeps the order of insertion.
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  set(key: string, value: V, weight: number = 1): V {
    this.#forget(key);
    this.#entries.set(key, { value, weight });
    this.#room -= weight;
    for (const oldest of this.#entries.keys()) {
      if (this.#room >= 0) break;
      this.#forget(oldest);
    }
    return value;
  }

  #forget(key: string): void {
    this.#room += this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}
