// Tells the host what it cannot see from the requests alone. Only a replay that keeps a journal pays for this.
import type { Host } from '../protocol.ts';

const READS = ['get', 'keys', 'values', 'entries'] as const;
const OTHER_ACTS = [
  'put',
  'add',
  'replace',
  'collect',
  'registerEventTimeTimer',
  'registerProcessingTimeTimer',
] as const;

type Request = (...args: unknown[]) => unknown;

export class Observer {
  /** The same requests, each with the place that it was made from. */
  readonly host: Host;
  /** What the reads of this call gave. */
  #copies: unknown[] = [];

  constructor(host: Host) {
    const placed =
      (request: Request): Request =>
      (...args) => {
        host.noteStack(new Error().stack);
        return request(...args);
      };
    const kept =
      (request: Request): Request =>
      (...args) => {
        const copy = request(...args);
        this.#copies.push(copy);
        return copy;
      };
    this.host = {
      ...host,
      ...Object.fromEntries(READS.map((name) => [name, placed(kept(host[name]))])),
      ...Object.fromEntries(OTHER_ACTS.map((name) => [name, placed(host[name])])),
    };
  }

  /** Has each read of a property that the object lacks noted. */
  watch<T extends object>(object: T, what: 'row' | 'element' | 'ctx'): T {
    const get = (inherited: object, name: string | symbol, receiver: unknown): unknown => {
      if (typeof name === 'string' && !(name in inherited)) {
        this.host.noteStack(new Error().stack);
        this.host.noteMiss(what, name);
      }
      return Reflect.get(inherited, name, receiver);
    };
    return Object.setPrototypeOf(object, new Proxy({}, { get }));
  }

  /** Shows the host what has become of the copies that this call read. */
  endCall(): void {
    for (const [index, copy] of this.#copies.entries()) {
      try {
        if (typeof copy === 'object') this.host.noteCopy(index, copy);
      } catch {
        // The operator has put something into its copy that state cannot hold, so it never meant to store it.
      }
    }
    this.#copies = [];
  }
}
