/** `a, b and c`. British English has no comma before the last. */
export function allOf(items: Iterable<string>): string {
  return new Intl.ListFormat('en-GB', { type: 'conjunction' }).format(items);
}

/** `a, b or c` */
export function anyOf(items: Iterable<string>): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(items);
}

/** At most `length` characters, and an ellipsis where there were more. */
export function cutTo(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
