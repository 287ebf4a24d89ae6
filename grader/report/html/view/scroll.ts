import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref for a box that scrolls. Whenever `when` changes, the box, and not the page, brings an element into view. */
export function useFollow<T extends HTMLElement>(selector: string, when: unknown): RefObject<T | null> {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const target = [...(box?.querySelectorAll(selector) ?? [])].at(-1);
    if (!box || !target) return;
    const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
    const heading = box.querySelector('thead')?.offsetHeight ?? 0;
    if (inner.top < outer.top + heading || inner.bottom > outer.bottom) {
      box.scrollTop += inner.top - outer.top - Math.max(heading, (outer.height - inner.height) / 2);
    }
    if (inner.width < outer.width / 2 && (inner.left < outer.left + outer.width / 4 || inner.right > outer.right)) {
      box.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
  }, [selector, when]);
  return ref;
}
