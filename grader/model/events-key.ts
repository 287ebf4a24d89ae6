import type { Events, InputEvent } from './table.ts';

const ids = new WeakMap<InputEvent, number>();
let nextId = 0;

/** Equal for the same event objects in the same order. It is short, since events that come together count up. */
export function eventsKey(events: Events): string {
  let key = '';
  let last = Number.NaN;
  for (const event of events) {
    let id = ids.get(event);
    if (id === undefined) {
      id = nextId++;
      ids.set(event, id);
    }
    if (id !== last + 1) key += `${last} ${id}-`;
    last = id;
  }
  return key + last;
}
