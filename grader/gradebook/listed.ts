const MAX_NAMED = 20;

/** The lines of a list in a message. */
export function listed(items: readonly string[]): string {
  const more = items.length > MAX_NAMED ? [`and ${items.length - MAX_NAMED} more`] : [];
  return [...items.slice(0, MAX_NAMED), ...more].map((item) => `  ${item.replace(/[\t\n]+/g, ' ')}`).join('\n');
}
